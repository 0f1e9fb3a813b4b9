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
	case surface.Goto, surface.Back, surface.Forward, surface.Reload, surface.Resize, surface.Eval, surface.Close, surface.Accept, surface.Dismiss:
		takes = isRoot
	case surface.Press:
		takes = takes || isRoot
	case surface.Scroll, surface.Hover, surface.Drag:
		takes = true
	case surface.Click:
		// A page can listen for clicks anywhere. A select or a file input is left out, since it would open a menu or a
		// dialog of the browser's own.
		takes = (!isRoot || step.Action.At != nil) && step.Target.NativeRole != "select" && !step.Target.Takes(surface.Upload)
	case surface.Upload:
		// Any other target is clicked, in case it opens a file chooser.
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

// Forbid implements surface.Guard. A page has nothing that is off limits whatever the policy.
func (a *adapter) Forbid(surface.Step) error { return nil }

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
	case surface.Resize:
		_, err := lookOf(action)
		return err
	case surface.Eval:
		return checkScript(action.Text)
	case surface.Close:
		if tab.Session == "" {
			return driver.NotOpenedByAction()
		}
	case surface.Accept, surface.Dismiss:
		return checkAnswer(tab.Dialog, action)
	case surface.Upload:
		return checkFiles(ctx, target, action.Files)
	case surface.Fill, surface.Type:
		return target.checkReach(ctx, spot{use: forSight}, textArguments(action))
	case surface.Select:
		if step.Target.NativeRole == "select" {
			return target.checkReach(ctx, spot{use: forSight}, nil)
		}
		if step.Option != nil {
			target = elementOf(step.Option)
		}
		return target.checkReach(ctx, spot{use: forPress}, nil)
	case surface.Click, surface.Check, surface.Uncheck:
		return target.checkReach(ctx, spot{forPress, action.At}, nil)
	case surface.Drag:
		if step.Destination != nil && elementOf(step.Destination).frame != target.frame {
			return driver.Unsupported("a drag", "go from one frame to another")
		}
		return target.checkReach(ctx, spot{forPointer, action.At}, nil)
	default:
	}
	return nil
}

func checkAnswer(dialog *surface.Dialog, action surface.Action) error {
	if dialog == nil {
		return driver.NoDialog()
	}
	if action.Text != "" && dialog.Type != "prompt" {
		return surface.Errorf(surface.InvalidArgs, "only a prompt takes text, and this dialog's type is %s", dialog.Type)
	}
	return nil
}

func checkFiles(ctx context.Context, target *element, paths []string) error {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return surface.Errorf(surface.InvalidArgs, "cannot upload the file: %v", err)
		}
		if !info.Mode().IsRegular() {
			return surface.Errorf(surface.InvalidArgs, "%s is not a file", path)
		}
	}
	if !target.node.Takes(surface.Upload) {
		return target.checkReach(ctx, spot{use: forPress}, nil)
	}
	return retryIfStale(target.ask(ctx, "checkUpload", arguments{"count": len(paths)}, nil))
}

// retryIfStale turns the error for a node that the page has just replaced into a refusal, so that the engine resolves the
// target again. If the target is a ref, the engine then finds out for itself whether it is stale.
func retryIfStale(err error) error {
	if surface.CodeOf(err) == surface.StaleRef {
		return surface.Refusef("stable", "%s", surface.AsError(err).Message)
	}
	return err
}
