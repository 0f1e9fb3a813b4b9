package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

var secretWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)pass(word|phrase|code|wort)|\b(pin|secret|token|otp)\b`)
})

// eventOf describes a request without what it types.
func eventOf(request Request) surface.Event {
	action := request.Action
	event := surface.Event{
		Session: request.Session, Command: string(action.Verb), Surface: request.Surface, Target: request.Target, DryRun: request.DryRun,
		TextLength: utf8.RuneCountInString(typedText(action)),
	}
	if request.Pin != nil {
		event.Surface, event.Target = request.Pin.place.ID, string(request.Pin.identity.Role)+":"
	}
	words := slices.Clone(action.Files)
	switch action.Verb {
	case surface.Goto:
		event.URL = action.Text
	case surface.Select, surface.Choose:
		words = append(words, action.Text)
	case surface.Open:
		words = append(words, action.Location.String())
	case surface.Scroll:
		words = append(words, string(action.Direction))
	case surface.Drag:
		words = append(words, request.Destination)
	default:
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
	if action.Verb == surface.Goto || action.Verb == surface.Select || action.Verb == surface.Choose {
		return ""
	}
	return action.Text
}

// mayBePassword errs towards yes: a prompt behind ssh, or a page's own dialog, does not say what it asks for.
func mayBePassword(p *plan) bool {
	target, screen := p.step.Target, p.view.Screen
	if target.Is(surface.StateSecure) || p.step.Action.Verb == surface.Accept {
		return true
	}
	signs := append([]string{target.Name, p.view.Surface.Question}, p.view.Surface.Conditions...)
	if screen != nil {
		signs = append(signs, screen.Text[strings.LastIndexByte(strings.TrimSpace(screen.Text), '\n')+1:])
		if cursor := screen.Cursor; cursor != nil && cursor.Row >= 0 && cursor.Row < len(screen.Lines) {
			signs = append(signs, screen.Lines[cursor.Row])
		}
	}
	return slices.ContainsFunc(signs, secretWords().MatchString)
}
