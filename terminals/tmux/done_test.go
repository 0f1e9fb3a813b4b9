package tmux_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// slowAgent keeps a session file as Claude Code does, and is idle for a second before it begins a turn.
const slowAgent = `
import json, os, time, tty
folder = os.environ["CLAUDE_CONFIG_DIR"]
os.makedirs(folder + "/sessions")
def show(status, said="", draft=""):
    now = int(time.time() * 1000)
    if status:
        with open(folder + "/next", "w") as file:
            json.dump({"sessionId": "s", "status": status, "startedAt": now, "statusUpdatedAt": now}, file)
        os.replace(folder + "/next", f"{folder}/sessions/{os.getpid()}.json")
    os.write(1, f"\033[H\033[2J{said}\r\n{'─' * 40}\r\n❯ \0337\r\n{'─' * 40}\r\n  ready\0338{draft}".encode())
tty.setraw(0)
show("idle")
draft = ""
while True:
    draft += os.read(0, 99).decode()
    if not draft.endswith("\r"):
        show("", draft=draft)
        continue
    show("")
    time.sleep(1)
    show("busy")
    show("idle", said="● I did " + draft)
    draft = ""
`

func (r *rig) endsWith(pane, want string) {
	r.t.Helper()
	seen, err := r.engine.Wait(r.context(), on(pane), engine.Condition{Done: true})
	if err != nil {
		r.t.Fatal(err)
	}
	if got := seen.State + ": " + seen.Detail; !strings.HasPrefix(got, want) {
		r.t.Fatalf("it ended with %q, not %q", got, want)
	}
}

func TestWaitingForACommandSaysHowItEnded(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	file := filepath.Join(t.TempDir(), "made")
	r.send(pane, submitting("sleep 1; echo late >"+testrig.Quote(file)))
	r.endsWith(pane, "finished")
	if testrig.Contents(file) != "late\n" {
		t.Error("the wait ended before the command")
	}
	r.endsWith(pane, "finished")
	r.send(pane, submitting(`read -p 'Go on? [y/n] ' answer; no-such-program`))
	r.endsWith(pane, "asks: Go on?")
	r.send(pane, submitting("y"))
	r.endsWith(pane, "failed")
}

func TestAQuietProgramIsNotDone(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	r.send(pane, submitting("cat"))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if seen, err := r.engine.Wait(ctx, on(pane), engine.Condition{Done: true}); surface.CodeOf(err) != surface.Timeout {
		t.Errorf("got %+v, %v", seen, err)
	}
}

func TestWaitingForATurnOutlastsTheIdleMomentBeforeIt(t *testing.T) {
	r := newRig(t)
	folder := t.TempDir()
	program := filepath.Join(folder, "claude")
	testrig.Write(t, program, slowAgent)
	pane := r.Pane("CLAUDE_CONFIG_DIR=" + testrig.Quote(folder) + " exec python3 " + testrig.Quote(program))
	r.Shows(pane, "ready")
	for _, message := range []string{"this", "that"} {
		r.send(pane, submitting(message))
		r.endsWith(pane, "finished: I did "+message)
		r.endsWith(pane, "finished: I did "+message)
	}
}
