package ax

import (
	"testing"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

func TestTwoMenuBarsBecomeOneWithCurrentItems(t *testing.T) {
	item := func(name, shortcut string, states ...surface.State) *platform.Element {
		return &platform.Element{Role: roleMenuItem, Name: name, Shortcut: shortcut, Can: platform.Press, States: append(states, surface.StateHidden)}
	}
	bar := func(menu string, rect *surface.Rect, items ...*platform.Element) *platform.Element {
		return &platform.Element{Role: "menubar", Rect: rect, Children: []*platform.Element{{Role: roleMenu, Name: menu, Children: items}}}
	}
	shape := func(bars ...*platform.Element) []*surface.Node {
		return shapeWindow(platform.Window{}, &platform.Element{Role: surface.RoleWindow, Children: bars}, nil).Children
	}
	place := &surface.Rect{W: 100, H: 20}
	drawnBold := item("Bold", "ctrl+b")
	undo := item("Undo: Typing", "ctrl+u")
	drawn := bar("Edit", place, item("Undo", "ctrl+z", surface.StateDisabled), drawnBold)
	current := bar("Edit", nil, undo, item("Bold", "b", surface.StateChecked))

	bars := shape(drawn, current)
	if len(bars) != 1 || bars[0].Rect == nil {
		t.Fatalf("got %d bars", len(bars))
	}
	items := bars[0].Children[0].Children
	if got := each(items, func(node *surface.Node) string { return node.Name + " " + node.Shortcut }); got != "Undo: Typing ctrl+z Bold ctrl+b" {
		t.Fatal(got)
	}
	if items[0].Is(surface.StateDisabled) || !items[1].Is(surface.StateChecked) {
		t.Error("the states are stale")
	}
	for i, want := range []*platform.Element{undo, drawnBold} {
		if got, _, err := translate(surface.Step{Target: items[i], Action: surface.Action{Verb: surface.Click}}); got != want {
			t.Errorf("a click on %s went to %+v: %v", items[i].Name, got, err)
		}
	}

	if len(shape(drawn, bar("Tools", nil, undo))) != 2 || len(shape(drawn, bar("Edit", place, undo))) != 2 {
		t.Error("a bar that is no copy was dropped")
	}
	drawnBold.States = nil
	if got := names(shape(drawn, current)[0].Children[0].Children); got != "Undo Bold" {
		t.Errorf("the open menu has %s", got)
	}
}
