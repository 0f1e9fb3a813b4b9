//go:build linux || darwin

package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestAnExportReplacesOnlyItsOwnKind(t *testing.T) {
	server, cli := start(t)
	startSession(cli)
	cli.OK(nil, "surfaces")
	for name, command := range map[string][]string{
		"a.html": {"trace", "export"}, "a.zip": {"pack", "export", "midjourney.create"}, "a.vsix": {"editor", "package"},
	} {
		path := testrig.Write(t, filepath.Join(server.Dir, name), "my notes")
		command = append(command, "-o", path)
		cli.Refused(surface.InvalidArgs, command...)
		testrig.Holds(t, path, "my notes")
		testrig.Write(t, path, "")
		cli.OK(nil, command...)
		cli.OK(nil, command...)
	}
}

func TestGCWithAnAgeKeepsAnEndedSessionThatIsYounger(t *testing.T) {
	_, cli := start(t)
	id := startSession(cli)
	cli.OK(nil, "session", "end")
	var result struct{ Removed []string }
	if cli.OK(&result, "session", "gc", "--older-than", "1h"); len(result.Removed) > 0 {
		t.Fatal(result)
	}
	if cli.OK(&result, "session", "gc", "--older-than", "1ns"); !slices.Equal(result.Removed, []string{id}) {
		t.Fatal(result)
	}
}

func TestAnUnknownSessionHasNoTrace(t *testing.T) {
	server, cli := start(t)
	cli.OK(nil, "trace", "show")
	for range 2 {
		cli.Refused(surface.InvalidArgs, "trace", "show", "--session", "misspelt")
	}
	cli.OK(nil, "snapshot", "--session", "named", "-s", "tmux:"+server.Showing("x"))
	cli.OK(nil, "trace", "show", "--session", "named")
}
