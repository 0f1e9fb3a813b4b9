package engine

import (
	"testing"

	"github.com/action-tui/action/surface"
)

func TestANameInAWindowFindsTheControlThatItStandsFor(t *testing.T) {
	named := func(role surface.Role, name string, y int, children ...*surface.Node) *surface.Node {
		node := &surface.Node{Role: role, Name: name, Rect: &surface.Rect{Y: y, W: 50, H: 20}, Children: children}
		if role == surface.RoleTextbox {
			node.Actions = []surface.Verb{surface.Fill}
		}
		return node
	}
	view := newView(nil, &surface.Observation{
		Surface: surface.Surface{Kind: surface.KindWindow},
		Tree: named("window", "", 0,
			named("menuitem", "Save", 0), named("menuitem", "Save...", 0),
			named("menuitem", "Print…", 0), named("menuitem", "Print...", 0),
			named("button", "Find", 0), named("textbox", "Find:", 30),
			named("button", "Replace all (F10)", 30), named("button", "Delete (forever)", 30), named("option", "Plan (F1)", 30),
			named("button", "Next (F3)", 30), named("button", "Next (Ctrl+G)", 30),
			named("text", "Title:", 60), named("textbox", "Title field", 60),
			named("text", "User:", 90), named("combobox", "User field", 90, named("textbox", "inner", 90)),
			named("text", "Notes:", 120), named("textbox", "Notes field", 150),
			named("text", "Host:", 180), named("textbox", "Port", 180),
		),
	})
	for _, c := range []struct {
		entersText   bool
		target, want string
	}{
		{false, "Save", "Save"},
		{false, "menuitem:Save…", "Save..."},
		{false, "Print", "refused"},
		{false, "Find", "refused"},
		{true, "Find", "Find:"},
		{false, "Replace all", "Replace all (F10)"},
		{false, "Replace", "refused"},
		{false, "Delete", "refused"},
		{false, "Plan", "refused"},
		{false, "Next", "refused"},
		{false, "Title", "Title:"},
		{true, "Title", "Title field"},
		{true, "text:Title", "Title:"},
		{true, "User", "inner"},
		{true, "Notes", "Notes:"},
		{true, "Host", "Host:"},
	} {
		parsed, err := parseTarget(c.target)
		if err != nil {
			t.Fatal(err)
		}
		l := &locator{target: parsed, entersText: c.entersText}
		got := "refused"
		if found := l.meant(view, view.match(nil, parsed.steps)); len(found) == 1 {
			got = view.entries[found[0]].node.Name
		}
		if got != c.want {
			t.Errorf("%s (entering text: %t) gave %q, want %q", c.target, c.entersText, got, c.want)
		}
	}
}

func TestAnItemOfTwoMenuBarsCountsOnce(t *testing.T) {
	bar := func(handle string, undo ...surface.State) *surface.Node {
		item := func(name string, states ...surface.State) *surface.Node {
			return &surface.Node{Role: "menuitem", Name: name, Handle: handle + name, States: states, Actions: []surface.Verb{surface.Click}}
		}
		file := &surface.Node{Role: "menu", Name: "File", Children: []*surface.Node{item("Save"), item("Undo", undo...)}}
		return &surface.Node{Role: "menubar", Children: []*surface.Node{file}}
	}
	view := newView(nil, &surface.Observation{
		Surface: surface.Surface{Kind: surface.KindWindow},
		Tree:    &surface.Node{Role: surface.RoleWindow, Children: []*surface.Node{bar("1", surface.StateDisabled), bar("2")}},
	})
	listed := ""
	for _, command := range view.MenuCommands() {
		listed += command.Node.Handle
	}
	if listed != "1Save2Undo" {
		t.Errorf("listed %s", listed)
	}
	parsed, _ := parseTarget("menuitem:Save")
	if at, err := (&locator{target: parsed}).resolve(view); err != nil || view.entries[at].node.Handle != "1Save" {
		t.Errorf("resolved to %d, %v", at, err)
	}
}
