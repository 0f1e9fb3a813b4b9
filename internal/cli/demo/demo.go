// Package demo shows the cockpit beside sample panes, on a tmux server of its own.
// Without tmux, the panes are built-in shells.
package demo

import (
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/action-tui/action/surface"
)

var (
	//go:embed panes.sh
	panes []byte
	//go:embed tmux.conf
	settings []byte
)

const cockpitWidth = 46

// Cockpit starts each pane's program as a built-in shell, and shows them until it is quit.
type Cockpit func(ctx context.Context, panes [][]string) error

// Run holds the terminal until the cockpit quits, and leaves nothing behind.
func Run(ctx context.Context, withoutTmux Cockpit) error {
	cols, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || !term.IsTerminal(int(os.Stdin.Fd())) {
		return surface.Errorf(surface.InvalidArgs, "the demo needs a terminal")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// A socket's path must be short, which $TMPDIR on a Mac is not.
	dir, err := os.MkdirTemp("/tmp", "action-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for name, content := range map[string][]byte{"panes.sh": panes, "tmux.conf": settings} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	if _, err := exec.LookPath("tmux"); err != nil {
		script := filepath.Join(dir, "panes.sh")
		return withoutTmux(ctx, [][]string{{"sh", script, "deploy"}, {"sh", script, "tests"}, {"sh", script, "server"}})
	}
	defer func() { _ = tmux(context.WithoutCancel(ctx), dir, "kill-server").Run() }()
	if output, err := tmux(ctx, dir, layout(self, max(cols, 80), max(rows, 16))...).CombinedOutput(); err != nil {
		return surface.Errorf(surface.ActionFailed, "tmux could not start the demo: %s", strings.TrimSpace(string(output)))
	}
	attach := tmux(ctx, dir, "attach")
	var complaint strings.Builder
	attach.Stdin = os.Stdin
	attach.Stdout = os.Stdout
	attach.Stderr = &complaint
	// tmux restores the terminal after SIGTERM, which it could not after the default SIGKILL.
	attach.Cancel = func() error { return attach.Process.Signal(syscall.SIGTERM) }
	attach.WaitDelay = time.Second
	if err := attach.Run(); err != nil && complaint.Len() > 0 {
		return surface.Errorf(surface.ActionFailed, "tmux could not show the demo: %s", strings.TrimSpace(complaint.String()))
	}
	return nil
}

// layout gives each program as separate words, which tmux runs without a shell.
func layout(self string, cols, rows int) []string {
	return slices.Concat(
		[]string{"new-session", "-d", "-s", "demo", "-n", "demo", "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows), "sh", "panes.sh", "deploy", ";"},
		[]string{"split-window", "-h", "-l", strconv.Itoa(min(cockpitWidth, max(cols, 80)/2)), "sh", "panes.sh", "cockpit", self, ";"},
		[]string{"split-window", "-d", "-v", "-l", "66%", "-t", "%0", "sh", "panes.sh", "tests", ";"},
		[]string{"split-window", "-d", "-v", "-l", "40%", "-t", "%2", "sh", "panes.sh", "server"},
	)
}

func tmux(ctx context.Context, dir string, args ...string) *exec.Cmd {
	socket := filepath.Join(dir, "tmux")
	command := exec.CommandContext(ctx, "tmux", append([]string{"-u", "-S", socket, "-f", filepath.Join(dir, "tmux.conf")}, args...)...)
	command.Dir = dir
	command.Env = append(os.Environ(), "TMUX=", "ACTION_TMUX_SOCKET="+socket)
	return command
}
