package ax

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// Routes implements surface.Router.
func (a *Adapter) Routes(step surface.Step) []surface.Route {
	if a.Forbid(step) != nil {
		return nil
	}
	own := accessibilityRoutes(step)
	byInput := a.inputRoutes(step)
	// If it is the only one, an accessibility route that cannot work stays, so that Check can say why.
	if len(own) > 0 && len(byInput) > 0 && !accessibilityCanDo(step) {
		return byInput
	}
	return append(own, byInput...)
}

// accessibilityCanDo reports whether accessibility alone can do the step. For a step that holds only a verb, any use of the verb counts.
func accessibilityCanDo(step surface.Step) bool {
	switch action := step.Action; {
	case action.Verb == surface.Press && len(action.Keys) == 0:
		return originOf(step.Target).element.Can.Has(platform.Confirm | platform.Disclose)
	case action.Verb == surface.Select && step.Option == nil:
		return slices.ContainsFunc(step.Target.Children, func(item *surface.Node) bool { return originOf(item).element.Can.Has(platform.Choose) })
	}
	_, _, err := translate(step)
	return surface.CodeOf(err) != surface.ActionNotSupported
}

// accessibilityRoutes are those of accessibility itself.
func accessibilityRoutes(step surface.Step) []surface.Route {
	verb := step.Action.Verb
	from := originOf(step.Target)
	switch {
	case verb == surface.Focus && step.Target == step.Observation.Tree && step.Observation.Native.Available():
		return []surface.Route{{Channel: surface.ChannelNative, Risk: surface.RiskFocus}}
	case from.element == nil, step.Action.IsGesture(), rowToClick(step) != nil, wheelsToRow(step):
		return nil
	case verb == surface.Scroll && from.scroller() != nil:
	case !step.Target.Takes(verb):
		return nil
	case from.element.PressGrabs && (verb == surface.Click || verb == surface.Check):
		return []surface.Route{menuRoute}
	}
	return []surface.Route{{Channel: surface.ChannelAX, Risk: surface.RiskBackground}}
}

// scroller returns what moves when the node is scrolled.
func (o origin) scroller() *platform.Element {
	if o.element.Can.Has(platform.Scroll) {
		return o.element
	}
	return o.inherited.scroller
}

// Check implements surface.Checker.
func (a *Adapter) Check(ctx context.Context, step surface.Step) error {
	if err := a.guard(ctx, step); err != nil {
		return err
	}
	if step.Action.Verb == surface.Focus {
		return nil
	}
	if usesInput(step) {
		return a.checkInput(step)
	}
	_, _, err := translate(step)
	return err
}

// translate returns the operation that a step begins with, and the element that takes it.
func translate(step surface.Step) (*platform.Element, platform.Operation, error) {
	action := step.Action
	from := originOf(step.Target)
	element := from.element
	var operation platform.Operation
	var err error
	if element == nil {
		return nil, operation, unsupported(step)
	}
	switch action.Verb {
	case surface.Click:
		element = cmp.Or(from.clicked, element)
		operation.Do = firstOf(element.Can, platform.Toggle, platform.Press, platform.Choose)
	case surface.Check, surface.Uncheck:
		element = cmp.Or(from.clicked, element)
		operation.Do = platform.Toggle
	case surface.Select:
		element, operation, err = translateSelect(step)
	case surface.Fill, surface.Type:
		operation, err = translateText(step, element)
	case surface.Press:
		operation.Do, err = translateKeys(step, element)
	case surface.Scroll:
		if action.Direction == surface.IntoView {
			return element, platform.Operation{Do: platform.Reveal}, nil
		}
		element = from.scroller()
		operation = platform.Operation{Do: platform.Scroll, Direction: action.Direction, Pages: cmp.Or(action.Pages, 1)}
	default:
	}
	if err == nil && (element == nil || !element.Can.Has(operation.Do)) {
		err = unsupported(step)
	}
	return element, operation, err
}

func firstOf(can platform.Ability, wanted ...platform.Ability) platform.Ability {
	for _, ability := range wanted {
		if can.Has(ability) {
			return ability
		}
	}
	return 0
}

func unsupported(step surface.Step) *surface.Error {
	return surface.Errorf(surface.ActionNotSupported, "the app offers no way to %s this %s", step.Action.Verb, step.Target.Role).
		With("check", "supported")
}

func translateText(step surface.Step, element *platform.Element) (platform.Operation, error) {
	action := step.Action
	operation := platform.Operation{Do: platform.SetText, Text: action.Text}
	if err := checkWritable(action.Text); err != nil {
		return operation, err
	}
	switch {
	case writesRichText(step) && changesParagraphs(step):
		return operation, surface.Errorf(surface.ActionNotSupported, "the app offers no way to split or join paragraphs without keys").With("check", "supported")
	case writesRichText(step):
		return operation, checkRichText(action.Text)
	case action.Verb == surface.Fill && element.Can.Has(platform.SetNumber):
		number, err := numberWithin(action.Text, element.Range)
		return platform.Operation{Do: platform.SetNumber, Number: number}, err
	case action.Verb == surface.Fill:
		return operation, nil
	case action.Enter && (step.Target.Is(surface.StateMultiline) || !element.Can.Has(platform.Confirm)):
		return operation, surface.Errorf(surface.ActionNotSupported, "the app offers no way to send Enter to this field").
			With("check", "supported").Suggest("Leave out --enter, and click the button that submits it.")
	}
	operation.Do = platform.AppendText
	return operation, nil
}

func checkWritable(text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return surface.Errorf(surface.InvalidArgs, "an app's field takes only UTF-8 text without NUL bytes")
	}
	return nil
}

// numberWithin refuses what the app would silently clamp.
func numberWithin(text string, bounds *surface.Range) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	valid := err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	switch {
	case bounds != nil && (!valid || number < bounds.Min || number > bounds.Max):
		return 0, surface.Errorf(surface.InvalidArgs, "this control takes a number from %g to %g", bounds.Min, bounds.Max)
	case !valid:
		return 0, surface.Errorf(surface.InvalidArgs, "this control takes a number")
	}
	return number, nil
}

// translateKeys maps the few keys that have an accessibility action of their own.
func translateKeys(step surface.Step, element *platform.Element) (platform.Ability, error) {
	keys := step.Action.Keys
	opener := surface.Key{Name: "right"}
	if step.Target.Is(surface.StateExpanded) {
		opener.Name = "left"
	}
	switch {
	case len(keys) == 1 && keys[0] == surface.Key{Name: "enter"} && element.Can.Has(platform.Confirm):
		return platform.Confirm, nil
	case len(keys) == 1 && keys[0] == opener && element.Can.Has(platform.Disclose):
		return platform.Disclose, nil
	}
	return 0, surface.Errorf(surface.ActionNotSupported, "these keys cannot be sent to an app in the background").
		With("check", "supported").
		Suggest("Enter works on a field or row, Right on a collapsed row and Left on an expanded one. For a shortcut, click its menu item.")
}
