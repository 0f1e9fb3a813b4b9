package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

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
	return box.chooseInComboBox(ctx, step.Action.Text)
}

// offer is what a list or a combo box is showing.
type offer struct {
	options []*element
	// active is the option that the arrow keys have reached. It need not be drawn.
	active *element
	// search is the focused field that narrows the options, if there is one.
	search *element
	// moving is set while the list is still sliding or growing into place.
	moving bool
}

type shownOption struct {
	Node       int
	Name, Text string
	// Title is the first line, above any description.
	Title    string
	Selected bool
}

// offer reads what is showing now. An option whose text is the wanted one goes by that, since styles can add to its name.
// If none has that name, one goes by its title.
func (e *element) offer(ctx context.Context, wanted string) (offer, error) {
	var shown struct {
		Options              []shownOption
		Active               *shownOption
		SearchField, Version int
		Moving               bool
	}
	if err := e.ask(ctx, "shownOptions", nil, &shown); err != nil {
		return offer{}, err
	}
	now := *e.frame
	now.Version = shown.Version
	isWanted := func(text string) bool { return wanted != "" && surface.FoldName(text) == surface.FoldName(wanted) }
	isNamed := slices.ContainsFunc(shown.Options, func(option shownOption) bool { return isWanted(option.Name) || isWanted(option.Text) })
	elementFor := func(option shownOption) *element {
		node := &surface.Node{Role: surface.RoleOption, Name: option.Name}
		switch {
		case isWanted(option.Text) && strings.Contains(option.Name, option.Text):
			node.Name = option.Text
		case !isNamed && isWanted(option.Title):
			node.Name = option.Title
		}
		if option.Selected {
			node.States = []surface.State{surface.StateSelected}
		}
		return &element{frame: &now, number: option.Node, node: node}
	}
	result := offer{moving: shown.Moving}
	for _, option := range shown.Options {
		result.options = append(result.options, elementFor(option))
	}
	if shown.Active != nil {
		result.active = elementFor(*shown.Active)
	}
	if shown.SearchField != 0 {
		result.search = &element{frame: &now, number: shown.SearchField, node: e.node}
	}
	return result, nil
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
