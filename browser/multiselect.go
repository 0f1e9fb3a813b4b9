package browser

import (
	"context"
	"slices"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// chooseInSelect sets the options of a select element by script.
func chooseInSelect(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	var numbers []int
	for _, option := range step.Options() {
		numbers = append(numbers, elementOf(option).number)
	}
	return surface.Outcome{}, elementOf(step.Target).doAndRead(ctx, "chooseOptions", "readChoice", arguments{"options": numbers}, nil)
}

// chooseSeveral clicks the options of a custom list until the named ones, and no others, are selected.
// In some lists a click toggles one option. In others it selects that one alone, unless a key is held.
func chooseSeveral(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	list := elementOf(step.Target)
	wrong, err := list.wrongOptions(ctx, step.Options())
	var adding bool
	mostClicks := 2*(len(wrong)+len(step.MoreOptions)) + 2
	for clicks := 0; err == nil && len(wrong) > 0 && clicks < mostClicks; clicks++ {
		before := wrong
		err = wrong[0].click(ctx, click{adding: adding})
		if err != nil && clicks > 0 {
			return surface.Outcome{}, driver.CutShort(err)
		}
		if err != nil {
			return surface.Outcome{}, err
		}
		wrong, err = list.wrongOptionsAfter(ctx, step.Options(), before[0])
		if err != nil && len(before) == 1 {
			// The list has closed on the last click.
			return surface.Outcome{Unverifiable: true, Dialog: surface.AsError(err).Dialog()}, nil
		}
		if err != nil {
			return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "%s went away after a click on %s", list, before[0]).
				After(surface.Delivered).Suggest("Take a new snapshot, and click the options one by one.")
		}
		// Stop if a click showed no effect. The page may still have taken it, and a second click would undo that.
		if len(wrong) > 0 && sameName(wrong[0].node, before[0].node) && (adding || !before[0].node.Is(surface.StateSelected)) {
			break
		}
		adding = adding || len(wrong) != len(before)-1
	}
	if len(wrong) > 0 {
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the options were clicked, but %s shows another choice", list).
			After(surface.Delivered).Suggest("Look at it before you try again.")
	}
	return verified("the options are selected"), err
}

// wrongOptions returns the options that are still to be selected, and then those to be deselected.
func (e *element) wrongOptions(ctx context.Context, chosen []*surface.Node) ([]*element, error) {
	shown, err := e.offer(ctx, "")
	if err != nil {
		return nil, err
	}
	options := shown.options
	var missing, extra []*element
	for _, option := range options {
		wanted := slices.ContainsFunc(chosen, func(node *surface.Node) bool { return sameName(node, option.node) })
		switch selected := option.node.Is(surface.StateSelected); {
		case wanted && !selected:
			missing = append(missing, option)
		case selected && !wanted:
			extra = append(extra, option)
		}
	}
	for _, node := range chosen {
		if _, err := e.optionNamed(options, node.Name); err != nil {
			return nil, err
		}
	}
	return append(missing, extra...), nil
}

// wrongOptionsAfter is wrongOptions, once the page has had a moment to show the click on an option.
func (e *element) wrongOptionsAfter(ctx context.Context, chosen []*surface.Node, clicked *element) (wrong []*element, err error) {
	wait.Within(ctx, readBackWait, retryPause, func() bool {
		wrong, err = e.wrongOptions(ctx, chosen)
		return !slices.ContainsFunc(wrong, func(option *element) bool { return sameName(option.node, clicked.node) })
	})
	return wrong, err
}

func sameName(a, b *surface.Node) bool { return surface.FoldName(a.Name) == surface.FoldName(b.Name) }
