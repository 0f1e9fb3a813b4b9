package testrig

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/xconn"
)

// Desktop is a private X server with a session bus, an accessibility bus and a window manager.
type Desktop struct {
	// Dir is the home folder of everything on the desktop.
	Dir string
	// Env points apps and action-tui at this desktop, and at no tmux server.
	Env []string
	// Bus is the session bus. Ending it ends the accessibility bus too.
	Bus *Process

	t       testing.TB
	started []*Process
}

// Process is a program that a test started, with its children.
type Process struct {
	PID int
	// Output is the file that receives its stdout.
	Output string
	exited chan struct{}
	ending sync.Once
}

// StartDesktop starts a desktop of 1600 by 1000 pixels. Entries of env are added to Env.
func StartDesktop(t testing.TB, env ...string) *Desktop {
	t.Helper()
	LinuxOnly(t, "AT-SPI and Xvfb")
	dir := Dir(t)
	d := &Desktop{Dir: dir, t: t, Env: append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "XDG_RUNTIME_DIR=" + dir, "LANG=C.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(dir, "bus"),
		"GSETTINGS_BACKEND=memory", "GIO_USE_VFS=local", "GSK_RENDERER=cairo", "GTK_USE_PORTAL=0", "PYTHONDONTWRITEBYTECODE=1",
		"TMUX_TMPDIR=" + dir, "ACTION_TMUX_SOCKET=" + filepath.Join(dir, "tmux"), "ACTION_HOME=" + filepath.Join(dir, "action"),
	}, env...)}
	t.Cleanup(d.Stop)
	d.startX()
	d.StartBus()
	ready := filepath.Join(dir, "window-manager")
	d.Spawn("openbox", "--sm-disable", "--startup", "touch "+ready)
	Until(t, "the window manager", func() bool { return exists(ready) })
	return d
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (d *Desktop) startX() {
	d.t.Helper()
	read, write, err := os.Pipe()
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = read.Close() }()
	server := d.Command("Xvfb", "-displayfd", "3", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
	server.ExtraFiles = []*os.File{write}
	d.Start(server)
	_ = write.Close()
	_ = read.SetReadDeadline(time.Now().Add(Timeout))
	number, err := bufio.NewReader(read).ReadString('\n')
	if err != nil {
		d.t.Fatalf("Xvfb named no display: %v", err)
	}
	d.Env = append(d.Env, "DISPLAY=:"+strings.TrimSpace(number))
}

// StartBus starts the session bus and switches accessibility on, also after Bus has ended.
func (d *Desktop) StartBus() {
	d.t.Helper()
	socket := filepath.Join(d.Dir, "bus")
	_ = os.Remove(socket)
	d.Bus = d.Spawn("dbus-daemon", "--session", "--nofork", "--print-address", "--address=unix:path="+socket)
	Until(d.t, "the session bus", func() bool { return Contents(d.Bus.Output) != "" })
	send := []string{"--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"}
	if d.Command("dbus-send", append(send, "org.a11y.Bus.GetAddress")...).Run() != nil {
		Missing(d.t, "at-spi2-core")
	}
	d.Run("dbus-send", append(send, "org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true")...)
}

// Stop ends everything on the desktop, newest first.
func (d *Desktop) Stop() {
	for _, process := range slices.Backward(d.started) {
		process.End()
	}
}

// Command prepares a program to run on this desktop.
func (d *Desktop) Command(program string, args ...string) *exec.Cmd {
	d.t.Helper()
	command := exec.Command(Tool(d.t, program), args...)
	command.Env = slices.Clone(d.Env)
	command.Dir = d.Dir
	return command
}

// Run runs a program to its end and returns its output without the last newlines.
func (d *Desktop) Run(program string, args ...string) string {
	d.t.Helper()
	var complaints strings.Builder
	command := d.Command(program, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		d.t.Fatalf("%s %q: %v: %s%s", program, args, err, output, complaints.String())
	}
	return strings.TrimRight(string(output), "\n")
}

// Spawn starts a program that ends with the test.
func (d *Desktop) Spawn(program string, args ...string) *Process {
	d.t.Helper()
	return d.Start(d.Command(program, args...))
}

// Start is Spawn for a prepared command. The program gets a process group of
// its own, so that ending it reaches its children and nobody else.
func (d *Desktop) Start(command *exec.Cmd) *Process {
	d.t.Helper()
	output, err := os.CreateTemp(d.Dir, "stdout")
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = output.Close() }()
	command.Stdout = output
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		d.t.Fatal(err)
	}
	process := &Process{PID: command.Process.Pid, Output: output.Name(), exited: make(chan struct{})}
	go func() {
		_ = command.Wait()
		close(process.exited)
	}()
	d.started = append(d.started, process)
	return process
}

// Python returns the system's interpreter, once it is known to run the import statement.
func (d *Desktop) Python(imports string) string {
	d.t.Helper()
	const python = "/usr/bin/python3"
	if d.Command(python, "-c", imports).Run() != nil {
		Missing(d.t, fmt.Sprintf("what Python needs for %q", imports))
	}
	return python
}

// Signal sends a signal to the program alone.
func (p *Process) Signal(signal syscall.Signal) { _ = syscall.Kill(p.PID, signal) }

// Exited reports whether the program has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// End stops the program and its children, and waits for it.
func (p *Process) End() {
	p.ending.Do(func() {
		if p.Exited() {
			// Its pid may be somebody else's by now.
			return
		}
		_ = syscall.Kill(-p.PID, syscall.SIGCONT)
		_ = syscall.Kill(-p.PID, syscall.SIGTERM)
		select {
		case <-p.exited:
		case <-time.After(2 * time.Second):
		}
		_ = syscall.Kill(-p.PID, syscall.SIGKILL)
		<-p.exited
	})
}

// Window waits for a visible window whose title holds the text, and returns its X11 id.
func (d *Desktop) Window(title string) string {
	d.t.Helper()
	var ids []string
	Until(d.t, "the window "+title, func() bool {
		output, _ := d.Command("xdotool", "search", "--onlyvisible", "--name", regexp.QuoteMeta(title)).Output()
		ids = strings.Fields(string(output))
		return len(ids) > 0
	})
	return ids[0]
}

// Attention says where the active window, the input focus and the pointer are.
// It asks the server itself: xdotool also looks into the window under the pointer, and fails if that is just closing.
func (d *Desktop) Attention() string {
	d.t.Helper()
	conn, err := xconn.Dial(d.Run("printenv", "DISPLAY"))
	if err != nil {
		d.t.Fatal(err)
	}
	defer conn.Close()
	focus, focusErr := xproto.GetInputFocus(conn.Server).Reply()
	pointer, pointerErr := xproto.QueryPointer(conn.Server, conn.Root).Reply()
	if err := errors.Join(focusErr, pointerErr); err != nil {
		d.t.Fatal(err)
	}
	return fmt.Sprintf("active %d, focus %d, pointer %d,%d", conn.ActiveWindow(), focus.Focus, pointer.RootX, pointer.RootY)
}

// Typist is a person at work in a terminal of their own.
type Typist struct {
	desktop   *Desktop
	file      string
	attention string
}

// UserIsTyping gives the focus to a new terminal titled "elsewhere".
func (d *Desktop) UserIsTyping() *Typist {
	d.t.Helper()
	typist := &Typist{desktop: d, file: filepath.Join(d.Dir, fmt.Sprint("typed", len(d.started)))}
	d.Spawn("xterm", "-T", "elsewhere", "-geometry", "20x4-0-0", "-e", "sh", "-c", "stty raw -echo; exec cat > "+typist.file)
	Until(d.t, "the typist's terminal", func() bool { return exists(typist.file) })
	d.Run("xdotool", "windowactivate", "--sync", d.Window("elsewhere"))
	typist.typeOneKey()
	typist.attention = d.Attention()
	return typist
}

// Undisturbed fails the test if the focus or the pointer has moved, or if a
// key no longer arrives, as under a keyboard grab.
func (u *Typist) Undisturbed() {
	u.desktop.t.Helper()
	if now := u.desktop.Attention(); now != u.attention {
		u.desktop.t.Fatalf("the user's attention moved from %q to %q", u.attention, now)
	}
	u.typeOneKey()
}

// Typed returns all that the user's own window has received.
func (u *Typist) Typed() string { return Contents(u.file) }

func (u *Typist) typeOneKey() {
	u.desktop.t.Helper()
	want := Contents(u.file) + "k"
	u.desktop.Run("xdotool", "key", "k")
	Until(u.desktop.t, "the user's key in their own window", func() bool { return Contents(u.file) == want })
}
