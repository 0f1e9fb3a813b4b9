package ax_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

var macViews = []string{"ListView", "IconView", "ColumnView"}

func TestMacPanelsTakeThePathNamed(t *testing.T) {
	for _, view := range macViews {
		for _, c := range []struct {
			kind, path, want string
			keys             int
		}{
			{"open-panel", "a b.txt", "a b.txt", 0},
			{"open-panel", "~/docs/.hidden.txt", ".hidden.txt", 1},
			{"open-panel", "link/../docs/sub/deep.txt", "sub/deep.txt", 1},
			{"open-panel", "sub/", "sub", 1},
			{"save-panel", "./né w.txt", "né w.txt", 0},
			{"save-panel", "../empty/first.txt", "../empty/first.txt", 1},
			{"save-panel", "../other/far.txt", "../other/far.txt", 1},
		} {
			t.Run(view+" "+c.want, func(t *testing.T) {
				p := &panel{kind: c.kind, view: view}
				r := p.open(t)
				t.Setenv("HOME", r.Dir)
				t.Chdir(r.doc(""))
				if err := os.Symlink("../other", "link"); err != nil {
					t.Fatal(err)
				}
				r.verifies(overwrite(c.path))
				chosen, keys := p.outcome()
				want, _ := filepath.EvalSymlinks(r.doc(c.want))
				if got, _ := filepath.EvalSymlinks(chosen); got != want || want == "" || keys != c.keys {
					t.Errorf("the app got %q after %d keys", chosen, keys)
				}
			})
		}
	}
}

func TestMacOpenPanelRefusesTheRest(t *testing.T) {
	t.Parallel()
	p := &panel{kind: "open-panel", view: "IconView"}
	r := p.open(t)
	for _, path := range []string{"", r.doc("a b"), r.doc("a b.txt") + "/", r.doc("a\nb"), r.doc("a b.txt/x"), r.doc("é ☃.md"), r.doc("sub/deep.md")} {
		r.declinesChoice(surface.InvalidArgs, choose(path))
	}
	rehearsal := choose(r.doc("a b.txt"))
	rehearsal.DryRun = true
	r.delivers(rehearsal)
	// Posted keys are ignored, and real ones were not allowed.
	p.desktop.Do(func() { p.deaf = true })
	r.declinesChoice(surface.PolicyDenied, choose(r.doc("a b.txt")))
	if chosen, _ := p.outcome(); chosen != "" {
		t.Fatalf("the app got %q", chosen)
	}
}

func TestMacOpenPanelIsNotAcceptedWithoutItsFile(t *testing.T) {
	t.Parallel()
	p := &panel{kind: "open-panel", view: "ListView"}
	r := p.open(t)
	request := choose(r.doc("é ☃.md"))
	request.Scope = r.scope
	_, err := r.engine.Act(t.Context(), request)
	if chosen, _ := p.outcome(); err == nil || surface.AsError(err).Delivery != surface.NotDelivered || chosen != "" {
		t.Fatalf("got %v, and the app took %q", err, chosen)
	}
}

func TestMacSavePanelReplacesOnlyTheFileNamed(t *testing.T) {
	t.Parallel()
	p := &panel{kind: "save-panel", view: "ListView", adds: ".bak"}
	r := p.open(t)
	r.declinesChoice(surface.PolicyDenied, choose(r.doc("a b.txt")))
	request := overwrite(r.doc("a b.txt"))
	request.Scope = r.scope
	_, err := r.engine.Act(t.Context(), request)
	if chosen, _ := p.outcome(); surface.CodeOf(err) != surface.DialogOpen || chosen != "" {
		t.Fatalf("got %v, and the app took %q", err, chosen)
	}
	if s := r.listed(withCondition("alert")); s.Status != surface.StatusWaiting || !strings.Contains(s.Question, "a b.txt.bak") {
		t.Fatalf("the sheet is listed as %+v", s)
	}
}

func TestFinderShowsAndSelects(t *testing.T) {
	for _, view := range macViews {
		t.Run(view, func(t *testing.T) {
			p := &panel{kind: "FinderWindow", view: view}
			r := p.open(t)
			r.verifies(choose(r.doc("sub")))
			r.verifies(choose(r.doc("sub/deep.md")))
			fields := r.observe(surface.ObserveOptions{}).Semantic.Fields
			got := fmt.Sprint(fields["mode"], " ", fields["folder"], fields["items"], fields["selection"])
			p.desktop.Do(func() {
				if got != "browse "+r.doc("sub")+"[deep.md deep.txt] [deep.md]" || p.selected != r.doc("sub/deep.md") || p.chosen != "" {
					t.Errorf("Finder shows %s, selected %q and opened %q", got, p.selected, p.chosen)
				}
			})
		})
	}
}

func TestMacPromptsCanOnlyBeDeclined(t *testing.T) {
	for _, bundle := range []string{"SecurityAgent", "UserNotificationCenter", "coreservices.uiagent", "accessibility.universalAccessAuthWarn"} {
		t.Run(bundle, func(t *testing.T) {
			p := &panel{}
			r := p.launch(t, "com.apple."+bundle, func(*rig) {
				parts := []*mactest.Node{mactest.Text("“Terminal” would like to access your photos."), p.desktop.Field("AXTextField", "user", nil)}
				for _, title := range []string{"Allow", "Cancel", "Don’t Allow"} {
					parts = append(parts, p.button(title, "", func() { p.chosen += title }))
				}
				p.window = mactest.Window("", panelRect, parts...).With(mactest.Attrs{"AXSubrole": "AXSystemDialog"})
				p.window.Layer = 1000
			})
			listed := r.engine.Surfaces(t.Context()).Surfaces
			if !slices.ContainsFunc(listed, func(s surface.Surface) bool {
				return s.Adapter == "dialogs" && s.Status == surface.StatusWaiting && strings.Contains(s.Question, "photos")
			}) {
				t.Fatalf("listed as %+v", listed)
			}
			r.means("buttons", "[Allow Cancel Don’t Allow]")
			bare := engine.New(engine.Options{Adapters: []surface.Adapter{r.adapter}, StateDir: t.TempDir()})
			for _, r.engine = range []*engine.Engine{r.engine, bare} {
				for _, request := range slices.Concat(approvals("Allow"), []engine.Request{choose("x")}) {
					r.refuses(surface.PolicyDenied, request)
				}
			}
			r.delivers(do(surface.Click, "Don’t Allow"))
			if chosen, keys := p.outcome(); chosen != "Don’t Allow" || keys != 0 {
				t.Fatalf("the prompt got %q, and %d keys", chosen, keys)
			}
		})
	}
}
