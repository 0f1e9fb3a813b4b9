// Package watcher keeps one watcher process for each tmux server, for as long as that server runs.
package watcher

import (
	"bufio"
	"context"
	"fmt"
	"hash/fnv"
	"net"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	stopRequest = "stop\n"
	// runningMark is in the lock file from a watcher's start until it ends of its own accord.
	runningMark = "running\n"
	// handOverTime is how long the last watcher gets to end.
	handOverTime = 10 * time.Second
	checkPoll    = time.Second
)

// Process is the watcher of one tmux server.
type Process struct {
	Sockets sockets.Folder
	// Program is action-tui, and Settings its settings file. The watcher starts again when either changes.
	Program, Settings string
	// TmuxSocket and TmuxPID are the server's.
	TmuxSocket string
	TmuxPID    int
}

// Name is that of the watcher's socket.
func (p Process) Name() string {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(p.TmuxSocket))
	return fmt.Sprintf("%s%x", supervise.WatcherPrefix, hash.Sum32())
}

// Start starts a watcher, which takes the place of any that runs.
func (p Process) Start() error {
	command := exec.Command(p.Program, "tmux-watch", "--tmux-socket", p.TmuxSocket)
	// It is in no pane, and must not keep a folder in use.
	command.Env = append(os.Environ(), "TMUX_PANE=")
	command.Dir = "/"
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return surface.Errorf(surface.ActionFailed, "the keys are bound, but the watcher could not be started: %v", err)
	}
	return command.Process.Release()
}

// Revive starts a watcher if the last one was killed, or crashed.
func (p Process) Revive() error {
	if !p.takeMarkOfDead() {
		return nil
	}
	return p.Start()
}

// TurnOff ends the watcher for good. It reports one that had been killed, and so has left its counts behind.
func (p Process) TurnOff(ctx context.Context) (wasKilled bool) {
	p.stop(ctx)
	return p.takeMarkOfDead()
}

// stop asks the watcher to end, if there is one.
func (p Process) stop(ctx context.Context) {
	conn, err := p.Sockets.Dial(ctx, p.Name())
	if err != nil {
		return
	}
	defer conn.Close()
	_, _ = conn.Write([]byte(stopRequest))
}

// takeMarkOfDead reports a runningMark whose watcher has gone, and removes it.
func (p Process) takeMarkOfDead() bool {
	lock, err := p.lock()
	if err != nil {
		return false
	}
	if mark, _ := os.ReadFile(lock.Path()); string(mark) != runningMark {
		return false
	}
	defer lock.Close()
	isFree, _ := lock.TryLock()
	return isFree && os.Truncate(lock.Path(), 0) == nil
}

func (p Process) lock() (*flock.Flock, error) {
	path, err := p.Sockets.Path(p.Name())
	return flock.New(path + ".lock"), err
}

// Serve makes this process the watcher. The context of watch ends with the server, or when another watcher takes over.
func (p Process) Serve(ctx context.Context, watch func(context.Context)) error {
	lock, err := p.takeOver(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	// A full disk must not stop the alerts.
	_ = os.WriteFile(lock.Path(), []byte(runningMark), 0o600)
	listener, err := p.Sockets.Listen(p.Name())
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go awaitStop(listener, stop)
	go p.awaitEnd(ctx, stop)
	watch(ctx)
	// Not deferred, so that a panic leaves the mark.
	return os.Truncate(lock.Path(), 0)
}

func (p Process) takeOver(ctx context.Context) (*flock.Flock, error) {
	lock, err := p.lock()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, handOverTime)
	defer cancel()
	for {
		isLocked, err := lock.TryLock()
		if isLocked || err != nil {
			return lock, err
		}
		p.stop(ctx)
		if !wait.Sleep(ctx, 20*time.Millisecond) {
			return nil, surface.Errorf(surface.AppUnresponsive, "this tmux server has a watcher that does not end")
		}
	}
}

func awaitStop(listener net.Listener, stop func()) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		_ = conn.SetReadDeadline(time.Now().Add(time.Second))
		request, _ := bufio.NewReader(conn).ReadString('\n')
		_ = conn.Close()
		if request == stopRequest {
			stop()
		}
	}
}

// awaitEnd stops the watcher when the server has ended. After an upgrade or a change of settings, it starts the next one.
func (p Process) awaitEnd(ctx context.Context, stop func()) {
	running := p.version()
	last := running
	for wait.Sleep(ctx, wait.UntilBeat(checkPoll)) {
		if server, err := process.Find(p.TmuxPID); err != nil || server.Ended {
			stop()
			return
		}
		// A file that is still being written is not ready.
		now := p.version()
		if now != running && now == last && p.Start() == nil {
			running = now
		}
		last = now
	}
}

// version changes with the program and with the settings.
func (p Process) version() string {
	var version string
	for _, path := range []string{p.Program, p.Settings} {
		if info, err := os.Stat(path); err == nil {
			version += fmt.Sprintln(info.Sys().(*syscall.Stat_t).Ino, info.Size(), info.ModTime().UnixNano())
		}
	}
	return version
}
