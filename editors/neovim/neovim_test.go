package neovim_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// awkward is a name that an Ex command or a shell would misread.
const awkward = "a b|%#'é.txt"

type rig struct {
	testrig.CLI
	tmux   *testrig.Tmux
	t      *testing.T
	pane   string
	editor surface.Surface
}

func start(t *testing.T, program string, env ...string) *rig {
	server := testrig.StartTmux(t, env...)
	r := &rig{CLI: testrig.CLI{T: t, Env: server.Env}, tmux: server, t: t}
	r.write("first.txt", "one\n")
	r.write(awkward, "alpha\nβeta gamma\ndelta\n")
	r.pane = server.Pane("cd " + server.Dir + "; exec " + program + " --clean --cmd 'set nohidden' first.txt")
	testrig.Until(t, "Neovim in the list", func() bool {
		editors := r.editors()
		if len(editors) == 1 {
			r.editor = editors[0]
		}
		return r.editor.Title == "first.txt - Neovim"
	})
	return r
}

func (r *rig) path(name string) string { return filepath.Join(r.tmux.Dir, name) }

func (r *rig) write(name, text string) {
	if err := os.WriteFile(r.path(name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) editors() (editors []surface.Surface) {
	var listing struct{ Surfaces []surface.Surface }
	r.OK(&listing, "surfaces")
	for _, s := range listing.Surfaces {
		if s.Kind == surface.KindEditor {
			editors = append(editors, s)
		}
	}
	return editors
}

func (r *rig) keys(keys ...string) {
	r.tmux.Run(append([]string{"send-keys", "-t", r.pane}, keys...)...)
}

type semantic struct {
	Workspace, Mode string
	ActiveFile      string `json:"active_file"`
	Selection       struct{ Text string }
}

func (r *rig) semantic() semantic {
	var snapshot struct{ Semantic semantic }
	r.OK(&snapshot, "snapshot", "-s", r.editor.ID)
	return snapshot.Semantic
}

func (r *rig) inMode(mode string) {
	r.t.Helper()
	testrig.UntilEqual(r.t, mode, func() string { return r.semantic().Mode })
}

func TestNeovim(t *testing.T) {
	for name, begin := range map[string]func(*testing.T) *rig{
		"system": func(t *testing.T) *rig { return start(t, testrig.Tool(t, "nvim")) },
		"0.12":   func(t *testing.T) *rig { return start(t, testrig.Installed(t, "nvim-0.12.2/bin/nvim")) },
		"0.12 without a runtime folder, as on a Mac": func(t *testing.T) *rig {
			return start(t, "env -u XDG_RUNTIME_DIR "+testrig.Installed(t, "nvim-0.12.2/bin/nvim"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := begin(t)
			if r.editor.Pane != "tmux:"+r.pane || r.semantic().Workspace != r.tmux.Dir {
				t.Errorf("got %+v, want the pane %s and its folder", r.editor, r.pane)
			}
			for _, step := range []func(*rig){opensWithoutLosingChanges, showsDiagnostics, minds, survivesAPendingKey, survivesAFreeze, quits} {
				step(r)
			}
		})
	}
}

func opensWithoutLosingChanges(r *rig) {
	r.keys("A", " more", "Escape")
	r.tmux.Shows(r.pane, "one more")
	r.inMode("n")
	r.OK(nil, "editor", "open", r.path(awkward)+":2:6")
	r.keys("v", "e")
	testrig.UntilEqual(r.t, "gamma", func() string { return r.semantic().Selection.Text })
	r.keys("d")
	r.inMode("n")
	r.OK(nil, "editor", "command", "wall")
	if first, second := testrig.Contents(r.path("first.txt")), testrig.Contents(r.path(awkward)); first != "one more\n" || second != "alpha\nβeta \ndelta\n" {
		r.t.Errorf("the files hold %q and %q", first, second)
	}
	if exit := r.Run("editor", "open", r.path("first.txt")+":99"); !strings.Contains(exit.Stdout+exit.Stderr, "not on line 99") {
		r.t.Errorf("a line past the end gave %+v", exit)
	}
	r.Refused(surface.InvalidArgs, "editor", "open", r.path("absent.txt"))
	if failure := r.JSON(nil, "editor", "command", "NoSuchCommand"); failure == nil || !strings.Contains(failure.Message, "E492") {
		r.t.Errorf("an unknown command gave %v", failure)
	}
}

func showsDiagnostics(r *rig) {
	r.OK(nil, "editor", "command", `lua vim.diagnostic.set(vim.api.nvim_create_namespace("t"), 2, {{lnum=1, col=2, message="no such letter"}})`)
	want := r.path(awkward) + ":2:2: error: no such letter\n" + r.path("first.txt") + ": unanalysed: nothing is known to have analysed this file\n"
	if got := r.Run("extract", "diagnostics", "-s", r.editor.ID).Stdout; got != want {
		r.t.Errorf("got %q, want %q", got, want)
	}
	r.OK(nil, "click", "path:*2:2", "-s", r.editor.ID)
	r.keys("x")
	r.tmux.Shows(r.pane, "βta")
	r.OK(nil, "click", "tab:first.txt", "-s", r.editor.ID)
	r.tmux.Shows(r.pane, "one more")
}

func minds(r *rig) {
	r.keys("A")
	r.inMode("i")
	r.Refused(surface.PolicyDenied, "editor", "open", r.path(awkward))
	r.keys("!", "Escape")
	r.tmux.Shows(r.pane, "one more!")
	r.inMode("n")
}

func survivesAPendingKey(r *rig) {
	r.keys("f")
	testrig.Until(r.t, "the pending key", func() bool { return strings.Contains(r.Run("surfaces").Stdout, "key pending") })
	r.Refused(surface.NotActionable, "editor", "open", r.path(awkward), "--timeout=1s", "-s", r.editor.ID)
	r.keys("Escape")
	r.inMode("n")
	if active := r.semantic().ActiveFile; active != r.path("first.txt") {
		r.t.Errorf("the refused open happened late: %s", active)
	}
}

func survivesAFreeze(r *rig) {
	r.keys(":lua os.execute('touch frozen; while [ -e frozen ]; do sleep 0.05; done')", "Enter")
	testrig.Until(r.t, "the freeze", func() bool { return syscall.Access(r.path("frozen"), 0) == nil })
	if editors := r.editors(); len(editors) != 1 || editors[0].Problem == "" {
		r.t.Errorf("a frozen Neovim is listed as %+v", editors)
	}
	r.Refused(surface.AppUnresponsive, "editor", "command", "quit!", "--timeout=200ms", "-s", r.editor.ID)
	_ = os.Remove(r.path("frozen"))
	r.keys("Escape")
	r.inMode("n")
}

func quits(r *rig) {
	r.OK(nil, "editor", "command", "qall!")
	testrig.UntilEqual(r.t, 0, func() int { return len(r.editors()) })
	r.Refused(surface.SurfaceNotFound, "editor", "open", r.path("first.txt"))
}

func TestWhatACommandPrintsStaysOutOfTheTrace(t *testing.T) {
	r := start(t, testrig.Tool(t, "nvim"), "DEPLOY_KEY=made-up-secret")
	exit := r.Run("editor", "command", "echo $DEPLOY_KEY", "--trace", r.path("trace"))
	if trace := testrig.Contents(r.path("trace")); !strings.Contains(exit.Stdout, "made-up-secret") || !strings.Contains(trace, "it printed") || strings.Contains(trace, "made-up") {
		t.Errorf("got %+v, and the trace %s", exit, trace)
	}
}
