//go:build cgo && (linux || darwin)

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func run(t *testing.T, env []string, program string, args ...string) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*testrig.Timeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Env = env
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return output
}

func TestFromC(t *testing.T) {
	server := testrig.StartTmux(t)
	pane, file := server.Sink("stty raw -echo")
	run(t, server.Env, testrig.CProgram(t, filepath.Join(testrig.Root(), "cmd/libaction/testdata/caller.c"), ""), "tmux:"+pane)
	server.Run("send-keys", "-t", pane, ".")
	testrig.UntilEqual(t, "ok"+strings.Repeat("x", 40)+".", func() string { return testrig.Contents(file) })
}

type reply struct {
	Data struct {
		Tree   surface.Node
		Target any
	}
	Error surface.Error
}

func TestAnEntryCrossesProcessesFromPython(t *testing.T) {
	server := testrig.StartTmux(t)
	library, _ := filepath.Glob(filepath.Join(testrig.Library(t, ""), "libaction.*"))
	call := func(home, operation, format string, args ...any) (r reply) {
		text := run(t, server.Env, testrig.Tool(t, "python3"), "testdata/caller.py", library[0], home, operation, fmt.Sprintf(format, args...))
		if err := json.Unmarshal(text, &r); err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		return r
	}
	pane, file := server.Sink("stty raw -echo")
	here, elsewhere := testrig.Dir(t), testrig.Dir(t)
	ref := call(here, "snapshot", `{"surface": "tmux:%s"}`, pane).Data.Tree.Ref
	entry := call(here, "entry", `{"target": %q}`, ref).Data.Target

	const typing = `{"target": %q, "text": %q, "timeout": "20s"}`
	if code := call(elsewhere, "type", typing, ref, "by ref").Error.Code; code != surface.SnapshotNotFound {
		t.Fatalf("in another home, the ref gave %q", code)
	}
	call(elsewhere, "type", typing, entry, "Zoë 🙂")
	testrig.UntilEqual(t, "Zoë 🙂", func() string { return testrig.Contents(file) })

	server.Kill()
	server.Start()
	namesake, file := server.Sink("stty raw -echo")
	if code := call(elsewhere, "type", typing, entry, "stale").Error.Code; code != surface.StaleRef || namesake != pane {
		t.Fatalf("on a new server, whose pane is %s, the entry for %s gave %q", namesake, pane, code)
	}
	server.Run("send-keys", "-t", namesake, ".")
	testrig.UntilEqual(t, ".", func() string { return testrig.Contents(file) })
}

func TestAPanicComesBackAsAnError(t *testing.T) {
	app := fake.New()
	app.Window("Deploys", fake.Node(surface.RoleButton, "Ship"))
	app.OnAct = func(surface.Step) (surface.Outcome, error) { panic("a bug") }
	handle, err := opened.open(action.WithHome(t.TempDir()), action.WithAdapters(app))
	if err != nil {
		t.Fatal(err)
	}
	text, err := guarded("click", func() ([]byte, error) {
		return opened.call(handle, "click", `{"surface": "fake:Deploys", "target": "Ship"}`)
	})
	var got reply
	if json.Unmarshal(text, &got) != nil || status(err) != 1 || got.Error.Code != surface.Internal || got.Error.Delivery != surface.Uncertain {
		t.Fatalf("got %v, %s", err, text)
	}
	if _, err := opened.call(handle, "snapshot", `{"surface": "fake:Deploys"}`); err != nil || opened.close(handle) != nil {
		t.Fatalf("the engine did not outlive it: %v", err)
	}
}
