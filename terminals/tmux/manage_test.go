package tmux_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var (
	closing    = surface.Action{Verb: surface.ClosePane}
	forcing    = surface.Action{Verb: surface.ClosePane, Force: true}
	restarting = surface.Action{Verb: surface.RestartPane}
)

func (r *rig) newPane(request surface.NewPane) string {
	r.t.Helper()
	if request.Folder == "" {
		request.Folder = r.Dir
	}
	made, err := r.adapter.(surface.PaneManager).NewPane(r.context(), request)
	if err != nil || made.Cwd != request.Folder {
		r.t.Fatalf("got %+v, %v", made, err)
	}
	return strings.TrimPrefix(made.ID, "tmux:")
}

// tryBriefly is for a refusal that the engine would wait out.
func (r *rig) tryBriefly(pane string, action surface.Action) error {
	ctx, cancel := context.WithTimeout(r.context(), 100*time.Millisecond)
	defer cancel()
	_, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: action})
	return err
}

func (r *rig) runsNow(pane, program string) {
	r.t.Helper()
	testrig.UntilEqual(r.t, program, func() string { return r.Format(pane, "#{pane_current_command}") })
}

func (r *rig) described(pane string) surface.Surface {
	r.t.Helper()
	view, err := r.engine.Observe(r.context(), "tmux:"+pane, surface.ObserveOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	return view.Surface
}

func TestANewPaneTakesItsTextAsText(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		const odd = `-a; #(touch ran) #{pane_id} ##[b] #[c] #S 'd' "e" $HOME ~ %H é;`
		folder := filepath.Join(r.Dir, odd)
		program := filepath.Join(folder, "a b;")
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		// Under load, tmux 3.3a can lose what a program prints just before it exits.
		if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf '[%s]' \"$PWD\" \"$@\" >>\"$HOME/got\"; echo first line; sleep 0.3; exit 3"), 0o700); err != nil {
			t.Fatal(err)
		}
		got := filepath.Join(r.Dir, "got")
		pane := r.newPane(surface.NewPane{Folder: folder, Name: odd, Command: []string{program, ";", "", "a\n #b\\"}})
		once := "[" + folder + "][;][][a\n #b\\]"
		r.received(got, once)
		testrig.UntilEqual(t, "failed first line", func() string {
			s := r.described(pane)
			return string(s.Status) + " " + s.Failure
		})
		if s := r.described(pane); s.Name != odd || s.App != "a b;" || s.Cwd != folder || r.Format(pane, "#{window_name}") != odd {
			t.Errorf("got %+v in the window %q", s, r.Format(pane, "#{window_name}"))
		}
		r.send(pane, restarting)
		r.received(got, once+once)
		r.newPane(surface.NewPane{Folder: folder, Command: []string{program}})
		r.received(got, once+once+"["+folder+"]")

		shell := r.newPane(surface.NewPane{Folder: folder})
		testrig.UntilEqual(t, folder, func() string { return r.Format(shell, "#{pane_current_path}") })
		before := r.Run("list-panes", "-a", "-F", "#{pane_id}")
		for _, request := range []surface.NewPane{{Folder: folder + "x"}, {Folder: folder, Command: []string{"touch ran"}}, {Folder: folder, Command: []string{folder}}} {
			if _, err := r.adapter.(surface.PaneManager).NewPane(r.context(), request); surface.CodeOf(err) != surface.InvalidArgs {
				t.Errorf("%+v gave %v", request, err)
			}
		}
		if r.Run("list-panes", "-a", "-F", "#{pane_id}") != before {
			t.Error("a refusal left a pane")
		}
	})
}

func TestManagingPanesLeavesThePersonWhereTheyAre(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.Run("new-window", "-n", "mine", "cat", ";", "split-window", "cat", ";", "resize-pane", "-Z")
		where := func() string {
			return r.Run("list-windows", "-f", "#{||:#{window_active},#{window_last_flag}}", "-F", "#{window_id} #{window_flags} #{pane_id}") +
				r.Format("", " #{window_name} #{P:#{?pane_last,#{pane_id},}}")
		}
		before := where()
		for _, split := range []bool{false, true} {
			pane := r.newPane(surface.NewPane{Split: split, Name: "one", Command: []string{"sleep", "600"}})
			for _, action := range []surface.Action{{Verb: surface.RenamePane, Text: "two"}, restarting, forcing} {
				if now := where(); now != before {
					t.Fatalf("before %s with split %t: %q became %q", action.Verb, split, before, now)
				}
				if action.Verb != surface.RenamePane && r.described(pane).Name != "two" {
					t.Errorf("the name is %q", r.described(pane).Name)
				}
				r.send(pane, action)
			}
			if now := where(); now != before {
				t.Fatalf("with split %t: %q became %q", split, before, now)
			}
		}
	})
}

func TestOnlyAnIdleShellClosesWithoutForce(t *testing.T) {
	r := newRig(t)
	for _, line := range []string{"cat", "sleep 600 &", "read a", "cat & clear"} {
		pane := r.Shell()
		r.send(pane, submitting(line))
		testrig.UntilEqual(t, surface.NotActionable, func() surface.Code {
			ctx, cancel := context.WithTimeout(r.context(), 50*time.Millisecond)
			defer cancel()
			_, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: closing, DryRun: true})
			return surface.CodeOf(err)
		})
		r.wantRefusal(r.tryBriefly(pane, closing), surface.NotActionable, "busy")
		if err := r.tryBriefly(pane, surface.Action{Verb: surface.ClosePane, Force: true, Running: "vim"}); surface.CodeOf(err) != surface.StaleRef {
			t.Errorf("closing another program than was seen gave %v", err)
		}
		r.send(pane, forcing)
	}
	r.send(r.Shell(), closing)
	if left := r.Run("list-panes", "-a", "-F", "#{pane_id}"); left != "%0" {
		t.Errorf("%q are left", left)
	}
}

// slowServer takes a moment to stop, and logs both ends of its life.
const slowServer = `#!/bin/sh
trap 'sleep 0.2; echo down >>$HOME/log; exit' INT
echo "up $PORT $1 ${PWD##*/}" >>$HOME/log
while :; do sleep 600; done
`

// startServer enters a line that starts slowServer, at a new shell beside it and an empty folder app.
func (r *rig) startServer(shell, line string) (pane, log string) {
	if err := os.WriteFile(filepath.Join(r.Dir, "server"), []byte(slowServer), 0o700); err != nil {
		r.t.Fatal(err)
	}
	_ = os.Mkdir(filepath.Join(r.Dir, "app"), 0o700)
	pane = r.shell(shell, "$ ")
	r.send(pane, submitting(line))
	return pane, filepath.Join(r.Dir, "log")
}

func TestRestartRepeatsWhatWasTypedAtAPrompt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ shell, line string }{
		"bash":                 {"bash", "cd app && PORT=1 ../server 'a b'"},
		"zsh":                  {"zsh", "cd app; PORT=1 ../server 'a b'"},
		"fish":                 {"fish", "cd app; PORT=1 ../server 'a b'"},
		"a pipeline":           {"bash", "cd app; PORT=1 ../server 'a b' 2>&1 | cat"},
		"left in full screen":  {"bash", `printf '\e[?1049h'; cd app; PORT=1 ../server 'a b'`},
		"a pipeline of zsh":    {"zsh", "cd app; PORT=1 ../server 'a b' 2>&1 | cat"},
		"piped in full screen": {"bash", `printf '\e[?1049h'; cd app; PORT=1 ../server 'a b' | cat`},
		"vi keys":              {"bash", "set -o vi; cd app; PORT=1 ../server 'a b' >/dev/null"},
		"not in history":       {"bash", "history -c; f() { cd app; PORT=1 ../server 'a b'; }; f"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane, log := r.startServer(c.shell, c.line)
			r.received(log, "up 1 a b app\n")
			r.Run("send-keys", "-t", pane, "echo typed ahead >>~/log", "Enter")
			r.send(pane, restarting)
			r.received(log, "up 1 a b app\ndown\nup 1 a b app\n")
		})
	}
}

func TestRestartRefusesWhatItCouldNotStartAgain(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	r.wantRefusal(r.tryBriefly(pane, restarting), surface.NotActionable, "command")
	r.send(pane, submitting(`eval "c""at >/dev/null"`))
	r.runsNow(pane, "cat")
	r.wantRefusal(r.tryBriefly(pane, restarting), surface.NotActionable, "command")
	r.runsNow(pane, "cat")
}

func TestRestartDoesNotSetOffTheRestOfTheLine(t *testing.T) {
	r := newRig(t)
	for _, line := range []string{"cat >log; touch ran", "cat || touch ran"} {
		pane := r.Shell()
		r.send(pane, submitting(line))
		r.runsNow(pane, "cat")
		_, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: restarting})
		r.wantRefusal(err, surface.NotActionable, "command")
		r.runsNow(pane, "cat")
	}
	if _, err := os.Stat(filepath.Join(r.Dir, "ran")); err == nil {
		t.Error("the next command ran")
	}
}

func TestRestartRunsNoCommandThatItCannotSee(t *testing.T) {
	t.Parallel()
	const wipe = `printf '\033[H\033[2J\033[3J'; `
	const rest = "; echo next >>~/log"
	for name, c := range map[string]struct{ shell, line string }{
		"bash":               {"bash", wipe + "../server a" + rest},
		"zsh":                {"zsh", wipe + "../server a" + rest},
		"fish":               {"fish", wipe + "../server a" + rest},
		"bash, suspended":    {"bash", wipe + "../server a | cat" + rest},
		"zsh, suspended":     {"zsh", wipe + "../server a >/dev/null" + rest},
		"fish, suspended":    {"fish", wipe + "../server a | cat" + rest},
		"a function of bash": {"bash", "f() { ../server a" + rest + "; }; f"},
		"a function of zsh":  {"zsh", "f() { ../server a" + rest + "; }; f"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane, log := r.startServer(c.shell, "cd app; export PORT=1; "+c.line)
			r.received(log, "up 1 a app\n")
			r.send(pane, restarting)
			r.received(log, "up 1 a app\ndown\nup 1 a app\n")
		})
	}
}

func TestARefusedRestartLeavesTheJobItsTerminal(t *testing.T) {
	t.Parallel()
	const wipe = `printf '\033[H\033[2J\033[3J'; `
	for _, shell := range []string{"bash", "zsh"} {
		for name, line := range map[string]string{
			"a pipeline in a function":    "f() { " + wipe + "../server a | cat; echo next >>~/log; }; f",
			"a pipeline in a loop":        "for n in 1; do " + wipe + "../server a | cat; done",
			"a redirection in a function": "f() { " + wipe + "../server a >/dev/null; echo next >>~/log; }; f",
			"a function in view":          "f() { ../server a | cat; }; f",
		} {
			t.Run(shell+", "+name, func(t *testing.T) {
				r := newRig(t)
				pane, log := r.startServer(shell, "cd app; export PORT=1; "+line)
				r.received(log, "up 1 a app\n")
				_, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: restarting})
				r.wantRefusal(err, surface.NotActionable, "command")
				r.Run("send-keys", "-t", pane, "C-c")
				r.received(log, "up 1 a app\ndown\n")
			})
		}
	}
}

func TestRestartLeavesRunningWhatTheHistoryDoesNotHave(t *testing.T) {
	t.Parallel()
	for _, shell := range []string{"bash", "zsh", "fish"} {
		t.Run(shell, func(t *testing.T) {
			r := newRig(t)
			pane := r.shell(shell, "$ ")
			// The program clears the screen and the scrollback, as test watchers do.
			script := "#!/bin/sh\nprintf '\\033[H\\033[2J\\033[3Jready\\n' >&2\nexec cat\n"
			if err := os.WriteFile(filepath.Join(r.Dir, "server"), []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
			r.send(pane, submitting("./server >log"))
			r.runsNow(pane, "cat")
			_, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: restarting})
			r.wantRefusal(err, surface.NotActionable, "command")
			r.Run("send-keys", "-t", pane, "alive", "Enter")
			r.received(filepath.Join(r.Dir, "log"), "alive\n")
		})
	}
}

func TestRestartKeepsTheFolderAndVariablesOfAPanesOwnCommand(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		server := filepath.Join(r.Dir, "server")
		if err := os.WriteFile(server, []byte(slowServer), 0o700); err != nil {
			t.Fatal(err)
		}
		pane := r.Pane(server+" a", "new-window", "-e", "PORT=1", "-c", "/usr")
		log := filepath.Join(r.Dir, "log")
		r.received(log, "up 1 a usr\n")
		r.send(pane, restarting)
		r.received(log, "up 1 a usr\ndown\nup 1 a usr\n")
	})
}

func TestAnAgentManagesOnlyWhatItStarted(t *testing.T) {
	r := newRig(t)
	agent := engine.Request{Scope: engine.Scope{Session: "default", Terminal: "agent"}, Confined: true}.Caller()
	renaming := surface.Action{Verb: surface.RenamePane, Text: "x"}
	persons := r.newPane(surface.NewPane{Command: []string{"sleep", "600"}})
	for _, action := range []surface.Action{forcing, restarting, renaming} {
		r.wantRefusal(r.asAgent(persons, action), surface.PolicyDenied, "person")
	}
	own := r.newPane(surface.NewPane{Command: []string{"cat"}, Caller: agent})
	for _, action := range []surface.Action{renaming, submitting("text"), restarting, restarting, forcing} {
		r.agentSends(own, action)
	}

	shell := r.newPane(surface.NewPane{Caller: agent})
	r.Shows(shell, "@")
	r.send(shell, submitting("sleep 600"))
	r.runsNow(shell, "sleep")
	r.wantRefusal(r.asAgent(shell, forcing), surface.PolicyDenied, "person")
	r.wantRefusal(r.asAgent(shell, restarting), surface.PolicyDenied, "person")

	borrowed := r.Shell()
	r.agentSends(borrowed, submitting("sleep 600"))
	r.runsNow(borrowed, "sleep")
	r.agentSends(borrowed, restarting)
	r.wantRefusal(r.asAgent(borrowed, forcing), surface.PolicyDenied, "person")
}

func TestPanesAreManagedOverSSH(t *testing.T) {
	r := overSSH(t)
	const odd = `a; $(touch ran) #{pid} 'b'`
	pane := r.newPane(surface.NewPane{Name: odd, Command: []string{"sh", "-c", `echo "$0" >>got`, odd}})
	got := filepath.Join(r.Dir, "got")
	r.received(got, odd+"\n")
	testrig.UntilEqual(t, "1", func() string { return r.Format(pane, "#{pane_dead}") })
	r.send(pane, restarting)
	r.received(got, odd+"\n"+odd+"\n")

	r.send(r.Shell(), closing)
	busy := r.Shell()
	r.send(busy, submitting("sleep 600 & echo $((6*7))"))
	r.Shows(busy, "42")
	// A look over ssh may take longer than the brief try.
	testrig.Until(t, "the refusal", func() bool {
		ctx, cancel := context.WithTimeout(r.context(), time.Second)
		defer cancel()
		_, err := r.engine.Act(ctx, engine.Request{Scope: on(busy), Action: closing})
		return surface.CodeOf(err) == surface.NotActionable
	})
	r.send(busy, forcing)
}
