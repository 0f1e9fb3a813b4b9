package browser

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// optionsWait is how long a combo box gets to show its options.
const optionsWait = time.Second

// choose selects an option: in a select element by script, and anywhere else by a click on it.
func choose(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	box := elementOf(step.Target)
	switch {
	case step.Target.NativeRole == "select":
		return chooseInSelect(ctx, step)
	case step.Option != nil && step.Option.Role == surface.RoleOption && step.Target.Is(surface.StateMultiselectable):
		return chooseSeveral(ctx, step)
	case len(step.MoreOptions) > 0:
		return surface.Outcome{}, surface.Errorf(surface.InvalidArgs, "%s has no options that can be selected together", box).Suggest("Click them one by one.")
	case step.Option != nil && (step.Option.Is(surface.StateSelected) || step.Option.Is(surface.StateChecked)):
		// A second click could deselect it.
		return verified("the option is selected"), nil
	case step.Option != nil:
		return surface.Outcome{}, elementOf(step.Option).click(ctx, click{})
	}
	options, err := box.options(ctx)
	if err != nil {
		return surface.Outcome{}, err
	}
	opened := len(options) == 0
	if opened {
		options, err = box.open(ctx)
		if err != nil {
			return surface.Outcome{}, err
		}
	}
	option, err := box.optionNamed(options, step.Action.Text)
	if err == nil {
		err = option.click(ctx, click{})
	}
	if err != nil {
		if opened && surface.AsError(err).Delivery == surface.NotDelivered {
			_ = box.frame.sendKeys(ctx, []surface.Key{{Name: "escape"}})
		}
		return surface.Outcome{}, err
	}
	return box.verifyChoice(ctx, option.node.Name), nil
}

// options returns the options that a list or a combo box is showing now.
func (e *element) options(ctx context.Context) ([]*element, error) {
	var shown struct {
		Options []struct {
			Node     int
			Name     string
			Selected bool
		}
		Version int
	}
	if err := e.ask(ctx, "shownOptions", nil, &shown); err != nil {
		return nil, err
	}
	now := *e.frame
	now.Version = shown.Version
	options := make([]*element, len(shown.Options))
	for i, option := range shown.Options {
		options[i] = &element{frame: &now, number: option.Node, node: &surface.Node{Role: surface.RoleOption, Name: option.Name}}
		if option.Selected {
			options[i].node.States = []surface.State{surface.StateSelected}
		}
	}
	return options, nil
}

// open clicks a combo box, and waits for its options.
func (e *element) open(ctx context.Context) (options []*element, err error) {
	if err := e.click(ctx, click{}); err != nil {
		return nil, err
	}
	wait.Within(ctx, driver.CapWait(ctx, optionsWait), retryPause, func() bool {
		options, err = e.options(ctx)
		return err != nil || len(options) > 0
	})
	return options, err
}

func (e *element) optionNamed(options []*element, name string) (*element, error) {
	var matches []*element
	var names []string
	for _, option := range options {
		if surface.FoldName(option.node.Name) == surface.FoldName(name) {
			matches = append(matches, option)
		}
		if len(names) < 20 {
			names = append(names, option.node.Name)
		}
	}
	name = plain.Cut(name, 60)
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, surface.Errorf(surface.AmbiguousTarget, "%s has %d options named %q", e, len(matches), name).
			Suggest("Click it open, and click the one you mean.")
	case len(options) == 0:
		return nil, surface.Errorf(surface.ElementNotFound, "%s showed no options", e).Suggest("It may need some text first: `type` into it, then select.")
	default:
		return nil, surface.Errorf(surface.ElementNotFound, "%s has no option %q", e, name).
			With("options", names).Suggest("Its options are: %s.", strings.Join(names, ", "))
	}
}

// verifyChoice waits for the box to show the choice. Some show it beside the box instead, so not finding it proves nothing.
func (e *element) verifyChoice(ctx context.Context, choice string) surface.Outcome {
	var err error
	ended := wait.Within(ctx, readBackWait, retryPause, func() bool {
		var now *surface.Node
		now, err = e.reread(ctx)
		return err != nil || surface.FoldName(now.Value) == surface.FoldName(choice)
	})
	switch {
	case err != nil:
		return surface.Outcome{Unverifiable: true, Dialog: surface.AsError(err).Dialog()}
	case !ended:
		return surface.Outcome{Unverifiable: true}
	default:
		return verified("the option is selected")
	}
}
