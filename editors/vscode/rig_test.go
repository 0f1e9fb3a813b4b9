package vscode_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/editors/internal/workbench"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// startTimeout is for a workbench that starts on a loaded machine.
const startTimeout = 4 * time.Minute

// rig is real code-server, shown in headless Chromium. The page stands for the person's keyboard and eyes.
type rig struct {
	testrig.CLI
	t            *testing.T
	tmux         *testrig.Tmux
	workspace    string
	editor, page string
}

func write(t *testing.T, path, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func startWorkbench(t *testing.T) *rig {
	root := testrig.Installed(t, "code-server-4.114.0")
	server := testrig.StartTmux(t, append(testrig.GoCaches(t), "ACTION_BROWSER="+testrig.Chromium(t), "EXTENSIONS_GALLERY={}")...)
	r := &rig{CLI: testrig.CLI{T: t, Env: server.Env}, t: t, tmux: server, workspace: filepath.Join(server.Dir, "shop")}
	program, log := filepath.Join(server.Dir, "bin", "code-server"), filepath.Join(server.Dir, "server.log")
	write(t, program, "#!/bin/sh\nexec "+testrig.Quote(root+"/bin/node")+" "+testrig.Quote(root+"/share/code-server/out/node/entry.js")+
		` --disable-telemetry --disable-update-check --user-data-dir "$HOME/data" --extensions-dir "$HOME/extensions" "$@"`+"\n")
	write(t, filepath.Join(server.Dir, "data/User/settings.json"), testrig.Contents("testdata/settings.json"))
	write(t, r.path("go.mod"), "module shop\n")
	manualSteps(t)[0].Run(append(slices.Clone(r.Env), "PATH="+filepath.Dir(program)), r.workspace)

	command := exec.Command(program, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy", "--disable-workspace-trust")
	output, _ := os.Create(log)
	command.Env, command.Stdout, command.Stderr, command.SysProcAttr = r.Env, output, output, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.Run("browser", "close")
		_, _, _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL), command.Wait(), output.Close()
	})
	var address string
	r.slowly("the server's address", func() bool {
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(testrig.Contents(log))
		return address != ""
	})
	var opened struct{ Surface surface.Surface }
	r.OK(&opened, "browser", "open", address+"?folder="+r.workspace, "--headless", "--timeout", startTimeout.String())
	r.page = opened.Surface.ID
	r.slowly("the editor in the list", func() bool {
		var listing struct{ Surfaces []surface.Surface }
		r.OK(&listing, "surfaces")
		for _, s := range listing.Surfaces {
			if s.Adapter == "vscode" && s.Cwd == r.workspace {
				r.editor = s.ID
			}
		}
		return r.editor != ""
	})
	return r
}

func (r *rig) slowly(what string, condition func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(startTimeout); !condition(); time.Sleep(300 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("never saw %s", what)
		}
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.workspace, name) }

// in aims a command at the editor, with time to spare.
func (r *rig) in(args ...string) []string {
	return append([]string{"-s", r.editor, "--timeout=60s"}, args...)
}

func (r *rig) open(name, text, place string) {
	r.t.Helper()
	write(r.t, r.path(name), text)
	r.OK(nil, r.in("editor", "open", r.path(name)+place)...)
}

// press is the person at the keyboard.
func (r *rig) press(keys ...string) {
	r.t.Helper()
	r.OK(nil, append([]string{"-s", r.page, "--timeout=60s", "press"}, keys...)...)
}

// saved saves the active file, and waits for it to hold the text.
func (r *rig) saved(name, want string) {
	r.t.Helper()
	r.OK(nil, r.in("editor", "command", "workbench.action.files.save", "--allow=focus")...)
	testrig.UntilEqual(r.t, want, func() string { return testrig.Contents(r.path(name)) })
}

// semantic keeps out of the default session, whose selectors a snapshot would bind.
func (r *rig) semantic() workbench.State {
	var snapshot struct{ Semantic workbench.State }
	r.OK(&snapshot, r.in("snapshot", "--session=onlooker")...)
	return snapshot.Semantic
}
