package forward_test

import (
	"context"
	"testing"

	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// wrapper forwards clicks on the node named "outer" to the desktop's button.
func wrapper(t *testing.T) (*fake.Desktop, forward.Forwarder) {
	desktop := fake.NewDesktop()
	id := desktop.Window("app", fake.Node(surface.RoleButton, "inner"))
	window, err := desktop.Observe(t.Context(), surface.Surface{ID: id}, surface.ObserveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return desktop, forward.Forwarder{Inner: desktop, Translate: func(step surface.Step) (surface.Step, bool) {
		ok := step.Target.Name == "outer"
		step.Observation = window
		step.Target = window.Tree.Children[0]
		return step, ok
	}}
}

func click(name string) surface.Step {
	return surface.Step{Action: surface.Action{Verb: surface.Click}, Target: fake.Node(surface.RoleButton, name)}
}

func TestActAndFocusPassOnRefusals(t *testing.T) {
	desktop, f := wrapper(t)
	desktop.RequireRefusals(t, func() error {
		_, err := f.Act(t.Context(), click("outer"))
		return err
	})
	desktop.RequireRefusals(t, func() error {
		_, err := forward.Focus(t.Context(), desktop, "fake:app", surface.Caller{})
		return err
	})
}

func TestAStepOfTheWrappersOwnNeverReachesTheInnerAdapter(t *testing.T) {
	desktop, f := wrapper(t)
	desktop.ForbidErr = surface.Errorf(surface.PolicyDenied, "no")
	if f.Forbid(click("outer")) == nil {
		t.Error("the inner adapter's Forbid was not asked")
	}
	own := click("own")
	_, err := f.Act(t.Context(), own)
	if f.Takes(own) || f.Forbid(own) != nil || len(f.Routes(own)) > 0 || surface.CodeOf(err) != surface.StaleRef || len(desktop.Received()) > 0 {
		t.Errorf("got %v, and the desktop received %+v", err, desktop.Received())
	}
}

func TestASecondLookIsTranslatedToo(t *testing.T) {
	for found, want := range map[string]surface.Code{"outer": "", "own": surface.StaleRef} {
		desktop, f := wrapper(t)
		desktop.OnAct = func(step surface.Step) (surface.Outcome, error) {
			fresh, err := step.Again(t.Context())
			if err == nil && fresh.Target.Name != "inner" {
				t.Errorf("the inner adapter was given %q", fresh.Target.Name)
			}
			return surface.Outcome{}, err
		}
		step := click("outer")
		step.Again = func(context.Context) (surface.Step, error) { return click(found), nil }
		if _, err := f.Act(t.Context(), step); surface.CodeOf(err) != want {
			t.Errorf("a second look that found %q gave %v", found, err)
		}
	}
}
