package apps

import (
	"context"

	"github.com/action-tui/action/surface"
)

// atWindow aims a step at the root of the terminal's window. It is false if the keyboard cannot deliver the step to this terminal.
func (a *adapter) atWindow(step surface.Step) (surface.Step, bool) {
	window := step.Observation.Private.(*reading).terminal.Keyboard
	verb := step.Action.Verb
	if a.host.Writer != nil || window == nil || verb != surface.Focus && verb.Info().Aim != surface.AtFocus {
		return step, false
	}
	step.Observation = window
	step.Target = window.Tree
	return step, true
}

// keyboardRoutes leaves out accessibility's own writes, which terminals accept and throw away.
func (a *adapter) keyboardRoutes(step surface.Step) []surface.Route {
	var routes []surface.Route
	for _, route := range a.Forwarder.Routes(step) {
		if route.Channel == surface.ChannelHID && route.Risk == surface.RiskBackground {
			route.Risk = surface.RiskFocus
		}
		if route.Channel != surface.ChannelAX || step.Action.Verb == surface.Focus {
			routes = append(routes, route)
		}
	}
	return routes
}

func (a *adapter) checkKeyboard(ctx context.Context, step surface.Step) error {
	if len(a.keyboardRoutes(step)) == 0 {
		return unsupported("%s offers no way to %s here", step.Observation.Surface.Host, step.Action.Verb).Suggest(useShellAdvice)
	}
	if inWindow, _ := a.atWindow(step); inWindow.Target.Is(surface.StateCovered) {
		return surface.Refusef("covered", "a dialog takes the window's input").Suggest("Answer or close the dialog first.")
	}
	return a.Forwarder.Check(ctx, step)
}

func (a *adapter) useKeyboard(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	outcome, err := a.Forwarder.Act(ctx, step)
	outcome.Unverifiable = true
	return outcome, err
}
