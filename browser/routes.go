package browser

import (
	"context"
	"os"
	"slices"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// Routes implements surface.Router.
func (a *adapter) Routes(step surface.Step) []surface.Route {
	isRoot := step.Target == step.Observation.Tree
	takes := step.Target.Takes(step.Action.Verb)
	switch step.Action.Verb {
	case surface.Focus:
		if !isRoot || viewOf(step.Observation).tab.Headless {
			return nil
		}
		return []surface.Route{{Channel: surface.ChannelDOM, Risk: surface.RiskFocus}}
	case surface.Goto, surface.Close, surface.Accept, surface.Dismiss:
		takes = isRoot
	case surface.Press:
		takes = takes || isRoot
	case surface.Scroll, surface.Hover, surface.Drag:
		takes = true
	case surface.Click:
		// A page can listen for clicks anywhere. These two would open a menu or a dialog of the browser's own.
		takes = (!isRoot || step.Action.At != nil) && step.Target.NativeRole != "select" && !step.Target.Takes(surface.Upload)
	case surface.Upload:
		// Anything else is clicked, for the chooser that it may raise.
		takes = takes || !isRoot && step.Target.NativeRole != "select"
	default:
	}
	if !takes {
		return nil
	}
	routes := []surface.Route{{Channel: surface.ChannelDOM, Risk: surface.RiskBackground}}
	if mayTakeFocus(step) {
		routes = append(routes, surface.Route{Channel: surface.ChannelDOM, Risk: surface.RiskFocus})
	}
	return routes
}

// mayTakeFocus reports a step that presses the pointer, in a browser that takes the focus for that if the tab is selected.
func mayTakeFocus(step surface.Step) bool {
	pressing := []surface.Verb{surface.Click, surface.Check, surface.Uncheck, surface.Drag, surface.Select, surface.Upload}
	return viewOf(step.Observation).tab.TakesFocus && slices.Contains(pressing, step.Action.Verb)
}

// Check implements surface.Checker.
func (a *adapter) Check(ctx context.Context, step surface.Step) error {
	action := step.Action
	target := elementOf(step.Target)
	tab := viewOf(step.Observation).tab
	switch action.Verb {
	case surface.Goto:
		if tab.Dialog != nil {
			return driver.DialogError(tab.Dialog)
		}
		_, err := address(action.Text)
		return err
	case surface.Close:
		if tab.Session == "" {
			return driver.NotOurs()
		}
	case surface.Accept, surface.Dismiss:
		return checkAnswer(tab.Dialog, action)
	case surface.Upload:
		return checkFiles(ctx, target, action.Files)
	case surface.Fill, surface.Type:
		if err := target.ask(ctx, "checkText", textArguments(action), nil); err != nil {
			return waitFor(err)
		}
		return checkReach(ctx, target, spot{use: forSight})
	case surface.Select:
		if step.Target.NativeRole == "select" {
			return checkReach(ctx, target, spot{use: forSight})
		}
		if step.Option != nil {
			target = elementOf(step.Option)
		}
		return checkReach(ctx, target, spot{use: forPress})
	case surface.Click, surface.Check, surface.Uncheck:
		return checkReach(ctx, target, spot{forPress, action.At})
	case surface.Drag:
		if step.Destination != nil && elementOf(step.Destination).frame != target.frame {
			return driver.Unsupported("a drag", "go from one frame to another")
		}
		return checkReach(ctx, target, spot{forPointer, action.At})
	default:
	}
	return nil
}

func checkAnswer(dialog *surface.Dialog, action surface.Action) error {
	if dialog == nil {
		return driver.NoDialog()
	}
	if action.Text != "" && dialog.Type != "prompt" {
		return surface.Errorf(surface.InvalidArgs, "the dialog is a %s, which takes no text", dialog.Type)
	}
	return nil
}

func checkFiles(ctx context.Context, target *element, paths []string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil {
			return surface.Errorf(surface.InvalidArgs, "cannot upload the file: %v", err)
		} else if !info.Mode().IsRegular() {
			return surface.Errorf(surface.InvalidArgs, "%s is not a file", path)
		}
	}
	if !target.node.Takes(surface.Upload) {
		return checkReach(ctx, target, spot{use: forPress})
	}
	return waitFor(target.ask(ctx, "checkUpload", arguments{"count": len(paths)}, nil))
}

func checkReach(ctx context.Context, target *element, where spot) error {
	_, err := target.reach(ctx, where, false)
	return waitFor(err)
}

// waitFor has the engine look again for a node that the page has just replaced. A ref then says for itself if it is stale.
func waitFor(err error) error {
	if surface.CodeOf(err) == surface.StaleRef {
		return surface.Refusef("stable", "%s", surface.AsError(err).Message)
	}
	return err
}
