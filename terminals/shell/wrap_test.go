package shell_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestEveryByteGoesThroughBothWays(t *testing.T) {
	w := newWorld(t)
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	_ = os.WriteFile(w.file("noise"), noise, 0o600)
	o, id := w.wrap("stty raw -echo; printf ready; head -c 1048576 >in; cat noise; head -c 1 >/dev/null; cat noise")
	o.gets("ready")
	o.send(string(noise))
	w.holds("in", string(noise))
	testrig.UntilEqual(t, "ready"+string(noise), o.received)
	w.OK(nil, "type", "-s", id, "x")
	if code := o.exitCode(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	testrig.UntilEqual(t, "ready"+string(noise)+string(noise), o.received)
}

func TestOnlyTheRealTerminalAnswersQueries(t *testing.T) {
	w := newWorld(t)
	o, id := w.wrap(`stty raw -echo; printf '\033[6n\033[c\033]11;?\007asked'; cat >in`)
	w.shows(id, "asked")
	o.send("\x1b[9;9R")
	w.holds("in", "\x1b[9;9R")
}

func TestTheEndIsPassedOnAndTheTerminalRestored(t *testing.T) {
	w := newWorld(t)
	ends := map[string]int{"exit 42": 42, "kill -KILL $$": 137, "kill -SEGV $$": 139, `trap "" HUP; sleep 5 & exit 3`: 3}
	for end, code := range ends {
		script := `stty erase ^H; stty -g >before; "$0" shell -- sh -c "stty -g >inside; stty raw; $1"; echo code=$? >code; stty -g >after`
		w.open("sh", "-c", script, testrig.Binary(t), end).exitCode()
		w.holds("code", fmt.Sprintf("code=%d\n", code))
		w.holds("inside", testrig.Contents(w.file("before")))
		w.holds("after", testrig.Contents(w.file("before")))
	}
	if left, _ := os.ReadDir(w.file("state/run")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestSizesAndSignalsReachTheProgram(t *testing.T) {
	w := newWorld(t)
	o, id := w.wrap(`trap 'stty size' WINCH; trap 'echo got-int' INT; trap 'echo got-usr1' USR1; trap 'exit 9' TERM; stty size; while :; do sleep 0.05; done`)
	o.gets("24 80")
	o.resize(101, 31)
	o.gets("31 101")
	var snapshot struct{ Semantic struct{ Cols, Rows int } }
	if w.OK(&snapshot, "snapshot", "-s", id); snapshot.Semantic.Cols != 101 || snapshot.Semantic.Rows != 31 {
		t.Errorf("the surface is %+v", snapshot.Semantic)
	}
	o.send("\x03")
	o.gets("got-int")
	_ = o.command.Process.Signal(syscall.SIGUSR1)
	o.gets("got-usr1")
	_ = o.command.Process.Signal(syscall.SIGTERM)
	if code := o.exitCode(); code != 9 {
		t.Errorf("exit code %d", code)
	}
}

func TestJobControlInsideAndOutside(t *testing.T) {
	w := newWorld(t)
	o := w.open("bash", "--norc")
	o.send("PS1='in$((1+1))$ ' " + testrig.Binary(t) + " shell -- bash --norc; echo back=$?\r")
	o.gets("in2$ ")
	o.send("sh -c 'echo $((6*7)); exec sleep 30'\r")
	o.gets("42\r\n")
	o.send("\x1a")
	o.gets("Stopped")
	o.send("kill -KILL %1; suspend; echo resumed=$?\r")
	o.gets("back=14")
	o.send("fg; echo ended=$?\r")
	o.gets("resumed=0")
	o.send("wait; exit 5\r")
	o.gets("ended=5")
}

func TestAStoppedOrDeadHostHoldsNothingUp(t *testing.T) {
	w := newWorld(t)
	stopped, id := w.wrap("cat >in")
	dead, deadID := w.wrap("exec cat")
	_, liveID := w.wrap("exec cat")
	_, _ = dead.command.Process.Kill(), dead.exitCode()
	_ = stopped.command.Process.Signal(syscall.SIGSTOP)
	testrig.UntilEqual(t, fmt.Sprint(map[string]bool{id: true, liveID: false}), func() string {
		problems := map[string]bool{}
		for _, s := range w.surfaces() {
			problems[s.ID] = s.Problem != ""
		}
		return fmt.Sprint(problems)
	})
	w.Refused(surface.AppUnresponsive, "type", "-s", id, "--enter", "late")
	w.Refused(surface.SurfaceNotFound, "read", "-s", deadID)
	if left, _ := os.ReadDir(w.file("state/run")); len(left) != 2 {
		t.Errorf("sockets: %v", left)
	}
	// A Mac sweeps the socket of a host that stays stopped.
	_ = os.Remove(w.file("state/run/" + strings.Replace(id, ":", "-", 1) + ".sock"))
	_ = stopped.command.Process.Signal(syscall.SIGCONT)
	testrig.Until(t, "the host again", func() bool { return w.JSON(nil, "read", "-s", id) == nil })
	w.OK(nil, "type", "-s", id, "--enter", "now")
	w.holds("in", "now\n")
}

func TestWhatCannotBeWrappedIsExplained(t *testing.T) {
	w := newWorld(t)
	w.Refused(surface.InvalidArgs, "shell")
	o := w.open(testrig.Binary(t), "shell", "--", "no-such-program")
	o.gets(`cannot start "no-such-program"`)
	if code := o.exitCode(); code != 2 || len(w.surfaces()) > 0 {
		t.Errorf("exit code %d, surfaces %v", code, w.surfaces())
	}
}

func TestAHangUpEndsTheProgram(t *testing.T) {
	w := newWorld(t)
	o, _ := w.wrap(`trap 'echo hung-up >end; exit' HUP; echo ready; while :; do sleep 0.05; done`)
	o.gets("ready")
	_ = o.command.Process.Signal(syscall.SIGHUP)
	w.holds("end", "hung-up\n")
	if o.exitCode(); len(w.surfaces()) > 0 {
		t.Errorf("still listed: %v", w.surfaces())
	}
}
