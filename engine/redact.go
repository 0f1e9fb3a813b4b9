package engine

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

// eventOf describes a request without what it types.
func eventOf(request Request) surface.Event {
	action := request.Action
	event := surface.Event{
		Session: request.Session, Command: string(action.Verb), Surface: request.Surface, Target: request.Target, DryRun: request.DryRun,
		TextLength: utf8.RuneCountInString(typedText(action)),
	}
	if request.Pin != nil {
		event.Surface = request.Pin.place.ID
		event.Target = string(request.Pin.identity.Role) + ":"
	}
	words := slices.Clone(action.Files)
	switch text := action.Verb.Info().Text; {
	case text == surface.AddressText:
		event.URL = action.Text
	case text == surface.PathText, text == surface.SizeText:
		words = append(words, action.Text)
	case action.Location.Path != "":
		words = append(words, action.Location.String())
	case action.Direction != surface.IntoView:
		words = append(words, string(action.Direction))
	case request.Destination != "":
		words = append(words, request.Destination)
	}
	for _, key := range action.Keys {
		words = append(words, maskedKey(key))
	}
	if action.Enter {
		words = append(words, "Enter")
	}
	event.Argument = strings.Join(words, " ")
	return event
}

// maskedKey hides a key that types a character, since a password can be pressed as well as typed.
func maskedKey(key surface.Key) string {
	name := key.String()
	if bare := strings.TrimPrefix(strings.ToLower(name), "shift+"); utf8.RuneCountInString(bare) == 1 || bare == "space" {
		return "•"
	}
	return name
}

func typedText(action surface.Action) string {
	if action.Verb.Info().Text != surface.TypedText {
		return ""
	}
	return action.Text
}

// mayBePassword errs towards yes: a prompt behind ssh, or a page's own dialog, does not say what it asks for.
func mayBePassword(p *plan) bool {
	target := p.step.Target
	screen := p.view.Screen
	if target.Is(surface.StateSecure) || target.Is(surface.StateSensitive) || p.view.Surface.Is(surface.PasswordPrompt) || p.view.Surface.Is(surface.CredentialPrompt) || p.step.Action.Verb == surface.Accept {
		return true
	}
	signs := []string{target.Name, p.view.Surface.Question}
	if screen == nil {
		signs = append(signs, p.view.labelsAround(p.at)...)
	} else {
		signs = append(signs, screen.Text[strings.LastIndexByte(strings.TrimSpace(screen.Text), '\n')+1:])
		if cursor := screen.Cursor; cursor != nil && cursor.Row >= 0 && cursor.Row < len(screen.Lines) {
			signs = append(signs, screen.Lines[cursor.Row])
		}
	}
	return slices.ContainsFunc(signs, sensitive.Label)
}

// labelsAround returns the names of the groups around a field, and for one with no name the text before it.
func (v *View) labelsAround(at int) (labels []string) {
	if at > 1 && v.entries[at].folded == "" {
		labels = append(labels, v.entries[at-1].node.Name)
	}
	for up := v.entries[at].parent; up > 0; up = v.entries[up].parent {
		if node := v.entries[up].node; node.Role == surface.RoleGroup || isForm(node) {
			labels = append(labels, node.Name)
		}
	}
	return labels
}

// fieldTexts returns what has been typed into a view's fields, by anyone.
func (v *View) fieldTexts() (texts []string) {
	for _, e := range v.entries {
		if e.node.Value != "" && e.node.Takes(surface.Type) {
			texts = append(texts, e.node.Value)
		}
	}
	return texts
}
