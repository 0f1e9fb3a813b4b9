package engine

import (
	"testing"

	"github.com/action-tui/action/surface"
)

func TestAPositionHoldsOnlyWhereBothOrdersAgree(t *testing.T) {
	button := func(handle, name, place string, listed int) *surface.Node {
		return &surface.Node{Role: surface.RoleButton, Handle: handle, Name: name, Place: place, Listed: listed}
	}
	field := &surface.Node{Role: surface.RoleTextbox, Handle: "field", Name: "Find:", Spoken: new("To be replaced"), Listed: 2}
	view := newView(nil, &surface.Observation{
		Surface: surface.Surface{Kind: surface.KindWindow},
		Tree: &surface.Node{Role: surface.RoleWindow, Listed: 1, Children: []*surface.Node{
			field, button("a", "Open", "left", 4), button("b", "Open", "middle", 3), button("c", "Open", "right", 5),
			button("find", "Find", "", 6), button("move", "Move [left]", "", 7),
		}},
	})
	for target, want := range map[string]string{
		"Open[1]": "refused", "button:Open[2]": "refused", "Open[3]": "c", "Open[4]": "", "Open[LEFT]": "a", "Open[top]": "",
		"Find[1]": "refused", "textbox:Find[1]": "field", "To be replaced": "field", "Move [left]": "move",
	} {
		got := ""
		nodes, err := view.Match(target)
		for _, node := range nodes {
			got += node.Handle
		}
		if surface.CodeOf(err) == surface.AmbiguousTarget {
			got = "refused"
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", target, got, want)
		}
	}
}
