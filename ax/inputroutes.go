package ax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

var (
	// menuRoute is an accessibility action that opens a menu, which grabs the keyboard.
	menuRoute = surface.Route{Channel: surface.ChannelAX, Risk: surface.RiskFocus}
	// postRoute sends keys to the app's process, and leaves the focus alone.
	postRoute     = surface.Route{Channel: surface.ChannelNative, Risk: surface.RiskBackground}
	keyboardRoute = surface.Route{Channel: surface.ChannelHID, Risk: surface.RiskFocus}
	pointerRoute  = surface.Route{Channel: surface.ChannelHID, Risk: surface.RiskPointer}
)

func usesInput(step surface.Step) bool {
	return step.Route.Channel == surface.ChannelNative || step.Route.Channel == surface.ChannelHID
}

func (a *Adapter) hasInput(observation *surface.Observation) bool {
	return a.input != nil && observation.Native.Available()
}

func isField(node *surface.Node) bool {
	return node.Role == surface.RoleTextbox || node.Role == "searchbox"
}

func isToggle(node *surface.Node) bool {
	return node.Role == surface.RoleCheckbox || node.Role == surface.RoleRadio || node.Role == "switch"
}

// offerInput adds the verbs that people expect of a control, where only the keyboard or the pointer can do them.
func (a *Adapter) offerInput(observation *surface.Observation) {
	if !a.hasInput(observation) {
		return
	}
	for node := range observation.Tree.All() {
		var verbs []surface.Verb
		switch {
		case isField(node):
			verbs = []surface.Verb{surface.Fill, surface.Type, surface.Press}
		case isMenuItem(node) && !node.Is(surface.StateHidden):
			verbs = []surface.Verb{surface.Click}
		case node.Cell != nil:
			verbs = []surface.Verb{surface.Fill}
		case node.Role == surface.RoleRadio:
			verbs = []surface.Verb{surface.Click, surface.Check}
		case isToggle(node):
			verbs = []surface.Verb{surface.Click, surface.Check, surface.Uncheck}
		case node.Role == surface.RoleCombobox && slices.ContainsFunc(node.Children, isOption):
			verbs = []surface.Verb{surface.Select}
		}
		// Fill stays a field's default, and select a combobox's.
		for i, verb := range verbs {
			if !node.Takes(verb) {
				node.Actions = slices.Insert(node.Actions, min(i, len(node.Actions)), verb)
			}
		}
	}
}

func isOption(node *surface.Node) bool { return node.Role == surface.RoleOption }

// inputRoutes are the routes by keyboard and pointer. They come after those of accessibility.
func (a *Adapter) inputRoutes(step surface.Step) []surface.Route {
	if !a.hasInput(step.Observation) {
		return nil
	}
	return a.routesIfListed(step)
}

// routesIfListed are the input routes that a step would have in a window that the window system lists.
func (a *Adapter) routesIfListed(step surface.Step) []surface.Route {
	action := step.Action
	node := step.Target
	root := node == step.Observation.Tree
	if item := rowToClick(step); item != nil {
		return rowRoutes(step, item)
	}
	if action.Verb == surface.Press && (root || node.IsTarget()) || fillsCell(step) ||
		action.Verb == surface.Type && (root || node.Role == surface.RoleTerminal) ||
		(action.Verb == surface.Type || action.Verb == surface.Fill) && (isField(node) || node.Takes(surface.Type)) {
		return a.keyRoutes(step)
	}
	switch {
	case action.IsGesture(), wheelsToRow(step),
		action.Verb == surface.Click && !root && !node.Is(surface.StateHidden),
		action.Verb == surface.Check && isToggle(node),
		action.Verb == surface.Uncheck && isToggle(node) && node.Role != surface.RoleRadio,
		action.Verb == surface.Scroll && action.Direction != surface.IntoView && !changesWithWheel(node):
		return []surface.Route{pointerRoute}
	case len(action.MoreOptions) > 0:
	case action.Verb == surface.Select && node.Role == surface.RoleCombobox && originOf(node).element.Can.Has(platform.Press):
		return []surface.Route{keyboardRoute, pointerRoute}
	case action.Verb == surface.Select && node.Role == surface.RoleCombobox:
		return []surface.Route{pointerRoute}
	}
	return nil
}

func (a *Adapter) keyRoutes(step surface.Step) []surface.Route {
	var routes []surface.Route
	toolkit := infoOf(step.Observation).window.Toolkit
	if step.Observation.AX.Available() && a.input.Posts(toolkit) && !mayOpenMenu(step) {
		routes = append(routes, postRoute)
	}
	routes = append(routes, keyboardRoute)
	if isField(step.Target) || fillsCell(step) {
		// Where the app cannot be asked to focus a field, a click does it.
		routes = append(routes, pointerRoute)
	}
	return routes
}

// mayOpenMenu reports keys that could make the app grab the keyboard, which is not background.
func mayOpenMenu(step surface.Step) bool {
	element := originOf(step.Target).element
	return element != nil && element.PressGrabs ||
		slices.ContainsFunc(step.Action.Keys, func(key surface.Key) bool { return key.Alt && !key.Cmd || key.Name == "f10" })
}

// changesWithWheel reports a control whose value the wheel changes.
func changesWithWheel(node *surface.Node) bool {
	return slices.Contains([]surface.Role{"slider", "spinbutton", surface.RoleCombobox, roleTab, "tablist"}, node.Role)
}

// checkInput refuses, before anything is announced, what could not be delivered as meant.
func (a *Adapter) checkInput(step surface.Step) error {
	if step.Route != postRoute {
		if err := a.input.Real(); err != nil {
			return err
		}
	}
	switch step.Action.Verb {
	case surface.Press:
		return nil
	case surface.Fill, surface.Type:
		return checkTypable(step)
	default:
	}
	// A minimized window has no place until it has been raised, and a row none until it has been scrolled to.
	if step.Route != pointerRoute || step.Observation.Surface.Is(surface.Minimized) || cursorRows(step) != nil || wheelsToRow(step) {
		return nil
	}
	_, _, err := a.points(step)
	return err
}

// typesEnterOnly reports a step whose text goes through accessibility, so that its own line breaks submit nothing.
func typesEnterOnly(step surface.Step) bool {
	element := originOf(step.Target).element
	return step.Action.Verb == surface.Type && step.Action.Enter && step.Target.Is(surface.StateMultiline) &&
		element.Can.Has(platform.AppendText) && !element.EchoesWrites
}

// checkTypable keeps text from acting as keys: Tab leaves a field, and Enter submits a one-line one.
func checkTypable(step surface.Step) error {
	if writesRichText(step) {
		return checkRichText(step.Action.Text)
	}
	if typesEnterOnly(step) {
		return checkWritable(step.Action.Text)
	}
	text := step.Action.Text
	allowed := ""
	switch {
	case step.Target == step.Observation.Tree, step.Target.Role == surface.RoleTerminal:
		allowed = "\t\r\n"
	case step.Target.Is(surface.StateMultiline):
		allowed = "\r\n"
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune(allowed, r) }) {
		return surface.Errorf(surface.InvalidArgs, "this text has to be typed, so it must be UTF-8 without control characters that would act as keys").
			Suggest("Send tabs, line breaks and other keys with press.")
	}
	if strings.Contains(allowed, "\t") && strings.ContainsAny(text, "\r\n") && !step.Action.Enter {
		return surface.Errorf(surface.InvalidArgs, "each line break would be typed as Enter, which may submit the line").
			Suggest("Add --enter if that is what you want.")
	}
	return nil
}
