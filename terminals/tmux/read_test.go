package tmux_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestAnyName(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		cwd := filepath.Join(r.Dir, "a|b\tc\nd 日本 %s")
		_ = os.Mkdir(cwd, 0o700)
		pane := r.Run("new-session", "-d", "-P", "-F", "#{pane_id}", "-s", `é $x 'q' \;z`, "-n", "w;1", "-c", cwd, "cat")
		r.Run("select-pane", "-t", pane, "-T", "título | %end")
		r.Run("new-session", "-d", "-t", "work", "-s", "linked")
		testrig.UntilEqual(t, "cat", func() string { return r.Format(pane, "#{pane_current_command}") })
		listed := r.engine.Surfaces(r.context()).Surfaces
		s := listed[slices.IndexFunc(listed, func(s surface.Surface) bool { return s.ID == "tmux:"+pane })]
		resolved, _ := filepath.EvalSymlinks(cwd)
		if len(listed) != 2 || s.Cwd != resolved || s.Title != "título | %end" || s.App != "cat" || s.Place != `é $x 'q' \;z:0` {
			t.Errorf("listed %+v", listed)
		}
		if got := r.observe(`é $x 'q' \;z:w;1`).Surface.ID; got != s.ID {
			t.Errorf("by name: %s", got)
		}
	})
}

func TestOnlyExactTargets(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		editor := r.Pane("cat", "new-window", "-n", "editor.go")
		below := r.Pane("cat", "split-window", "-t", editor)
		r.Pane("cat", "new-window", "-n", "twin")
		r.Pane("cat", "new-window", "-n", "twin")
		for target, want := range map[string]string{
			"work": "%0", "work:": "%0", "$0": "%0", "work:1": editor, "=work:=editor.go": editor, "work:1.1": below, "work:editor.go.1": below,
			"@1": editor, "@1.1": below, "wor": "SURFACE_NOT_FOUND", "work:edit": "SURFACE_NOT_FOUND", "w*": "SURFACE_NOT_FOUND",
			"": "SURFACE_NOT_FOUND", "%0 ; kill-server": "SURFACE_NOT_FOUND", "work:twin": "AMBIGUOUS_TARGET",
		} {
			view, err := r.engine.Open(r.context(), on(target), surface.ObserveOptions{})
			got := string(surface.CodeOf(err))
			if err == nil {
				got = strings.TrimPrefix(view.Surface.ID, "tmux:")
			}
			if got != want {
				t.Errorf("tmux:%s gave %s, want %s", target, got, want)
			}
		}
	})
}

func TestTheScreenMatchesTmuxRowForRow(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		url := "https://example.com/" + strings.Repeat("long/", 70) + "end"
		pane := r.Showing("%end 1 1 1\n\x1b[31m" + strings.Repeat("x", 159) + "日本\x1b[m (see " + url + ").\n\nui/tree.go:41:7: commit 9fceb02d0ae5")
		view := r.observe(pane)
		if got := strings.TrimRight(strings.Join(view.Screen.Lines, "\n"), "\n"); got != r.Screen(pane) || len(view.Screen.Lines) != 48 {
			t.Errorf("%d rows:\n%s\ntmux has:\n%s", len(view.Screen.Lines), got, r.Screen(pane))
		}
		if !strings.HasPrefix(view.Screen.Styled[2], "\x1b[31m日本") {
			t.Errorf("the wrapped row is %q", view.Screen.Styled[2])
		}
		for _, target := range []string{"url:" + url, "path:ui/tree.go:41:7", "hash:9fceb02d0ae5"} {
			if nodes, _ := view.Match(target); len(nodes) != 1 {
				t.Errorf("%d nodes match %s", len(nodes), target)
			}
		}
	})
}

func TestFindSearchesEveryPane(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.Showing("nothing here")
		pane := r.Showing("build 7731 failed")
		found, err := r.engine.Find(r.context(), engine.Scope{}, "7731", 0)
		if err != nil || len(found.Candidates) != 1 || found.Candidates[0].Surface != "tmux:"+pane {
			t.Fatalf("%+v, %v", found, err)
		}
		for _, target := range []string{found.Candidates[0].Ref, found.Candidates[0].Selector} {
			if text, err := r.engine.Read(r.context(), on(pane), target); text != "build 7731 failed" {
				t.Errorf("%s reads %q, %v", target, text, err)
			}
		}
	})
}

func TestAStoppedOrMissingServer(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pid, _ := strconv.Atoi(r.Format("%0", "#{pid}"))
		testrig.Signal(t, pid, syscall.SIGSTOP)
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		defer cancel()
		_, err := r.engine.Act(ctx, engine.Request{Scope: on("%0"), Action: typing("x")})
		testrig.Signal(t, pid, syscall.SIGCONT)
		r.wantRefusal(err, surface.AppUnresponsive, nil)
		r.Kill()
		gaps := r.engine.Surfaces(r.context()).Unavailable
		if len(gaps) != 1 || gaps[0].Reason != "no tmux server is running" || gaps[0].Suggestion == "" {
			t.Errorf("gaps: %+v", gaps)
		}
	})
}

func TestTheDoctorTypesIntoNoneOfTheUsersPanes(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		findings := r.engine.Diagnose(r.context())
		if len(findings) < 2 || findings[0].Health != surface.Healthy || findings[1].Health != surface.Healthy || r.Screen("%0") != "" {
			t.Errorf("%+v; the pane shows %q", findings, r.Screen("%0"))
		}
	})
}
