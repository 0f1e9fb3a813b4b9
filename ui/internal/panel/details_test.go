package panel

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/uitest"
	"github.com/action-tui/action/ui/internal/widget"
)

func showing(t *testing.T, nodes ...*surface.Node) scene.Scene {
	apps := fake.New()
	id := apps.Window("Deploys", nodes...)
	e := uitest.NewEngine(t, apps)
	view, err := e.Observe(t.Context(), id, surface.ObserveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return scene.Scene{
		Env: &scene.Env{Ctx: t.Context(), Engine: e}, Active: scene.Viewer,
		Shown: scene.Shown{Surface: view.Surface, View: view, Selected: view.Tree.Children[0]},
	}
}

func asksForPicture(p *Details, s scene.Scene) bool {
	p.Draw(s, widget.NewFrame(40, 40).Reset(), false)
	return p.Photograph(s) != nil
}

func TestAPictureIsTakenOnlyWhenItIsOfUse(t *testing.T) {
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "")
	p := NewDetails(true)
	if !asksForPicture(p, showing(t, uitest.Button("Ship"))) {
		t.Fatal("a new selection gets no picture")
	}
	p.thumbnail.shot.cancel = nil
	if asksForPicture(p, showing(t, uitest.Button("Ship"), uitest.Button("Later"))) {
		t.Error("an idle cockpit asked for a picture of a target that has not changed")
	}
	if asksForPicture(p, showing(t, fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure))) {
		t.Error("a password field is being photographed")
	}
	t.Setenv("NO_COLOR", "yes")
	if asksForPicture(NewDetails(true), showing(t, uitest.Button("Ship"))) {
		t.Error("there would be a picture under NO_COLOR")
	}
}

func TestDetailsScrollToTheirEndAndNoFurther(t *testing.T) {
	s := showing(t, uitest.Button("Ship"))
	p := NewDetails(false)
	frame := widget.NewFrame(40, 2)
	for _, move := range []struct {
		by    int
		shows string
	}{{widget.Farthest, "via"}, {-1, "takes"}, {-widget.Farthest, "button Ship"}} {
		p.Update(s, Move{By: move.by})
		p.Draw(s, frame.Reset(), true)
		if rows := strings.Split(ansi.Strip(frame.Render()), "\n"); !strings.Contains(rows[0]+rows[1], move.shows) || move.by == -1 && strings.Contains(rows[1], "via") {
			t.Errorf("after a move by %d it shows %q", move.by, rows)
		}
	}
}
