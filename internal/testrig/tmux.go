package testrig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Tmux is a private tmux server with one session, "work", of 160 by 48 cells.
type Tmux struct {
	Program string
	Socket  string
	// Dir is the home folder of everything on the server.
	Dir string
	// Env points action-tui at this server and at a private ACTION_HOME.
	Env []string

	t     testing.TB
	sinks int
}

// StartTmux starts the tmux on PATH. Entries of env are added to Env.
func StartTmux(t testing.TB, env ...string) *Tmux {
	t.Helper()
	return startTmux(t, Tool(t, "tmux"), env)
}

// EachTmux runs a test in parallel on the system's tmux and on the newer one
// that `make test` installs.
func EachTmux(t *testing.T, test func(t *testing.T, server *Tmux)) {
	t.Helper()
	t.Parallel()
	t.Run("system", func(t *testing.T) {
		t.Parallel()
		test(t, StartTmux(t))
	})
	t.Run("3.6a", func(t *testing.T) {
		t.Parallel()
		test(t, startTmux(t, Installed(t, "tmux-3.6a/bin/tmux"), nil))
	})
}

func startTmux(t testing.TB, program string, env []string) *Tmux {
	dir := Dir(t)
	server := &Tmux{Program: program, Socket: filepath.Join(dir, "tmux"), Dir: dir, t: t}
	server.Env = slices.Concat([]string{
		"PATH=" + filepath.Dir(program) + ":" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "SHELL=/bin/bash",
		"TERM=xterm-256color", "TMUX_TMPDIR=" + dir, "XDG_RUNTIME_DIR=" + dir,
		"ACTION_HOME=" + filepath.Join(dir, "action"), "ACTION_TMUX_SOCKET=" + server.Socket,
	}, ShellEnv(), env)
	server.Start()
	t.Cleanup(server.Kill)
	return server
}

// Start starts the server again after Kill.
func (s *Tmux) Start() {
	s.t.Helper()
	s.Run("new-session", "-d", "-s", "work", "-x", "160", "-y", "48", "cat")
}

// Kill ends the server and waits until it no longer listens.
func (s *Tmux) Kill() {
	output, err := s.Command("display", "-p", "#{pid}").Output()
	pid, _ := strconv.Atoi(strings.TrimSpace(string(output)))
	if err != nil || pid <= 0 {
		return
	}
	_ = syscall.Kill(pid, syscall.SIGTERM)
	poll(func() bool {
		output, _ := s.Command("has-session").CombinedOutput()
		return strings.Contains(string(output), "no server") || strings.Contains(string(output), "error connecting")
	})
}

// Command prepares a tmux command on this server.
func (s *Tmux) Command(args ...string) *exec.Cmd {
	command := exec.Command(s.Program, append([]string{"-u", "-S", s.Socket, "-f", "/dev/null"}, args...)...)
	command.Env = s.Env
	command.Dir = s.Dir
	return command
}

// Run runs a tmux command and returns its output without the last newlines.
func (s *Tmux) Run(args ...string) string {
	s.t.Helper()
	output, err := s.Command(args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("tmux %q: %v: %s", args, err, output)
	}
	return strings.TrimRight(string(output), "\n")
}

// Format expands a tmux format for a pane.
func (s *Tmux) Format(pane, format string) string {
	s.t.Helper()
	return s.Run("display", "-p", "-t", pane, format)
}

// Pane runs a shell line in a new pane and returns its id. The pane is a new
// window, unless how gives another command such as "split-window", "-h".
func (s *Tmux) Pane(line string, how ...string) string {
	s.t.Helper()
	if len(how) == 0 {
		how = []string{"new-window"}
	}
	return s.Run(append(how, "-d", "-P", "-F", "#{pane_id}", line)...)
}

// Screen returns what a pane shows.
func (s *Tmux) Screen(pane string) string {
	s.t.Helper()
	return s.Run("capture-pane", "-p", "-t", pane)
}

// Shows waits until the text is on a pane's screen.
func (s *Tmux) Shows(pane, text string) {
	s.t.Helper()
	if !poll(func() bool { return strings.Contains(s.Screen(pane), text) }) {
		s.t.Fatalf("never saw %q on this screen:\n%s", text, s.Screen(pane))
	}
}

// Showing returns a new pane that has printed the text.
func (s *Tmux) Showing(text string, how ...string) string {
	s.t.Helper()
	pane := s.Pane("printf '%s\\n\\033]2;printed\\033\\\\' "+Quote(text)+"; exec cat", how...)
	UntilEqual(s.t, "printed", func() string { return s.Format(pane, "#{pane_title}") })
	return pane
}

// Sink returns a new pane that writes every byte it receives to the returned
// file. Setup is a shell line that runs first, such as "stty raw -echo".
func (s *Tmux) Sink(setup string, how ...string) (pane, file string) {
	s.t.Helper()
	s.sinks++
	file = filepath.Join(s.Dir, fmt.Sprint("sink", s.sinks))
	pane = s.Pane(setup+"; exec 3>"+file+"; printf '\\033]2;sink\\033\\\\'; exec cat >&3", how...)
	UntilEqual(s.t, "sink cat", func() string { return s.Format(pane, "#{pane_title} #{pane_current_command}") })
	return pane, file
}

// Shell returns a new pane in which bash waits at the prompt "$ ".
func (s *Tmux) Shell(how ...string) string {
	s.t.Helper()
	pane := s.Pane("PS1='$ ' exec bash --norc", how...)
	s.Shows(pane, "$")
	return pane
}

// Quote makes text one word of a shell line.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
