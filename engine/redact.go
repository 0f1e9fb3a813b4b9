package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

const (
	longestField = 500
	// Text shorter than this turns up in any sentence by chance.
	shortestSecret = 3
)

var (
	urlPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:[a-z][a-z0-9+.-]*://|\b(?:data|javascript):)\S+|[^\s"]*/[^\s"?]*\?[^\s"=]*=\S*`)
	})
	quotation   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })
	secretWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)pass(word|phrase|code|wort)|\b(pin|secret|token|otp)\b`)
	})
)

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

// messageOf leaves out what could repeat input: a refused argument, or a quotation from a screen that echoes it.
func messageOf(failure *surface.Error, typed string) string {
	switch {
	case failure.Code == surface.InvalidArgs:
		return ""
	case typed != "":
		return without(quotation().ReplaceAllString(failure.Message, `"…"`), typed)
	default:
		return failure.Message
	}
}

func without(text, typed string) string {
	if typed = strings.TrimSpace(typed); len(typed) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, typed, "…")
}

// scrubbed bounds every field, and strips the URLs in them.
func scrubbed(event surface.Event) surface.Event {
	event.URL = bareURL(event.URL)
	for _, field := range []*string{&event.Surface, &event.Target, &event.Selector, &event.Argument, &event.URL, &event.Detail} {
		if strings.Contains(*field, "/") || strings.Contains(*field, "script:") || strings.Contains(*field, "data:") {
			*field = urlPattern().ReplaceAllStringFunc(*field, func(url string) string {
				end := len(strings.TrimRight(url, `":;,.)`))
				return bareURL(url[:end]) + url[end:]
			})
		}
		*field = shorten(*field, longestField)
	}
	return event
}

// bareURL drops credentials, query and fragment. It is not net/url, as a URL that does not parse has secrets too.
func bareURL(url string) string {
	for _, scheme := range []string{"data:", "javascript:"} {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(url)), scheme) {
			return scheme + "…"
		}
	}
	start := 0
	if at := strings.Index(url, "://"); at >= 0 && !strings.ContainsAny(url[:at], "/?#@") {
		start = at + len("://")
	}
	scheme, rest := url[:start], url[start:]
	host := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		host = rest[:end]
	}
	at := strings.LastIndexByte(host, '@')
	if _, port, found := strings.Cut(host[at+1:], ":"); found && host[at+1] != '[' && strings.Trim(port, "0123456789") != "" {
		// That is no port, but the start of a password with an unescaped / ? or # in it.
		at = strings.LastIndexByte(rest, '@')
	}
	rest = rest[at+1:]
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	return scheme + rest
}
