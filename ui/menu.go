package ui

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// showMenu lists what can be done to a node, default first.
func (c *cockpit) showMenu(s subject) {
	menu := &chooser{title: text(heading, s.String())}
	if s.view.Screen == nil {
		menu.note = text(nil, s.view.Pick(s.node).Within())
	}
	for _, state := range []surface.State{surface.StateDisabled, surface.StateCovered} {
		if s.node.Is(state) {
			menu.note = text(bad, string(state))
		}
	}
	if !c.readOnly {
		if url := urlOf(s); url != "" && c.openURL != nil && len(s.node.Actions) == 0 {
			menu.choices = append(menu.choices, choice{label: "Open in the browser", shortcut: "open-link", run: func() { c.openPage(url) }})
		}
		if s.node.Role == surface.RolePath && len(s.node.Actions) == 0 {
			menu.choices = append(menu.choices, choice{label: "Open in the editor", shortcut: "open-link", run: func() { c.openFile(s) }})
		}
		for _, action := range actionsOf(s) {
			menu.choices = append(menu.choices, c.actionChoice(s, action))
		}
		menu.choices = append(menu.choices, c.recipeActions(c.viewer.document, s.node)...)
	}
	if words := s.view.Text(s.node); words != "" {
		row := c.copyChoice(textNoun(s), func() string { return words })
		if s.view.Screen != nil && !s.isRoot() {
			row.shortcut = "copy"
		}
		menu.choices = append(menu.choices, row)
	}
	if s.pasteable() != "" && !c.readOnly {
		menu.choices = append(menu.choices, choice{label: "Paste into…", shortcut: "paste", run: func() { c.showDestinations(s) }})
	}
	if s.isRoot() {
		menu.choices = append(menu.choices, c.copyChoice("id", func() string { return s.view.Surface.ID }))
	} else {
		menu.choices = append(menu.choices, c.copyChoice("selector", func() string { return s.view.Selector(s.node) }))
	}
	menu.choices = append(menu.choices, c.copyChoice("command", func() string { return c.defaultCommand(s) }),
		choice{label: "Capture", shortcut: "capture", run: func() { c.capture(s) }})
	if _, ok := s.root().route(surface.Focus); ok && !c.readOnly {
		menu.choices = append(menu.choices, c.actionChoice(s.root(), surface.Action{Verb: surface.Focus}))
	}
	for _, verb := range []surface.Verb{surface.Goto, surface.Close} {
		if _, ok := s.root().route(verb); ok && !c.readOnly {
			menu.choices = append(menu.choices, c.actionChoice(s.root(), surface.Action{Verb: verb}))
		}
	}
	c.offer(menu)
}

// actionsOf lists the actions that have a route and would change something.
func actionsOf(s subject) []surface.Action {
	var actions []surface.Action
	on := s.node.Is(surface.StateChecked) || s.node.Is(surface.StatePressed)
	for _, verb := range s.node.Actions {
		_, routed := s.route(verb)
		switch {
		case !routed, verb == surface.Check && on, verb == surface.Uncheck && !on && !s.node.Is(surface.StateMixed):
		case verb == surface.Scroll:
			for _, direction := range []surface.Direction{surface.Down, surface.Up, surface.Top, surface.Bottom} {
				actions = append(actions, surface.Action{Verb: verb, Direction: direction})
			}
		default:
			actions = append(actions, surface.Action{Verb: verb})
		}
	}
	if _, routed := s.route(surface.Scroll); routed && s.node.Is(surface.StateOffscreen) {
		actions = append(actions, surface.Action{Verb: surface.Scroll})
	}
	if _, routed := s.route(surface.Hover); routed && !s.isRoot() && !s.node.Is(surface.StateHidden) {
		actions = append(actions, surface.Action{Verb: surface.Click, Double: true}, surface.Action{Verb: surface.Click, Button: surface.RightButton})
		if !s.node.Takes(surface.Hover) {
			actions = append(actions, surface.Action{Verb: surface.Hover})
		}
	}
	return actions
}

func (c *cockpit) actionChoice(s subject, action surface.Action) choice {
	verb, word := action.Verb, wordFor(action)
	route, _ := s.route(routedAs(action))
	ch := choice{
		label: strings.ToUpper(word[:1]) + word[1:], note: text(faint, routeWords(route)),
		run: func() { c.act(s, action) }, command: func() string { return c.example(s, action) },
	}
	if route.Risk != surface.RiskBackground {
		ch.note = canvas.Join(text(faint, string(route.Channel)+" · "), text(bad, string(route.Risk)))
	}
	switch {
	case verb == surface.Type && s.isRoot() && s.view.Screen != nil:
		ch.label, ch.run = "Type…", func() { c.startTyping(s) }
	case verb == surface.Fill, verb == surface.Type, verb == surface.Press, verb == surface.Run, verb == surface.Choose, verb == surface.Upload:
		ch.label, ch.run = ch.label+"…", func() { c.startEditing(s, verb) }
	case verb == surface.Goto:
		ch.label, ch.run = "Go to an address…", func() { c.startEditing(s, verb) }
	case verb == surface.Close:
		ch.label = "Close the tab"
	case verb == surface.Select:
		ch.label, ch.run = "Select…", func() { c.showOptions(s) }
	case isChoice(s):
		ch.label = "Answer with this"
	case verb == surface.Focus:
		ch.label = "Go there"
	case verb == surface.Scroll && action.Direction == surface.IntoView:
		ch.label = "Scroll into view"
	case verb == surface.Scroll:
		ch.label += " " + string(action.Direction)
	}
	return ch
}

func (c *cockpit) copyChoice(what string, words func() string) choice {
	return choice{label: "Copy " + what, run: func() { c.copy(what, words()) }}
}

func (c *cockpit) showOptions(s subject) {
	if s.node.OptionsAppear {
		c.startEditing(s, surface.Select)
		return
	}
	route, _ := s.route(surface.Select)
	list := &chooser{title: text(heading, s.String()), note: text(faint, routeWords(route)), placeholder: "filter"}
	for i, option := range s.view.Options(s.node) {
		name := s.view.OptionName(option)
		ch := choice{label: name, run: func() { c.act(s, surface.Action{Verb: surface.Select, Text: name}) }}
		if option.Is(surface.StateSelected) || name == s.node.Value {
			ch.note, list.at = text(faint, "selected"), i
		} else if option.Is(surface.StateDisabled) {
			ch.note = text(faint, "disabled")
		}
		list.choices = append(list.choices, ch)
	}
	if len(list.choices) == 0 {
		c.inform(s.String() + " shows no options")
		return
	}
	c.offer(list)
}

func (c *cockpit) bindingChoices(wanted func(*binding) bool) []choice {
	var choices []choice
	for _, b := range c.keys.bindings {
		if b.acts && c.readOnly || !wanted(b) {
			continue
		}
		var keys []line
		for _, key := range b.keys {
			keys = append(keys, text(accent, keyLabel(key)))
		}
		choices = append(choices, choice{label: b.title, note: canvas.Spaced(keys...), about: b.doc, binding: b, run: func() { c.invoke(b) }})
	}
	return choices
}

func (c *cockpit) showHelp() {
	c.offer(&chooser{title: text(heading, "Keys"), placeholder: "search", choices: c.bindingChoices(func(*binding) bool { return true })})
}

func (c *cockpit) showPalette() {
	choices := c.bindingChoices(func(b *binding) bool { return !b.motion })
	for i := range choices {
		choices[i].about = ""
	}
	var surfaces []choice
	for _, s := range c.surfaces.all() {
		surfaces = append(surfaces, choice{label: "Open " + surfaceName(s), run: func() { c.enter(s) }})
	}
	c.offer(&chooser{title: text(heading, "Commands"), placeholder: "a command or a surface", choices: slices.Concat(choices, surfaces)})
}
