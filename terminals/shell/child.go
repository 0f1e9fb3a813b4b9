package shell

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

// child is a program on a terminal device of its own.
type child struct {
	pid  int
	name string
	// The device stays open here, so that a program may close it and open it again.
	master, device *os.File
	// stopped signals that the program has been suspended.
	stopped chan struct{}
	// exited is closed once code is set.
	exited chan struct{}
	code   int

	mu  sync.Mutex
	cwd cwdReading
}

// startChild runs the command on a new terminal device. It gives the device the settings, unless they are nil.
func startChild(command *exec.Cmd, size *unix.Winsize, settings *unix.Termios) (*child, error) {
	master, device, err := openTerminal()
	if err != nil {
		return nil, surface.Errorf(surface.ActionFailed, "cannot open a terminal device: %v", err)
	}
	c := &child{name: filepath.Base(command.Path), master: master, device: device, stopped: make(chan struct{}, 1), exited: make(chan struct{})}
	c.resize(size)
	fd := int(device.Fd())
	if settings == nil {
		settings, err = unix.IoctlGetTermios(fd, getTermios)
		if err == nil {
			settings.Iflag |= unix.IUTF8
		}
	}
	if err == nil {
		err = unix.IoctlSetTermios(fd, setTermios, settings)
	}
	if err == nil {
		command.Stdin = device
		command.Stdout = device
		command.Stderr = device
		command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
		err = command.Start()
	}
	if err != nil {
		c.hangUp()
		return nil, surface.Errorf(surface.InvalidArgs, "cannot start %q: %v", command.Args[0], cmp.Or(errors.Unwrap(err), err)).
			Suggest("Check $SHELL, or name a program: `action-tui shell -- bash`.")
	}
	c.pid = command.Process.Pid
	go c.wait(command.Process)
	return c, nil
}

// openTerminal returns a master whose pending reads and writes end when it is closed. Those of pty.Open's master do not.
func openTerminal() (master, device *os.File, err error) {
	blocking, device, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer blocking.Close()
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, nil, errors.Join(err, device.Close())
	}
	_ = unix.SetNonblock(fd, true)
	return os.NewFile(uintptr(fd), blocking.Name()), device, nil
}

func (c *child) wait(started *os.Process) {
	var status syscall.WaitStatus
	for {
		_, err := syscall.Wait4(c.pid, &status, syscall.WUNTRACED, nil)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if err != nil || status.Exited() || status.Signaled() {
			break
		}
		trySignal(c.stopped)
	}
	_ = started.Release()
	c.code = status.ExitStatus()
	if status.Signaled() {
		c.code = 128 + int(status.Signal())
	}
	close(c.exited)
	// End the read, since a background job may keep the device open for ever.
	_ = c.master.SetReadDeadline(time.Now())
}

func (c *child) hasExited() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

// copyOutput returns when the program has exited and all that it printed is passed on.
func (c *child) copyOutput(pass func([]byte)) {
	buffer := make([]byte, 64<<10)
	for {
		count, err := c.master.Read(buffer)
		if count > 0 {
			pass(buffer[:count])
		}
		if err != nil {
			break
		}
	}
	// Drain what is left. The device holds far less than this limit, so any more comes from a job that was left behind.
	for left := 256 << 10; left > 0; {
		count := 0
		c.control(func(fd int) { count, _ = unix.Read(fd, buffer) })
		if count <= 0 {
			return
		}
		pass(buffer[:count])
		left -= count
	}
}

func (c *child) control(use func(fd int)) {
	if raw, err := c.master.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}

func (c *child) resize(size *unix.Winsize) {
	c.control(func(fd int) { _ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size) })
}

// signal takes a negative id for a process group.
func (c *child) signal(id int, signal syscall.Signal) {
	if !c.hasExited() {
		_ = syscall.Kill(id, signal)
	}
}

// hangUp does what closing a terminal's window does.
func (c *child) hangUp() {
	_ = c.master.Close()
	_ = c.device.Close()
}

// foreground returns the group that has the terminal, and its program's name.
func (c *child) foreground() (group int, name string) {
	info, err := process.Find(c.pid)
	if err != nil || c.hasExited() {
		return c.pid, c.name
	}
	group = cmp.Or(info.Foreground, c.pid)
	if args := process.Args(group); len(args) > 0 && args[0] != "" {
		first, _, _ := strings.Cut(filepath.Base(args[0]), " ")
		return group, strings.TrimPrefix(first, "-")
	}
	// The first program of a pipeline may have ended.
	return group, info.Name
}

type cwdReading struct {
	path string
	at   time.Time
	cost time.Duration
}

// workingDirectory reuses its last reading where a new one is slow: a Mac has to run lsof.
func (c *child) workingDirectory(group int, printed time.Time) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	isSlow := c.cwd.cost > 10*time.Millisecond
	if c.hasExited() || isSlow && (printed.Before(c.cwd.at) || time.Since(c.cwd.at) < 10*c.cwd.cost) {
		return c.cwd.path
	}
	began := time.Now()
	path := process.Cwd(group)
	if path == "" && group != c.pid {
		path = process.Cwd(c.pid)
	}
	c.cwd = cwdReading{path: path, at: began, cost: time.Since(began)}
	return path
}
