package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// scatter puts nodes in boxes of any depth, and keeps their order.
func scatter(t *rapid.T, nodes []*node) []*node {
	if len(nodes) < 2 || rapid.IntRange(0, 3).Draw(t, "flat") == 0 {
		return nodes
	}
	cut := rapid.IntRange(1, len(nodes)-1).Draw(t, "cut")
	role := rapid.SampledFrom([]surface.Role{"generic", "main", "toolbar", "region", "complementary"}).Draw(t, "role")
	return []*node{n(role, "", scatter(t, nodes[:cut])...), n("generic", "", scatter(t, nodes[cut:])...)}
}

func TestARefNeverReachesAnotherRecord(t *testing.T) {
	r := newRig(t)
	rapid.Check(t, func(t *rapid.T) {
		name := n(rapid.SampledFrom([]surface.Role{"text", "heading", "link", "img", "cell", "term"}).Draw(t, "name"), "staging")
		message := n("status", "Ready")
		parts := []*node{name, message, button("Delete", "x"), button("Edit", "edit"), text("production"), n("heading", "Database"), n("textbox", "Reason")}
		r.app.Window("App", scatter(t, rapid.Permutation(parts).Draw(t, "order"))...)
		ref := r.refs(t)["x"]
		message.Name = "Saved"
		r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Tree.Children = append(o.Tree.Children, text("Welcome back")) })
		if got := r.click(ref); got != "x" {
			t.Fatalf("after a message: %s", got)
		}
		name.Name = "production"
		if got := r.click(ref); got != "STALE_REF" {
			t.Fatalf("with another record: %s", got)
		}
	})
}

func TestAStaleRefSaysWhatIsThere(t *testing.T) {
	for want, after := range map[string][]*node{
		`it now shows "production"`:       {n("heading", "production"), button("Delete", "x")},
		`there is now button "Restore"`:   {n("heading", "staging"), button("Restore", "x")},
		`button "Delete" in "production"`: {n("group", "production", button("Delete", "y"))},
		`nothing like it is on "App"`:     {text("Deleted")},
		`some of its text is gone`:        {button("Delete", "x")},
	} {
		r := newRig(t, n("heading", "staging"), button("Delete", "x"))
		ref := r.refs(t)["x"]
		r.app.Window("App", after...)
		_, err := r.do(r.request(surface.Click, ref, ""))
		if failure := refused(t, err, surface.StaleRef); !strings.Contains(failure.Message, want) {
			t.Errorf("%q does not say %s", failure.Message, want)
		}
	}
}

func TestWhatAControlIsNotAbout(t *testing.T) {
	item := func(name string) *node { return n("listitem", "", text(name), button("Remove", name)) }
	keypad := func(display string) []*node {
		pad := n("generic", "", button("+", "x"))
		for digit := range 10 {
			pad.Children = append(pad.Children, button(fmt.Sprint(digit), fmt.Sprint(digit)))
		}
		return []*node{text(display), pad}
	}
	tab := func(panel string) []*node {
		own := n("tab", "General")
		own.Handle, own.Actions = "x", []surface.Verb{surface.Click}
		return []*node{n("tablist", "", own), n("heading", panel)}
	}
	for name, c := range map[string][2][]*node{
		"a keypad's display": {keypad("0"), keypad("17")},
		"a tab's panel":      {tab("General"), tab("Network")},
		"the other items, and their count": {
			{text("3 items"), n("list", "", item("a"), item("b"), item("x")), text("a")}, {text("2 items"), n("list", "", item("x"), item("b")), text("b")},
		},
		"a list that loses an item": {{button("Add", "x"), n("list", "", item("a"), item("b"))}, {button("Add", "x"), n("list", "", item("b"))}},
		"one of two lists of a length": {
			{button("Add", "x"), n("list", "", item("a")), n("list", "", n("listitem", "", n("link", "All")))},
			{button("Add", "x"), n("list", "", item("a"), item("b")), n("list", "", n("listitem", "", n("link", "All")))},
		},
		"a banner that was closed": {{n("dialog", "Cookies", text("We use them"), button("OK", "ok")), button("Go", "x")}, {button("Go", "x")}},
		"a button beside it":       {{button("Play", "p"), button("Go", "x")}, {button("Pause", "p"), button("Go", "x")}},
		"counts and clocks in another section": {
			{n("banner", "", text("12:11"), text("104 people online")), n("generic", "", text("Post"), button("Send", "x"))},
			{n("banner", "", text("12:12"), text("1 person online")), n("generic", "", text("Post"), button("Send", "x"))},
		},
	} {
		r := newRig(t, c[0]...)
		ref := r.refs(t)["x"]
		r.app.Window("App", c[1]...)
		if got := r.click(ref); got != "x" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAnOwnEditDoesNotCoverTheNextRecord(t *testing.T) {
	field := n("textbox", "Name")
	field.Value, field.Handle = "staging", "name"
	r := newRig(t, field, button("Delete", "x"))
	refs := r.refs(t)
	if _, err := r.do(r.request(surface.Fill, refs["name"], "staging-2")); err != nil {
		t.Fatal(err)
	}
	if got := r.click(refs["x"]); got != "x" {
		t.Errorf("after its own edit: %s", got)
	}
	field.Value = "production"
	if got := r.click(refs["x"]); got != "STALE_REF" {
		t.Errorf("with another record: %s", got)
	}
}

func TestAFollowedSurfaceLearnsWhichNumbersRun(t *testing.T) {
	load, order := text("Requests: 0"), text("Order 12")
	r := newRig(t, load, order, fake.With(button("Cancel", "x")))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var pin *engine.Pin
	views := 0
	r.Follow(ctx, r.on.Surface, surface.ObserveOptions{}, func(view *engine.View, _ error) {
		pin = view.Pin(view.Tree.Children[2])
		views++
		r.app.Edit(r.on.Surface, func(*surface.Observation) { load.Name = fmt.Sprint("Requests: ", views) })
		if views < 3 {
			order.Name = fmt.Sprint("Order ", views)
		}
		if views == 3 {
			cancel()
		}
	})
	request := engine.Request{Pin: pin, Action: surface.Action{Verb: surface.Click}}
	if _, err := r.do(request); err != nil {
		t.Errorf("beside a running number: %v", err)
	}
	order.Name = "Order 13"
	_, err := r.do(request)
	_ = refused(t, err, surface.StaleRef)
}
