package shell_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// world is a private home with no tmux server.
type world struct {
	testrig.CLI
	dir string
}

func newWorld(t *testing.T, env ...string) world {
	t.Parallel()
	dir := testrig.Dir(t)
	return world{dir: dir, CLI: testrig.CLI{T: t, Env: slices.Concat(testrig.ShellEnv(), []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "ACTION_HOME=" + dir, "TMPDIR=" + dir, "TMUX_TMPDIR=" + dir, "XDG_RUNTIME_DIR=" + dir,
		"TERM=xterm-256color", "SHELL=/bin/bash", "PS1=$ ",
	}, env)}}
}

func (w world) file(name string) string { return filepath.Join(w.dir, name) }

func (w world) holds(name, want string) {
	w.T.Helper()
	testrig.UntilEqual(w.T, want, func() string { return testrig.Contents(w.file(name)) })
}

func (w world) surfaces() []surface.Surface {
	var listing struct{ Surfaces []surface.Surface }
	w.OK(&listing, "surfaces")
	return listing.Surfaces
}

func (w world) read(id string, args ...string) string {
	w.T.Helper()
	var result struct{ Text string }
	w.OK(&result, append([]string{"read", "-s", id}, args...)...)
	return result.Text
}

func (w world) shows(id, text string) {
	w.T.Helper()
	testrig.Until(w.T, text, func() bool { return strings.Contains(w.read(id), text) })
}

// outer is the person's terminal: it keeps all that it is sent, and answers nothing.
type outer struct {
	t              testing.TB
	master, device *os.File
	command        *exec.Cmd
	exited         chan struct{}

	mu  sync.Mutex
	got strings.Builder
}

func (w world) open(args ...string) *outer {
	master, device, err := pty.Open()
	if err != nil {
		w.T.Fatal(err)
	}
	o := &outer{t: w.T, master: master, device: device, command: exec.Command(args[0], args[1:]...), exited: make(chan struct{})}
	o.resize(80, 24)
	o.command.Env, o.command.Dir, o.command.SysProcAttr = w.Env, w.dir, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	o.command.Stdin, o.command.Stdout, o.command.Stderr = device, device, device
	if err := o.command.Start(); err != nil {
		w.T.Fatal(err)
	}
	go func() { _, _ = master.WriteTo(o) }()
	go func() { _ = o.command.Wait(); close(o.exited) }()
	w.T.Cleanup(func() {
		_ = o.command.Process.Kill()
		<-o.exited
		_, _ = device.Close(), master.Close()
	})
	return o
}

// wrap runs a line of sh under action-tui shell, and returns once that has started.
func (w world) wrap(line string) (o *outer, id string) {
	w.T.Helper()
	_ = os.Remove(w.file("id"))
	o = w.open(testrig.Binary(w.T), "shell", "--", "sh", "-c", `echo "$ACTION_SHELL" >id; `+line)
	testrig.Until(w.T, "the shell's id", func() bool {
		id = testrig.Contents(w.file("id"))
		return strings.HasSuffix(id, "\n")
	})
	return o, strings.TrimSpace(id)
}

func (o *outer) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.got.Write(data)
}

func (o *outer) received() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.got.String()
}

func (o *outer) gets(text string) {
	o.t.Helper()
	defer func() {
		if got := o.received(); !strings.Contains(got, text) {
			o.t.Logf("the terminal got %q", got[max(0, len(got)-2000):])
		}
	}()
	testrig.Until(o.t, text, func() bool { return strings.Contains(o.received(), text) })
}

func (o *outer) send(keys string) { _, _ = o.master.WriteString(keys) }

func (o *outer) resize(cols, rows uint16) {
	_ = unix.IoctlSetWinsize(int(o.master.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Col: cols, Row: rows})
}

func (o *outer) exitCode() int {
	o.t.Helper()
	testrig.Until(o.t, "the exit", func() bool {
		select {
		case <-o.exited:
			return true
		default:
			return false
		}
	})
	return o.command.ProcessState.ExitCode()
}
