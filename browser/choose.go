package browser

import (
	"context"
	"strings"
	"time"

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
		// A second click could take it away again.
		return seen("the option is selected"), nil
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
			_ = box.frame.strike(ctx, []surface.Key{{Name: "escape"}})
		}
		return surface.Outcome{}, err
	}
	return box.shows(ctx, option.node.Name), nil
}

// options returns those that a list or a combo box is showing now.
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

func (e *element) open(ctx context.Context) ([]*element, error) {
	if err := e.click(ctx, click{}); err != nil {
		return nil, err
	}
	for until := time.Now().Add(within(ctx, optionsWait)); ; {
		if options, err := e.options(ctx); err != nil || len(options) > 0 || time.Now().After(until) || !wait.Sleep(ctx, retryPause) {
			return options, err
		}
	}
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

// shows looks for the choice in the box. Some put it beside the box instead, so not finding it proves nothing.
func (e *element) shows(ctx context.Context, choice string) surface.Outcome {
	for until := time.Now().Add(readBackWait); ; {
		now, err := e.reread(ctx)
		if err != nil {
			return surface.Outcome{Unverifiable: true, Dialog: surface.AsError(err).Dialog()}
		}
		if surface.FoldName(now.Value) == surface.FoldName(choice) {
			return seen("the option is selected")
		}
		if time.Now().After(until) || !wait.Sleep(ctx, retryPause) {
			return surface.Outcome{Unverifiable: true}
		}
	}
}
