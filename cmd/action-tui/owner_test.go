//go:build linux || darwin

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/ops"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestStateAndSocketsAreTheOwnersAlone(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t, "ACTION_BROWSER="+testrig.Chromium(t))
	cli, state := testrig.CLI{T: t, Env: server.Env}, filepath.Join(server.Dir, "action", "state")
	// The person made the folders, for all to read.
	for _, folder := range []string{server.Dir, filepath.Dir(state), state} {
		_, _ = os.Mkdir(folder, 0o755), os.Chmod(folder, 0o755)
	}
	program := "umask 0; exec " + testrig.Quote(testrig.Binary(t))
	pane := server.Pane(program + " shell -- cat")
	server.Pane(program)
	cli.OK(nil, "session", "start")
	cli.OK(nil, "snapshot", "-s", "tmux:"+pane)
	t.Cleanup(func() { cli.Run("browser", "close") })
	cli.OK(nil, "browser", "open", "about:blank", "--headless", "--timeout=2m")
	cli.Run("browser", "attach", "--browser=chromium", "--data-dir", server.Dir, "--timeout=1s")
	var offered struct{ Pack struct{ Hash string } }
	example := filepath.Join(testrig.Root(), "examples", "packs", "reviews")
	cli.OK(&offered, "pack", "import", example, "--dry-run")
	cli.OK(nil, "pack", "import", example, "--accept", offered.Pack.Hash)
	var listening []string
	testrig.Until(t, "the sockets of a shell, a cockpit and a browser", func() bool {
		listening, _ = filepath.Glob(filepath.Join(state, "run", "*.sock"))
		return len(listening) == 3
	})

	_ = filepath.WalkDir(state, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if err == nil && entry.Type() != fs.ModeSymlink && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		// What a profile or a pack holds is closed by its folder.
		if entry.IsDir() && (filepath.Base(filepath.Dir(path)) == "chrome" || entry.Name() == "packs") {
			return fs.SkipDir
		}
		return nil
	})

	t.Run("another user", func(t *testing.T) {
		copied := testrig.Write(t, filepath.Join(server.Dir, "action-tui"), testrig.Contents(testrig.Binary(t)))
		_ = os.Chmod(copied, 0o755)
		command := testrig.AsStranger(t, exec.Command(copied, "session", "list"))
		command.Env = server.Env
		if output, _ := command.CombinedOutput(); !strings.Contains(string(output), "belongs to another user") {
			t.Errorf("another user's command printed %q", output)
		}
		knock := func(want string) {
			for _, socket := range listening {
				if got := testrig.Knock(t, socket); got != want {
					t.Errorf("at %s another user was %s, want %s", socket, got, want)
				}
			}
		}
		knock("denied")
		// Each listener holds by itself, should the modes be opened.
		for _, path := range append(listening, state, filepath.Join(state, "run")) {
			_ = os.Chmod(path, 0o777)
			defer func() { _ = os.Chmod(path, 0o700) }()
		}
		knock("hung up")
	})
}

func TestAnotherUsersFoldersAreRefused(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a folder to a second user")
	}
	server, cli := start(t)
	state := filepath.Join(server.Dir, "action", "state")
	_, _ = os.MkdirAll(filepath.Join(state, "run"), 0o700), os.Chown(filepath.Join(state, "run"), testrig.StrangerID, testrig.StrangerID)
	cli.Refused(surface.PermDenied, "browser", "open", "about:blank", "--headless")
	_, _, _ = os.RemoveAll(state), os.Mkdir(state, 0o777), os.Chown(state, testrig.StrangerID, testrig.StrangerID)
	for _, line := range []string{"session start", "snapshot -s tmux:%0", "pack list", "doctor", "browser detach", "mcp"} {
		cli.Refused(surface.PermDenied, strings.Fields(line)...)
	}
	if written, _ := os.ReadDir(state); len(written) > 0 {
		t.Errorf("it wrote %v there", written)
	}
}

func TestWhatRunsUnconfiguredAlsoAnswersWithNoHome(t *testing.T) {
	for _, op := range ops.Operations() {
		if op.RunsUnconfigured {
			// JSON fails the test on anything but one envelope.
			_ = testrig.CLI{T: t, Env: []string{"LANG=C"}}.JSON(nil, strings.Fields(op.Name)...)
		}
	}
}
