package engine_test

import (
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestABareEnterGoesToTheFieldJustFilled(t *testing.T) {
	field := func(name string) *node {
		box := n("textbox", name)
		box.Actions = append(box.Actions, surface.Press)
		return box
	}
	r := newRig(t, field("Page"), fake.With(field("Zoom"), surface.StateFocused), n("button", "Find"))
	press := func(key string) engine.Request {
		return engine.Request{Scope: r.on, Action: surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: key}}}}
	}
	fill := r.request(surface.Fill, "Page", "2")
	for want, runs := range map[string][][]engine.Request{
		"Page": {{fill, press("enter")}},
		"Zoom": {{fill, press("tab")}, {fill, r.request(surface.Click, "Find", ""), press("enter")}, {fill, press("enter"), press("enter")}},
	} {
		for i, run := range runs {
			for _, request := range run {
				if _, err := r.do(request); err != nil {
					t.Fatal(err)
				}
			}
			received := r.app.Received()
			if got := received[len(received)-1].Target.Name; got != want {
				t.Errorf("run %d for %s ended in %s", i, want, got)
			}
		}
	}
}
