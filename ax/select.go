package ax

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// translateSelect makes one operation of all the options.
func translateSelect(step surface.Step) (*platform.Element, platform.Operation, error) {
	if len(step.Action.MoreOptions) > 0 && takesOneOption(step.Target) {
		return nil, platform.Operation{}, surface.Errorf(surface.InvalidArgs, "this %s takes one option, and %d were given", step.Target.Role, len(step.Action.MoreOptions)+1).
			Suggest("Put quotes around a name that has spaces.")
	}
	if step.Option == nil {
		return nil, platform.Operation{}, unsupported(step)
	}
	element, operation := selectOperation(step.Options())
	if slices.ContainsFunc(operation.Also, func(option *platform.Element) bool { return !option.Can.Has(platform.Choose) }) {
		return nil, operation, unsupported(step)
	}
	return element, operation, nil
}

func selectOperation(options []*surface.Node) (*platform.Element, platform.Operation) {
	operation := platform.Operation{Do: platform.Choose}
	for _, option := range options[1:] {
		operation.Also = append(operation.Also, originOf(option).element)
	}
	return originOf(options[0]).element, operation
}

// takesOneOption reports a list that is known to take only one. Pages say so; most toolkits do not.
func takesOneOption(list *surface.Node) bool {
	element := originOf(list).element
	inPage := element != nil && element.Document != ""
	return !list.Is(surface.StateMultiselectable) && (inPage || list.Role == surface.RoleCombobox || list.Role == "tablist")
}

func selectedIn(list *surface.Node) []*surface.Node {
	return slices.DeleteFunc(slices.Clone(list.Children), func(item *surface.Node) bool { return !item.Is(surface.StateSelected) })
}

func isOnlyChoice(step surface.Step) bool {
	return step.Option != nil && len(step.MoreOptions) == 0 && slices.Equal(selectedIn(step.Target), []*surface.Node{step.Option}) && step.Observation.Partial == ""
}

func (a *Adapter) selectItems(ctx context.Context, step surface.Step, element *platform.Element, operation platform.Operation) (surface.Outcome, error) {
	switch {
	case isOnlyChoice(step):
		// Some toolkits toggle, so choosing the current item would unselect it.
		return verified(surface.ChannelAX, "already selected"), nil
	case len(operation.Also) > 0 || step.Option != nil && step.Target.Is(surface.StateMultiselectable):
		return a.selectExactly(ctx, step)
	}
	return surface.Outcome{}, a.backend.Perform(ctx, element, operation)
}

// selectExactly reads the whole selection back. Trying is also the only way to learn whether a list takes several.
func (a *Adapter) selectExactly(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	wanted := step.Options()
	before := selectedIn(step.Target)
	element, operation := selectOperation(wanted)
	if err := a.backend.Perform(ctx, element, operation); err != nil {
		return surface.Outcome{}, err
	}
	var readErr error
	if wait.Within(ctx, effectWait, pollInterval, func() (exact bool) {
		exact, readErr = a.selectsOnly(ctx, step, wanted, before)
		return exact
	}) {
		return verified(surface.ChannelAX, "the options are selected"), nil
	}
	if readErr != nil {
		return surface.Outcome{Unverifiable: true}, nil
	}
	failure := surface.Errorf(surface.VerifyFailed, "the %s did not keep exactly the named options selected", step.Target.Role)
	if len(before) > 0 {
		element, operation = selectOperation(before)
		if a.backend.Perform(ctx, element, operation) == nil {
			failure.Message += ", so its earlier choice was selected again"
		}
	}
	return surface.Outcome{}, failure.After(surface.Delivered).Suggest("It may take only one at a time. Look at it before you try again.")
}

// selectsOnly reports whether the wanted options are selected, and none of the others.
func (a *Adapter) selectsOnly(ctx context.Context, step surface.Step, wanted, others []*surface.Node) (bool, error) {
	for _, option := range slices.Concat(wanted, others) {
		now, err := a.Refresh(ctx, step.Observation, option)
		if err != nil || now.Is(surface.StateSelected) != slices.Contains(wanted, option) {
			return false, err
		}
	}
	return true, nil
}
