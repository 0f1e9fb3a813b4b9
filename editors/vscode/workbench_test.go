package vscode_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/editors/vscode"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestRealWorkbench(t *testing.T) {
	shared := startWorkbench(t)
	for _, step := range []struct {
		name string
		run  func(*rig)
	}{
		{"only its owner can connect", onlyItsOwnerCanConnect},
		{"opens and shows tabs", opensAndShowsTabs},
		{"edits can be undone", editsCanBeUndone},
		{"an edit yields to one that came between", yieldsToAnotherEdit},
		{"diagnostics", listsDiagnostics},
		{"run", runsExactly},
		{"the manual", followsTheManual},
		{"a run that outlasts its timeout", outlastsItsTimeout},
		{"the cockpit jumps from a failing test", jumpsFromAFailingTest},
		{"the keyboard stays where it is", leavesTheKeyboard},
		{"typing is not interrupted", mindsTyping},
		{"run in zsh and fish", runsInOtherShells},
	} {
		t.Run(step.name, func(t *testing.T) {
			r := *shared
			r.t, r.T = t, t
			step.run(&r)
		})
	}
}

func onlyItsOwnerCanConnect(r *rig) {
	folder := filepath.Join(r.tmux.Dir, "action/state/run")
	for path, want := range map[string]os.FileMode{folder: 0o700, filepath.Join(folder, strings.Replace(r.editor, ":", "-", 1)+".sock"): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			r.t.Errorf("%s: %v, %v; want %v", path, info, err, want)
		}
	}
}

func (r *rig) pageShows(target, text string) {
	r.t.Helper()
	testrig.Until(r.t, text+" in "+target, func() bool { return strings.Contains(r.Run("read", target, "-s", r.page).Stdout, text) })
}

func opensAndShowsTabs(r *rig) {
	const awkward = "a b#%?'é.txt"
	r.open("first.txt", "one\n", "")
	r.open(awkward, "alpha\nbeta gamma\n", ":2:6")
	r.pageShows("css=.statusbar", "Ln 2, Col 6")
	r.OK(nil, r.in("editor", "command", "cursorWordEndRightSelect")...)
	if got := r.semantic(); got.ActiveFile != r.path(awkward) || got.Selection.Text != "gamma" || len(got.Tabs) != 2 {
		r.t.Errorf("got %+v", got)
	}
	r.OK(nil, r.in("click", "tab:first.txt")...)
	r.pageShows("css=.tab.active", "first.txt")
	link := filepath.Join(r.tmux.Dir, "link")
	_ = os.Symlink(r.workspace, link)
	if exit := r.Run("editor", "open", link+"/first.txt:99", "--timeout=60s"); !strings.Contains(exit.Stdout+exit.Stderr, "not on line 99") || len(r.semantic().Tabs) != 2 {
		r.t.Errorf("a line past the end, through a link, gave %+v and %+v", exit, r.semantic().Tabs)
	}
	write(r.t, r.path("blob.bin"), "\x00\x01\x02\x00\x00\x00\xff")
	r.Refused(surface.ActionFailed, r.in("editor", "open", r.path("blob.bin"))...)
	r.Refused(surface.InvalidArgs, r.in("editor", "command", "no.such.command", "--allow=focus")...)
	r.Refused(surface.PolicyDenied, r.in("editor", "command", "workbench.action.showCommands")...)
}

func editsCanBeUndone(r *rig) {
	r.open("dos.txt", "one\r\ntwo\r\n", ":2")
	r.OK(nil, r.in("snapshot", "--session=edits")...)
	r.OK(nil, r.in("type", "--session=edits", "$(é) {", "--enter")...)
	r.OK(nil, r.in("type", "--session=edits", "😀")...)
	r.saved("dos.txt", "one\r\n$(é) {\r\n😀two\r\n")
	r.OK(nil, r.in("fill", "--session=edits", "Editor", "all\nnew")...)
	r.saved("dos.txt", "all\r\nnew")
	r.OK(nil, r.in("editor", "command", "undo")...)
	r.Refused(surface.StaleRef, r.in("fill", "--session=edits", "Editor", "lost")...)
	r.saved("dos.txt", "one\r\n$(é) {\r\n😀two\r\n")
}

func yieldsToAnotherEdit(r *rig) {
	r.open("race.txt", "old", "")
	adapter := vscode.New(vscode.Options{SocketFolder: filepath.Join(r.tmux.Dir, "action/state/run")})
	before, err := adapter.Observe(r.t.Context(), surface.Surface{ID: r.editor}, surface.ObserveOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	r.OK(nil, r.in("fill", "Editor", "theirs")...)
	_, err = adapter.Act(r.t.Context(), surface.Step{Action: surface.Action{Verb: surface.Fill, Text: "mine"}, Observation: before, Target: before.Tree})
	if surface.CodeOf(err) != surface.NotActionable {
		r.t.Errorf("got %v", err)
	}
	r.saved("race.txt", "theirs")
}

func runsInOtherShells(r *rig) {
	write(r.t, filepath.Join(r.tmux.Dir, ".zshrc"), "")
	// Without this folder, fish reads every manual page on its first start.
	for _, base := range []string{".cache", ".local/share"} {
		_ = os.MkdirAll(filepath.Join(r.tmux.Dir, base, "fish/generated_completions"), 0o700)
	}
	for _, shell := range []string{"fish", "zsh"} {
		testrig.Tool(r.t, shell)
		r.slowly(shell, func() bool {
			// A busy editor can miss one change to the file, so each try makes it again.
			write(r.t, r.path(".vscode/settings.json"),
				fmt.Sprintf(`{"terminal.integrated.defaultProfile.linux": %[1]q, "terminal.integrated.defaultProfile.osx": %[1]q}`, shell))
			// Unlike a command that ends the shell, this also frees a terminal that the last try left busy.
			r.Run(r.in("editor", "command", "workbench.action.terminal.killAll")...)
			exit := r.Run(r.in("run", `sh -c 'ps -o comm= -p $PPID'`)...)
			r.t.Logf("asking for %s gave %+v", shell, exit)
			return strings.Contains(exit.Stdout, shell)
		})
		for command, want := range map[string]testrig.Exit{
			`printf %s "no end!"`: {Stdout: "no end!"}, "echo 'é\tb'\nsh -c 'exit 3'": {Stdout: "é\tb\n", Code: 3},
		} {
			if got := r.Run(r.in("run", command)...); got != want {
				r.t.Errorf("%s: %q gave %#v", shell, command, got)
			}
		}
	}
}

func listsDiagnostics(r *rig) {
	r.open("broken.json", "{\n  \"a\": 1\n  \"b\": 2\n}\n", "")
	var got string
	r.slowly("a diagnostic", func() bool {
		got = r.Run(r.in("extract", "diagnostics")...).Stdout
		return strings.Contains(got, "error")
	})
	if !strings.HasPrefix(got, r.path("broken.json")+":3:3: error: Expected comma") || !strings.Contains(got, "first.txt: unanalysed") {
		r.t.Errorf("got %q", got)
	}
	r.OK(nil, r.in("click", "path:broken.json:3:3")...)
	r.pageShows("css=.statusbar", "Ln 3, Col 3")
	r.OK(nil, r.in("fill", "Editor", "{}")...)
	testrig.UntilEqual(r.t, `[]`, func() string {
		var extracted struct{ Items []surface.Item }
		r.OK(&extracted, r.in("extract", "diagnostics", "tab:broken.json")...)
		return fmt.Sprint(extracted.Items)
	})
}

func runsExactly(r *rig) {
	var many strings.Builder
	for i := range 5000 {
		fmt.Fprintln(&many, i+1)
	}
	for _, c := range []struct {
		command, output string
		code            int
	}{
		{"pwd; (exit 3)", r.workspace + "\n", 3},
		{"printf %s \"no end!\" # nor this", "no end!", 0},
		{"KEPT='é\tb!x'\necho \"$KEPT\" >&2\nfalse", "é\tb!x\n", 1},
		{"echo \"$KEPT\"; test -t 1", "é\tb!x\n", 0},
		{"seq 5000", many.String(), 0},
		{"true", "", 0},
		{"true", "", 0},
		{"set -eu; mkdir inner; cd inner", "", 0},
		{"false; echo \"on$UNSET\"", "on\n", 0},
		{"exec sh -c \"exit 7\"", "", 7},
		{"echo \"anew$KEPT in ${PWD##*/}\"; cd ..", "anew in inner\n", 0},
	} {
		if exit := r.Run(r.in("run", c.command)...); exit.Stdout != c.output || exit.Code != c.code {
			r.t.Errorf("%q gave %d, %.200q (%d bytes), %q", c.command, exit.Code, exit.Stdout, len(exit.Stdout), exit.Stderr)
		}
	}
	if exit := r.Run(r.in("run", `echo "open`)...); exit.Code == 0 || !strings.Contains(exit.Stdout, "EOF") {
		r.t.Errorf("an open quote gave %+v", exit)
	}
}

func outlastsItsTimeout(r *rig) {
	failure := r.JSON(nil, "run", "-s", r.editor, "--timeout=2s", "touch begun; sleep 600")
	if failure == nil || failure.Code != surface.Timeout || failure.Delivery != surface.Delivered {
		r.t.Fatalf("got %+v", failure)
	}
	testrig.Until(r.t, "the command", func() bool { _, err := os.Stat(r.path("begun")); return err == nil })
	r.Refused(surface.NotActionable, r.in("run", "touch late")...)
	r.OK(nil, r.in("press", "ctrl+c", "--into", "terminal:Action")...)
	testrig.UntilEqual(r.t, "begun\n", func() string { return r.Run(r.in("run", "ls begun late 2>/dev/null")...).Stdout })
}

func jumpsFromAFailingTest(r *rig) {
	write(r.t, r.path("cart/sum_test.go"), "package cart\n\nimport \"testing\"\n\nfunc TestSum(t *testing.T) {\n\tt.Error(\"got 3\")\n}\n")
	tests := r.tmux.Pane("cd " + r.workspace + "; GOTOOLCHAIN=local go test -vet=off ./...; exec cat")
	r.slowly("the failure", func() bool { return strings.Contains(r.tmux.Screen(tests), "FAIL\n") })
	cockpit := r.tmux.Pane("exec " + testrig.Quote(testrig.Binary(r.t)) + " -s tmux:" + tests)
	r.tmux.Shows(cockpit, "sum_test.go:6")
	r.tmux.Run("send-keys", "-t", cockpit, "f", "a")
	r.tmux.Shows(cockpit, "o open")
	r.tmux.Run("send-keys", "-t", cockpit, "o")
	r.tmux.Shows(cockpit, "verified")
	r.pageShows("css=.tab.active", "sum_test.go")
	r.pageShows("css=.statusbar", "Ln 6, Col 1")
	r.tmux.Run("kill-pane", "-t", cockpit)
}

// leavesTheKeyboard has the person halfway through a line in a terminal of their own.
func leavesTheKeyboard(r *rig) {
	r.OK(nil, r.in("editor", "command", "workbench.action.terminal.new", "--allow=focus")...)
	r.slowly("the person's shell", func() bool {
		terminals := r.semantic().Terminals
		return len(terminals) == 2 && terminals[1].Cwd != ""
	})
	r.press(">", "k")
	r.open("meanwhile.txt", "", "")
	r.OK(nil, r.in("fill", "Editor", "Action's")...)
	r.OK(nil, r.in("click", "tab:first.txt")...)
	r.OK(nil, r.in("run", "exec true")...)
	r.OK(nil, r.in("run", "true")...)
	r.press("e", "p", "t", "Enter")
	testrig.Until(r.t, "the person's whole line", func() bool { _, err := os.Stat(r.path("kept")); return err == nil })
}

func mindsTyping(r *rig) {
	r.open("typed.txt", "", "")
	r.OK(nil, r.in("editor", "command", "workbench.action.focusActiveEditorGroup", "--allow=focus")...)
	// On a loaded machine, the pause that ends typing can pass between two commands.
	testrig.Until(r.t, "a refusal", func() bool {
		r.press("x")
		failure := r.JSON(nil, r.in("editor", "open", r.path("first.txt"), "--dry-run")...)
		return failure != nil && failure.Code == surface.PolicyDenied
	})
	r.OK(nil, r.in("editor", "open", r.path("first.txt"), "--allow=focus")...)
	r.pageShows("css=.tab.active", "first.txt")
}
