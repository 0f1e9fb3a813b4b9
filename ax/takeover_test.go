package ax

import (
	"testing"

	"github.com/action-tui/action/surface"
)

// The base has no backend, so anything that got past its guard would panic.
func TestTakeoversPassOnTheRefusalOfAPrompt(t *testing.T) {
	button := &surface.Node{Role: surface.RoleButton, Name: "Allow", Actions: []surface.Verb{surface.Click}}
	prompt := &surface.Observation{
		Surface: surface.Surface{ID: "ax:1", Conditions: []surface.Condition{surface.PermissionPrompt}},
		Tree:    &surface.Node{Role: surface.RoleDialog, Children: []*surface.Node{button}},
	}
	for _, adapter := range []surface.Adapter{NewDialogs(&Adapter{}), NewFiles(&Adapter{})} {
		actor := adapter.(surface.Actor)
		for _, verb := range []surface.Verb{surface.Click, surface.Choose} {
			step := surface.Step{Action: surface.Action{Verb: verb, Text: "/"}, Observation: prompt, Target: button}
			_, actErr := actor.Act(t.Context(), step)
			for _, err := range []error{actor.Forbid(step), actor.Check(t.Context(), step), actErr} {
				if surface.CodeOf(err) != surface.PolicyDenied {
					t.Errorf("%s answered a %s with %v", adapter.Info().Name, verb, err)
				}
			}
		}
	}
}
