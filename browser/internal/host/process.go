package host

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// Command is the hidden command of action-tui that calls Run.
const Command = "browser-host"

// SigningIn is written to a profile's lock file while the person has the browser to themselves.
const SigningIn = "signing in"

const (
	startTimeout = time.Minute
	lockName     = "action.lock"
)

// Spec tells a new host what to start.
type Spec struct {
	Key, Engine string
	driver.Launch
}

// Spawn starts a host, and returns once one with the spec's key is listening.
func Spawn(ctx context.Context, spec Spec) error {
	text, _ := json.Marshal(spec)
	child := exec.Command(spec.Program, Command)
	// In a session of its own it outlives the command, and Ctrl-C does not reach it.
	child.Dir = "/"
	child.Stdin = bytes.NewReader(text)
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	report, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot start the browser's host: %v", err)
	}
	started := make(chan error, 1)
	go func() {
		answer, err := readReply(bufio.NewReader(report))
		if err != nil {
			started <- surface.Errorf(surface.ActionFailed, "the browser's host ended as it started").Suggest("Run `action-tui doctor`.")
		} else {
			started <- answer.err()
		}
		_ = child.Wait()
	}()
	select {
	case err := <-started:
		return err
	case <-ctx.Done():
		return surface.Errorf(surface.Timeout, "the browser was still starting when the time ran out").Suggest("Try again, or allow more with --timeout.")
	}
}

// Run is the host process. It reads an Order, reports once, and serves until the browser has ended.
func Run(ctx context.Context, in io.Reader, report io.WriteCloser, engineNamed func(string) (driver.Engine, error)) {
	ready := func(err error) {
		_ = json.NewEncoder(report).Encode(replyOfError(err))
		_ = report.Close()
	}
	var spec Spec
	if err := json.NewDecoder(in).Decode(&spec); err != nil {
		ready(surface.Errorf(surface.InvalidArgs, "%s is started by `action-tui browser open`", Command))
		return
	}
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	lock, err := lockOrJoin(starting, spec)
	if lock == nil {
		ready(err)
		return
	}
	defer func() { _ = lock.Close() }()
	server, err := start(starting, spec, engineNamed)
	ready(err)
	if err == nil {
		server.Serve(ctx)
	}
}

func start(ctx context.Context, spec Spec, engineNamed func(string) (driver.Engine, error)) (*Server, error) {
	engine, err := engineNamed(spec.Engine)
	if err != nil {
		return nil, err
	}
	// Putting the script together would otherwise hold up the first look.
	go page.Script()
	browser, err := engine.Start(ctx, spec.Launch)
	if err != nil {
		return nil, err
	}
	server := &Server{Key: spec.Key, Browser: browser}
	if err := server.Listen(sockets.Folder(spec.Sockets)); err != nil {
		browser.Quit()
		return nil, err
	}
	return server, nil
}

// lockOrJoin locks the profile, waiting for any host that is starting or ending on it. It returns neither a lock nor an
// error if that other host starts to serve.
func lockOrJoin(ctx context.Context, spec Spec) (*os.File, error) {
	for {
		lock, err := LockProfile(spec.Profile)
		if lock != nil || err != nil {
			return lock, err
		}
		if _, err := At(sockets.Folder(spec.Sockets), spec.Key).Tabs(ctx); err == nil {
			return nil, nil
		}
		if holder, _ := os.ReadFile(filepath.Join(spec.Profile, lockName)); string(holder) == SigningIn {
			return nil, surface.Refusef("profile", "the profile is open for signing in").Suggest("Quit that browser, and try again.")
		}
		if !wait.Sleep(ctx, 25*time.Millisecond) {
			return nil, surface.Errorf(surface.AppUnresponsive, "another browser holds the profile, and does not answer").Suggest("End it, and try again.")
		}
	}
}

// LockProfile makes a profile's folder and locks it until the file is closed. The file is nil if the profile is locked
// already. The lock is a plain file, so that a browser can inherit it.
func LockProfile(folder string) (*os.File, error) {
	err := os.MkdirAll(folder, 0o700)
	var lock *os.File
	if err == nil {
		lock, err = os.OpenFile(filepath.Join(folder, lockName), os.O_CREATE|os.O_RDWR, 0o600)
	}
	if err != nil {
		return nil, surface.Errorf(surface.PermDenied, "cannot use the browser's profile: %v", err).Suggest("Point ACTION_HOME at a folder that you can write to.")
	}
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		_ = lock.Close()
		return nil, nil
	}
	_ = lock.Truncate(0)
	return lock, nil
}
