package terminals

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/creack/pty"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/program"
	"github.com/action-tui/action/terminals/internal/tty"
)

const (
	sampleName = "sample-job"
	// sampleScript waits for a line, answers it, and then works.
	sampleScript = "#!/bin/sh\nread -r line\necho \"$line\"\nsleep 600\nexit\n"
	// sampleWait bounds one check.
	sampleWait = 5 * time.Second
)

// sample is a script of the self-test's own, on a terminal of its own. It holds a socket that listens on the loopback address.
type sample struct {
	job            *exec.Cmd
	keyboard       *os.File
	device, folder string
	port           int
	started        time.Time
}

// SelfTest checks what the kernel says of a pane against a program of which the truth is known. It needs no tmux.
func SelfTest(ctx context.Context) []surface.Finding {
	s := &sample{}
	defer s.end()
	if err := s.start(); err != nil {
		return []surface.Finding{{Name: "panes", Health: surface.Broken, Detail: "the sample program did not start: " + err.Error()}}
	}
	checks := []struct {
		name, passed string
		try          func(context.Context) error
	}{
		{"program names", "a script is known by its own name", s.checkName},
		{"processes", "its folder, terminal, streams and start are known", s.checkFacts},
		{"ports", "the port that it listens on is found", s.checkPort},
		{"prompts", "it is seen to wait for a line", s.checkPrompt},
		{"pane events", "its output and a new terminal are noticed", s.checkEvents},
		{"work", "it is seen to work once it has its line", s.checkWork},
	}
	var findings []surface.Finding
	for _, check := range checks {
		finding := surface.Finding{Name: check.name, Health: surface.Healthy, Detail: check.passed}
		checking, cancel := context.WithTimeout(ctx, sampleWait)
		if err := check.try(checking); err != nil {
			finding.Health = surface.Broken
			finding.Detail = err.Error()
		}
		cancel()
		findings = append(findings, finding)
	}
	return findings
}

func (s *sample) start() error {
	var err error
	s.folder, err = os.MkdirTemp("", "action-self-test-é ")
	if err != nil {
		return err
	}
	script := filepath.Join(s.folder, sampleName)
	if err := os.WriteFile(script, []byte(sampleScript), 0o600); err != nil {
		return err
	}
	socket, err := s.listen()
	if err != nil {
		return err
	}
	defer socket.Close()
	keyboard, device, err := pty.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	s.keyboard = keyboard
	s.device = device.Name()
	go func() { _, _ = io.Copy(io.Discard, keyboard) }()
	s.job = &exec.Cmd{
		Path: "/bin/sh", Args: []string{"sh", script}, Dir: s.folder, Env: []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")},
		Stdin: device, Stdout: device, Stderr: device, ExtraFiles: []*os.File{socket}, SysProcAttr: &syscall.SysProcAttr{Setsid: true, Setctty: true},
	}
	s.started = time.Now()
	return s.job.Start()
}

func (s *sample) listen() (*os.File, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	s.port = listener.Addr().(*net.TCPAddr).Port
	return listener.File()
}

func (s *sample) end() {
	if s.job != nil && s.job.Process != nil {
		_ = syscall.Kill(-s.pid(), syscall.SIGKILL)
		_ = s.job.Wait()
	}
	_ = s.keyboard.Close()
	_ = os.RemoveAll(s.folder)
}

func (s *sample) pid() int { return s.job.Process.Pid }

// becomes polls until a fact is as wanted.
func becomes[T comparable](ctx context.Context, fact string, want T, read func() T) error {
	var got T
	isRight := wait.Until(ctx, 20*time.Millisecond, func() bool {
		got = read()
		return got == want
	})
	if !isRight {
		return fmt.Errorf("%s is %v, and should be %v", fact, got, want)
	}
	return nil
}

func (s *sample) checkName(ctx context.Context) error {
	return becomes(ctx, "the name", sampleName, func() string {
		info, _ := process.Find(s.pid())
		return program.InFront(info.Foreground).Name
	})
}

// checkFacts names only what is wrong, as a path does not belong in a report to share.
func (s *sample) checkFacts(ctx context.Context) error {
	// Linux counts from a time of boot that is known only to the second.
	const slack = 5 * time.Second
	folder, _ := filepath.EvalSymlinks(s.folder)
	return becomes(ctx, "the list of wrong facts", "[]", func() string {
		info, _ := process.Find(s.pid())
		var wrong []string
		for fact, isRight := range map[string]bool{
			"folder":   process.Cwd(s.pid()) == folder,
			"terminal": process.Device(info) == s.device,
			"streams":  slices.Equal(process.Streams(s.pid()), []string{s.device, s.device, s.device}),
			"start":    process.StartTime(s.pid()).Sub(s.started).Abs() < slack,
			"parent":   slices.Contains(process.Children(os.Getpid()), s.pid()),
		} {
			if !isRight {
				wrong = append(wrong, fact)
			}
		}
		slices.Sort(wrong)
		return fmt.Sprint(wrong)
	})
}

func (s *sample) checkPort(ctx context.Context) error {
	return becomes(ctx, "the list of ports", fmt.Sprint([]int{s.port}), func() string { return fmt.Sprint(process.Ports(process.Family(s.pid()))) })
}

func (s *sample) doing() string {
	return map[process.Activity]string{process.Unknown: "unknown", process.ReadingTerminal: "waiting", process.Busy: "working"}[process.GroupDoing(s.pid())]
}

func (s *sample) checkPrompt(ctx context.Context) error {
	return errors.Join(becomes(ctx, "the status", "waiting", s.doing), becomes(ctx, "the terminal's line mode", true, func() bool {
		state, _ := tty.Read(s.device)
		return state.Canonical
	}))
}

func (s *sample) checkWork(ctx context.Context) error {
	// The check of events may have failed before it sent a line.
	_, _ = s.keyboard.WriteString("go\n")
	return becomes(ctx, "the status", "working", s.doing)
}

func (s *sample) checkEvents(ctx context.Context) error {
	monitor, err := tty.NewMonitor()
	if err != nil {
		return err
	}
	defer monitor.Close()
	if err := errors.Join(monitor.Arm(s.device), monitor.Arm(tty.Folder)); err != nil {
		return err
	}
	if _, err := s.keyboard.WriteString("go\n"); err != nil {
		return err
	}
	keyboard, device, err := pty.Open()
	if err != nil {
		return err
	}
	defer keyboard.Close()
	defer device.Close()
	for missing := []string{s.device, tty.Folder}; len(missing) > 0; {
		select {
		case used := <-monitor.Used():
			missing = slices.DeleteFunc(missing, func(path string) bool { return path == used })
		case <-ctx.Done():
			return fmt.Errorf("no event came for %v", missing)
		}
	}
	return nil
}
