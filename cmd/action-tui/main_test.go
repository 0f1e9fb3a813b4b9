//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func start(t *testing.T) (*testrig.Tmux, testrig.CLI) {
	t.Parallel()
	server := testrig.StartTmux(t)
	return server, testrig.CLI{T: t, Env: append(server.Env, "LANG=C", "LC_ALL=C")}
}

func received(t *testing.T, file, want string) {
	t.Helper()
	testrig.UntilEqual(t, want, func() string { return testrig.Contents(file) })
}

func TestArgumentsReachThePaneAsTheyAre(t *testing.T) {
	server, cli := start(t)
	pane, file := server.Sink("stty raw -echo")
	on := "tmux:" + pane
	cli.OK(nil, "type", "-s", on, "--", "--json")
	cli.OK(nil, "-s", on, "--timeout", "20s", "type", "é\xff${x}")
	cli.OK(nil, "type", "", "--surface="+on)
	cli.OK(nil, "type", "no", "-s", on, "--dry-run")
	cli.OK(nil, "press", "-s", on, ",", "TAB")
	cli.Stdin = "from\x00stdin"
	cli.OK(nil, "type", "--stdin", "-s", on)
	received(t, file, "--jsoné\xff${x},\tfrom\x00stdin")
}

func TestTheEquivalentCommandDoesTheSame(t *testing.T) {
	server, _ := start(t)
	pane, file := server.Sink("stty raw -echo")
	for _, action := range []surface.Action{
		{Verb: surface.Type, Text: `-n it's $HOME\`, Enter: true}, {Verb: surface.Press, Keys: []surface.Key{{Name: "-"}, {Name: "]", Ctrl: true}}},
	} {
		shell := exec.Command("sh", "-c", ops.CommandLine(ops.Equivalent{Surface: "tmux:" + pane, Selector: "terminal:", Action: action}))
		shell.Env = append(server.Env, "PATH="+filepath.Dir(testrig.Binary(t))+":"+os.Getenv("PATH"))
		if output, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", shell.Args[2], output)
		}
	}
	received(t, file, "-n it's $HOME\\\r-\x1d")
}

func TestBadCommandLinesNameTheCauseAndNoSecret(t *testing.T) {
	_, cli := start(t)
	for line, cause := range map[string]string{
		"clik Save": "action-tui click", "click": "needs a target", "click a --timeout 5": "500ms", "click a --allow all": `"all"`,
		"press -s tmux:%0 Entr": `"Entr"`, "type -s tmux:%0": "text is missing", "type x": "-s", "scroll a sideways": "sideways",
		"type -s tmux:%0 my hunter2": "quotes", "fill a --hunter2": "put --", "snapshot --depth=-1": "negative", "pick --print id": "selector",
		"task run a.json -s Orders": "takes no surface", "browser open a.html --verify vision": "--verify",
		"task run a.json --value hunter2": "NAME=TEXT", "fill a hunter2 --enter": "press Enter --into",
	} {
		cli.Refused(surface.InvalidArgs, strings.Fields(line)...)
		exit := cli.Run(strings.Fields(line)...)
		if exit.Code != 2 || exit.Stdout != "" || !strings.Contains(exit.Stderr, cause) || strings.Contains(exit.Stderr, "hunter2") {
			t.Errorf("%s: %+v", line, exit)
		}
	}
	cli.Stdin = strings.Repeat("x", 16<<20+1)
	cli.Refused(surface.InvalidArgs, "type", "--stdin", "-s", "tmux:%0")
}

func TestAnEmptyPlaceIsNotTheDefaultOne(t *testing.T) {
	server, cli := start(t)
	pane := "tmux:" + server.Showing("here")
	for _, flag := range []string{"--session", "--tmux-socket", "--snapshot", "--ssh", "--trace", "--into"} {
		if failure := cli.Refused(surface.InvalidArgs, "type", "-s", pane, flag, "", "x"); !strings.Contains(failure.Message, "empty") {
			t.Errorf("%s: %v", flag, failure)
		}
	}
	cli.Refused(surface.InvalidArgs, "browser", "open", "a.html", "--profile", "")
	cli.Env = append(cli.Env, "ACTION_SESSION=")
	cli.OK(new(any), "read", "-s", pane)
}

func TestABatchAsTextSpellsExitCodes(t *testing.T) {
	server, cli := start(t)
	cli.Stdin = `[{"command":"run","args":{"command":"false"}}]`
	if exit := cli.Run("batch", "-s", "tmux:"+server.Shell()); exit.Stdout != "1. run\n   exit code 1\n" {
		t.Errorf("%+v", exit)
	}
}

func TestTextForPeople(t *testing.T) {
	server, cli := start(t)
	pane := server.Showing("see https://example.com/a and https://example.com/a")
	snapshot := regexp.MustCompile(`snapshot s\w+`).ReplaceAllString(cli.Run("snapshot", "-s", "tmux:"+pane).Stdout, "snapshot ID")
	ambiguous := cli.Run("read", "url:")
	want := `terminal "printed" @e1  snapshot ID
  text "see https://example.com/a and https://example.com/a"
  url "https://example.com/a" @e2
  url "https://example.com/a" @e3
error: 2 targets match "url:" (AMBIGUOUS_TARGET)
  url:https://example.com/a[1]
  url:https://example.com/a[2]
Use one of these selectors.
https://example.com/a
`
	if got := snapshot + ambiguous.Stderr + cli.Run("read", "@e3").Stdout; got != want || ambiguous.Code != 1 {
		t.Errorf("exit %d and\n%s", ambiguous.Code, got)
	}
}

func TestObservedControlSequencesNeverReachTheTerminal(t *testing.T) {
	server, cli := start(t)
	cwd := filepath.Join(server.Dir, "a\x1b]0;title\a\u009b2Jb")
	_ = os.Mkdir(cwd, 0o700)
	pane := server.Showing("", "new-window", "-c", cwd)
	for _, args := range [][]string{{"surfaces"}, {"surfaces", "--json"}, {"snapshot", "--json", "-s", "tmux:" + pane}, {"read", "-s", "\x1b[2J"}} {
		if exit := cli.Run(args...); strings.ContainsAny(exit.Stdout+exit.Stderr, "\x1b\a\u009b") {
			t.Errorf("%v printed %+q", args, exit.Stdout+exit.Stderr)
		}
	}
	var listing struct{ Surfaces []surface.Surface }
	if cli.OK(&listing, "surfaces"); !strings.HasSuffix(listing.Surfaces[1].Cwd, filepath.Base(cwd)) {
		t.Errorf("JSON lost part of the folder's name: %q", listing.Surfaces[1].Cwd)
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	_, cli := start(t)
	names := []string{""}
	for _, command := range ops.Commands(ops.Bodies{}) {
		if !command.Hidden {
			names = append(names, command.Name)
		}
	}
	for _, name := range names {
		if exit := cli.Run(append(strings.Fields(name), "--help")...); exit.Code != 0 || !strings.Contains(exit.Stdout, "Examples:\n  action-tui") {
			t.Errorf("%q: %+v", name, exit)
		}
	}
}

// Lip Gloss, if it were ever linked in, would run `tmux info` from its initializer and double every command's time.
func TestStartingInsideTmuxRunsNoTmux(t *testing.T) {
	dir := t.TempDir()
	_ = os.WriteFile(filepath.Join(dir, "tmux"), []byte("#!/bin/sh\necho \"$TMUX\" >>"+dir+"/calls\n"), 0o700)
	cli := testrig.CLI{T: t, Env: []string{"PATH=" + dir, "HOME=" + dir, "TMPDIR=" + dir, "TMUX=socket,1,0", "TERM=xterm-256color", "CLICOLOR_FORCE=1", "TTY_FORCE=1"}}
	cli.OK(nil, "version")
	cli.OK(nil, "surfaces")
	if calls := testrig.Contents(filepath.Join(dir, "calls")); calls != "socket,1,0\n" {
		t.Errorf("tmux was called with these values of $TMUX: %q", calls)
	}
}

func TestTheDoctorRunsWhenTheSettingsAreFaulty(t *testing.T) {
	server, cli := start(t)
	_ = os.Mkdir(filepath.Join(server.Dir, "action"), 0o700)
	_ = os.WriteFile(filepath.Join(server.Dir, "action", "config.toml"), []byte("[kyes]"), 0o600)
	cli.Refused(surface.InvalidArgs, "surfaces")
	if report := cli.Run("doctor").Stdout; !regexp.MustCompile(`(?s)ok +tmux server.*broken +settings .*kyes.*fix:`).MatchString(report) {
		t.Error(report)
	}
}

func TestTheDemoShowsTheCockpitAndCleansUp(t *testing.T) {
	server, _ := start(t)
	pane := server.Pane(testrig.Binary(t) + " demo; echo exit=$?; exec cat")
	for _, text := range []string{"Edit file: src/rate.mjs", "feat/login", "allows 100 a minute", "a answer"} {
		server.Shows(pane, text)
	}
	children, _ := exec.Command("pgrep", "-P", server.Format(pane, "#{pane_pid}")).Output()
	client, _ := exec.Command("pgrep", "-n", "-P", strings.TrimSpace(string(children))).Output()
	line, _ := exec.Command("ps", "-o", "args=", "-p", strings.TrimSpace(string(client))).Output()
	dir := regexp.MustCompile(`/tmp/action-demo\d+`).Find(line)
	server.Run("send-keys", "-t", pane, "q")
	server.Shows(pane, "exit=0")
	if _, err := os.Stat(string(dir)); dir == nil || err == nil {
		t.Errorf("the folder %q of %q is still there", dir, line)
	}
}

func TestRunAsTextAndAsJSON(t *testing.T) {
	server, cli := start(t)
	on := "--surface=tmux:" + server.Shell()
	const command = `printf '\033[31m"output":"é\033[m\033]0;title\a\n'; (exit 3)`
	if exit := cli.Run("run", on, command); exit != (testrig.Exit{Stdout: "\"output\":\"é\n", Code: 3}) {
		t.Errorf("as text: %#v", exit)
	}
	var result struct {
		Output   string
		ExitCode int `json:"exit_code"`
	}
	if cli.OK(&result, "run", on, command, "--raw"); result.Output != "\x1b[31m\"output\":\"é\x1b[m\x1b]0;title\a\n" || result.ExitCode != 3 {
		t.Errorf("raw: %#v", result)
	}
	if cli.OK(&result, "run", on, "yes 日本語 | head -n 30000"); result.Output != strings.Repeat("日本語\n", 30000) {
		t.Errorf("a long output came back as %d bytes", len(result.Output))
	}
	if exit := cli.Run("run", "-s", "tmux:%0", "--timeout", "100ms", "true"); exit.Code != 125 || !strings.Contains(exit.Stderr, "cat has the foreground") {
		t.Errorf("a refusal: %#v", exit)
	}
	if got := cli.Run("read", on, "--last", "2").Stdout + cli.Run("read", on, "--from", "-2", "--to", "-1").Stdout; got != "日本語\n$\n日本語\n日本語\n" {
		t.Errorf("read %q", got)
	}
}
