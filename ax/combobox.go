package ax

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// choose opens a combobox, moves the highlight to the option and presses Enter.
// Some toolkits list the options only while it is open, and none says where they then are.
func (in *inputAction) choose(ctx context.Context) (surface.Outcome, error) {
	wanted := surface.FoldName(in.Action.Text)
	shows := func(combobox *surface.Node) bool { return wanted != "" && surface.FoldName(combobox.Value) == wanted }
	if shows(in.Target) {
		return verified(surface.ChannelAX, "already selected"), nil
	}
	if err := in.openList(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := in.session.UseKeyboard(false, nil); err != nil {
		return surface.Outcome{}, surface.AsError(err).After(surface.Delivered)
	}
	err := in.highlight(ctx, wanted)
	if err == nil {
		_, err = in.session.Press(ctx, surface.Key{Name: "enter"})
	}
	if err != nil {
		if in.session.MenuOpen() {
			_, _ = in.session.Press(context.WithoutCancel(ctx), surface.Key{Name: "escape"})
		}
		return surface.Outcome{}, surface.AsError(err).After(surface.Delivered)
	}
	if wait.Within(ctx, focusWait, pollInterval, func() bool { return !in.session.MenuOpen() }) && in.waitForTarget(ctx, in.Step, effectWait, shows) {
		return verified(surface.ChannelAX, "the option is selected"), nil
	}
	return surface.Outcome{}, nil
}

func (in *inputAction) openList(ctx context.Context) error {
	if err := in.pressCombobox(ctx); err != nil {
		return err
	}
	if !wait.Within(ctx, effectWait, pollInterval, in.session.MenuOpen) {
		return surface.Errorf(surface.ActionFailed, "the combobox was pressed, but no list opened").After(surface.Delivered).Suggest("Look at it before you try again.")
	}
	return nil
}

func (in *inputAction) pressCombobox(ctx context.Context) error {
	if in.Route == pointerRoute {
		return in.clickTarget(ctx)
	}
	if err := in.session.Activate(ctx); err != nil {
		return err
	}
	return in.backend.Perform(ctx, originOf(in.Target).element, platform.Operation{Do: platform.Press})
}

// highlight returns once the app says that the wanted option is the highlighted one.
func (in *inputAction) highlight(ctx context.Context, wanted string) error {
	// Arrows skip what is disabled, so the first count may miss.
	const tries = 3
	last := -1
	for range tries {
		var options []*surface.Node
		at := -1
		wait.Within(ctx, effectWait, pollInterval, func() bool {
			options = optionsOf(in.observeAgain(ctx), in.Target.Handle)
			at = slices.IndexFunc(options, func(n *surface.Node) bool { return n.Is(surface.StateFocused) })
			if at < 0 {
				at = slices.IndexFunc(options, func(n *surface.Node) bool { return n.Is(surface.StateSelected) })
			}
			return len(options) > 0 && at != last
		})
		goal, err := positionOf(options, wanted)
		if err != nil || goal == at {
			return err
		}
		arrow := surface.Key{Name: "down"}
		if goal < at {
			arrow.Name = "up"
		}
		if _, err := in.session.Press(ctx, slices.Repeat([]surface.Key{arrow}, max(goal-at, at-goal))...); err != nil {
			return err
		}
		last = at
	}
	return surface.Errorf(surface.ActionFailed, "the list opened, but its highlight would not go to the option")
}

func optionsOf(observation *surface.Observation, combobox string) []*surface.Node {
	if observation == nil {
		return nil
	}
	var own *surface.Node
	var open []*surface.Node
	for node := range observation.Tree.All() {
		switch {
		case node.Role != surface.RoleCombobox:
		case node.Handle == combobox:
			own = node
		case node.Is(surface.StateExpanded):
			open = append(open, node)
		}
	}
	if own == nil {
		return nil
	}
	// Firefox leaves a page's combobox closed, and opens a copy outside the page.
	if own.Is(surface.StateCollapsed) && len(open) == 1 {
		own = open[0]
	}
	return slices.DeleteFunc(slices.Collect(own.All()), func(inner *surface.Node) bool { return !isOption(inner) })
}

func positionOf(options []*surface.Node, wanted string) (int, error) {
	var names []string
	var found []int
	for i, option := range options {
		names = append(names, option.Name)
		if surface.FoldName(option.Name) == wanted {
			found = append(found, i)
		}
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return 0, surface.Errorf(surface.ElementNotFound, "the list was opened, and has no such option").With("options", names)
	default:
		return 0, surface.Errorf(surface.AmbiguousTarget, "the list was opened, and has %d options of that name", len(found))
	}
}
