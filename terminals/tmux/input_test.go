package tmux_test

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/tty"
)

const asksForPastes = raw + `; printf '\033[?2004h'`

func TestTextArrivesByteForByte(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		noise := make([]byte, 1<<20)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		pane, file := r.Sink(raw)
		sent := ""
		for _, text := range []string{"select 1;", `\;`, "-n", "Enter", "", "#{pane_id} #(id) ~ $HOME '\"", "日本語 👩‍💻", "a\nb\tc\r", "\x00\xff", string(noise)} {
			r.send(pane, typing(text))
			sent += text
			r.received(file, sent)
		}
	})
}

func TestSeveralLinesAreOnePasteWhereAskedFor(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		pane, file := r.Sink(asksForPastes)
		r.refuses(pane, typing("a\x1b[201~\nb"), surface.InvalidArgs, nil)
		r.send(pane, typing("one"))
		r.send(pane, submitting("a\nb"))
		r.received(file, "one\x1b[200~a\nb\x1b[201~\r")
	})
}

func TestKeys(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		pane, file := r.Sink(raw)
		r.refuses(pane, pressing("a", "cmd+s"), surface.ActionNotSupported, nil)
		r.refuses(pane, pressing("shift+enter"), surface.ActionNotSupported, nil)
		r.send(pane, pressing("ctrl+c", "Tab", "Escape", "Up", "alt+x", "shift+a", ";", "Enter", "ctrl+space"))
		r.received(file, "\x03\t\x1b\x1b[A\x1bxA;\r\x00")
	})
}

func TestKeysAreThoseThatTmuxWouldSend(t *testing.T) {
	names := strings.Fields(`Up Down Left Right Home End IC DC PPage NPage F1 F4 F5 F12 BTab BSpace Space C-Up S-Left M-Right
		C-Home S-F1 C-F5 C-DC C-a C-] M-b M-Enter Enter`)
	each(t, func(_ *testing.T, r *rig) {
		for _, setup := range []string{raw, raw + `; printf '\033[?1h'`} {
			theirs, theirFile := r.Sink(setup)
			r.Run(append([]string{"send-keys", "-t", theirs}, append(names, "!")...)...)
			testrig.Until(r.t, "tmux's keys", func() bool { return strings.HasSuffix(testrig.Contents(theirFile), "!") })
			ours, ourFile := r.Sink(setup)
			r.send(ours, pressing(append(names, "!")...))
			r.received(ourFile, testrig.Contents(theirFile))
		}
	})
}

// burstReader takes Enter within 120 ms of other input for a newline, as coding agents do.
const burstReader = `
import os, sys, time, tty
tty.setraw(0)
os.write(1, b"ready")
time.sleep(0.5)
last = 0
while True:
    data = os.read(0, 4096)
    submitted = data == b"\r" and time.monotonic() - last > 0.12
    last = time.monotonic()
    with open(sys.argv[1], "ab") as log:
        log.write(b"<submit>" if submitted else data)
`

func TestEnterSubmitsInAProgramThatIsSlowToRead(t *testing.T) {
	python := testrig.Tool(t, "python3")
	each(t, func(_ *testing.T, r *rig) {
		script, log := filepath.Join(r.Dir, "agent.py"), filepath.Join(r.Dir, "log")
		_ = os.WriteFile(script, []byte(burstReader), 0o600)
		pane := r.Pane(python + " " + script + " " + log)
		r.Shows(pane, "ready")
		r.send(pane, submitting("fix the tests"))
		r.send(pane, pressing("y", "Enter"))
		r.received(log, "fix the tests<submit>y<submit>")
	})
}

func TestEnterSubmitsInAProgramThatAScriptStarted(t *testing.T) {
	python := testrig.Tool(t, "python3")
	each(t, func(t *testing.T, r *rig) {
		script, log := testrig.Write(t, filepath.Join(r.Dir, "agent.py"), burstReader), filepath.Join(r.Dir, "log")
		pane := r.Pane("exec bash " + testrig.Write(t, filepath.Join(r.Dir, "start"), python+" "+script+" "+log+"\nexit\n"))
		r.Shows(pane, "ready")
		r.send(pane, submitting("fix the tests"))
		r.received(log, "fix the tests<submit>")
	})
}

// busyReader reads at once, as Codex does on a thread of its own, and is slow to handle and show each character.
const busyReader = `
import os, queue, sys, threading, time, tty
tty.setraw(0)
keys, last = queue.Queue(), 0
def read():
    while True:
        keys.put(os.read(0, 1))
threading.Thread(target=read, daemon=True).start()
os.write(1, b"ready ")
while True:
    key = keys.get()
    submitted = key == b"\r" and time.monotonic() - last > 0.12
    time.sleep(0.04)
    last = time.monotonic()
    os.write(1, key)
    with open(sys.argv[1], "ab") as log:
        log.write(b"<submit>" if submitted else key)
`

func TestEnterSubmitsInAProgramThatIsSlowToDraw(t *testing.T) {
	python := testrig.Tool(t, "python3")
	each(t, func(t *testing.T, r *rig) {
		script, log := testrig.Write(t, filepath.Join(r.Dir, "agent.py"), busyReader), filepath.Join(r.Dir, "log")
		pane := r.Pane(python + " " + script + " " + log)
		r.Shows(pane, "ready")
		r.send(pane, submitting("fix the test"))
		r.received(log, "fix the test<submit>")
	})
}

func TestEchoVerifiesAndAPasswordPromptDoesNot(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		shell := r.Shell()
		r.send(shell, submitting(`read -rsp "Pass$((1+1)): " word; echo "got ${#word}"`))
		r.Shows(shell, "Pass2:")
		if conditions := r.observe(shell).Surface.ConditionTexts(); strings.Join(conditions, ",") != "password prompt" {
			t.Errorf("conditions: %v", conditions)
		}
		if result := r.send(shell, submitting("hunter2")); result.Delivery != surface.Delivered {
			t.Errorf("a password was %s", result.Delivery)
		}
		r.Shows(shell, "got 7")
		testrig.Until(t, "an echo that verifies", func() bool { return r.send("%0", typing("hello ")).Delivery == surface.Verified })
	})
}

func TestScrolledBackAndSynchronizedPanes(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane, file := r.Sink("seq 200; "+asksForPastes, "split-window")
		sibling, siblingFile := r.Sink(raw, "split-window")
		r.Run("set", "-w", "-t", pane, "synchronize-panes", "on", ";", "set-buffer", "mine", ";", "set-hook", "-g", "client-attached", "set -g @attached 1")
		r.Run("copy-mode", "-t", pane, ";", "send-keys", "-X", "-t", pane, "page-up")
		state := func() string {
			return r.Run("list-panes", "-a", "-F", "#{pane_active} #{pane_mode} #{scroll_position} #{@attached} #{session_attached}", ";", "list-buffers")
		}
		before := state()
		r.refuses(pane, typing("a\nb"), surface.NotActionable, "covered")
		r.send(pane, submitting("q"))
		r.send(pane, pressing("Up", "ctrl+c"))
		r.received(file, "q\r\x1b[A\x03")
		r.untouched(sibling, siblingFile)
		if after := state(); after != before {
			t.Errorf("the user's tmux went from\n%s\nto\n%s", before, after)
		}
	})
}

func TestPanesThatWouldLoseInput(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		r.Run("set", "-g", "remain-on-exit", "on")
		dead := r.Pane("true")
		testrig.UntilEqual(r.t, "1", func() string { return r.Format(dead, "#{pane_dead}") })
		r.refuses(dead, typing("x"), surface.NotActionable, "alive")

		off, file := r.Sink(raw)
		r.Run("select-pane", "-d", "-t", off)
		r.refuses(off, pressing("Enter"), surface.NotActionable, "enabled")
		r.Run("select-pane", "-e", "-t", off)
		r.untouched(off, file)
		r.refuses("%999", typing("x"), surface.SurfaceNotFound, nil)
	})
}

func TestALineThatTheTerminalWouldCut(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		pane, file := r.Sink("true")
		longest := strings.Repeat("x", tty.LongestLine)
		r.refuses(pane, typing("short\n"+longest+"x"), surface.NotActionable, "line_length")
		r.send(pane, typing(longest))
		testrig.Until(r.t, "the echo", func() bool { return strings.Count(r.Screen(pane), "x") == len(longest) })
		r.refuses(pane, typing("y"), surface.NotActionable, "line_length")
		r.send(pane, typing("\n"+longest+"\n"))
		r.received(file, longest+"\n"+longest+"\n")
	})
}

// The adapter is called directly, to change the pane between the engine's checks and the paste.
func TestAChangeAtTheLastMoment(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.Run("set", "-g", "remain-on-exit", "on")
		for _, c := range []struct {
			change, until string
			code          surface.Code
			check         any
		}{
			{"respawn-pane -k", "1", surface.StaleRef, nil}, {"send-keys C-d", "#{pane_dead}", surface.NotActionable, "alive"},
			{"select-pane -d", "1", surface.NotActionable, "enabled"}, {"copy-mode", "1", surface.NotActionable, "covered"},
			{"kill-pane", "1", surface.SurfaceNotFound, nil},
		} {
			pane := r.Showing("")
			view, words := r.observe(pane), strings.Fields(c.change)
			r.Run(append([]string{words[0], "-t", pane}, words[1:]...)...)
			testrig.UntilEqual(t, "1", func() string { return r.Format(pane, c.until) })
			_, err := r.adapter.Act(r.context(), surface.Step{Action: typing("late\nlines"), Observation: view.Observation, Target: view.Tree})
			r.wantRefusal(err, c.code, c.check)
		}
		if left := r.Run("list-buffers") + r.Screen("%0"); left != "" {
			t.Errorf("left behind: %q", left)
		}
	})
}

func TestARefFromBeforeARestartIsStale(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		pane, _ := r.Sink(raw)
		snapshot, _ := r.engine.Snapshot(r.context(), on(pane), engine.SnapshotOptions{})
		_, err := r.engine.Act(r.context(), engine.Request{Action: typing("no surface named")})
		r.wantRefusal(err, surface.InvalidArgs, nil)
		r.Kill()
		r.Start()
		reused, file := r.Sink(raw)
		_, err = r.engine.Act(r.context(), engine.Request{Action: typing("x"), Target: snapshot.Tree.Ref})
		r.wantRefusal(err, surface.StaleRef, nil)
		r.untouched(reused, file)
	})
}

func TestFocusNeedsPermission(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane := r.Pane("cat", "split-window", "-t", r.Pane("cat"))
		r.refuses(pane, surface.Action{Verb: surface.Focus}, surface.PolicyDenied, "policy")
		before := r.Format("work:", "#{pane_id}")
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: surface.Action{Verb: surface.Focus}, Allow: []surface.Risk{"focus"}})
		if after := r.Format("work:", "#{pane_id}"); err != nil || before != "%0" || after != pane {
			t.Errorf("went from %s to %s: %v", before, after, err)
		}
	})
}
