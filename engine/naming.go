package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

// fit is how well a name matches a surface.
type fit int

const (
	noFit fit = iota
	// insideWord is "test" in "~/latest". It is never enough for an action.
	insideWord
	wholeWords
	wholeName
)

// pickSurface returns the id of the one surface that a name matches, whole or in whole words.
func pickSurface(listing Listing, name string) (string, error) {
	// This is how tmux itself and $TMUX_PANE spell it.
	if slices.ContainsFunc(listing.Surfaces, func(s surface.Surface) bool { return s.ID == "tmux:"+name }) {
		return "tmux:" + name, nil
	}
	for _, wanted := range []fit{wholeName, wholeWords} {
		if matches := fitting(listing, name, wanted); len(matches) > 0 {
			return theOnly(matches, name)
		}
	}
	return "", notListed(listing, name)
}

func nearSurfaces(listing Listing, name string) []surface.Surface {
	return fitting(listing, name, insideWord)
}

func fitting(listing Listing, name string, wanted fit) []surface.Surface {
	return withoutFrames(slices.DeleteFunc(slices.Clone(listing.Surfaces), func(s surface.Surface) bool { return fitOf(s, name) != wanted }))
}

func theOnly(matches []surface.Surface, name string) (string, error) {
	if len(matches) > 1 {
		return "", ambiguous.Surfaces(matches, "%d surfaces match %q", len(matches), name)
	}
	return matches[0].ID, nil
}

func fitOf(s surface.Surface, name string) fit {
	folded := surface.FoldText(name)
	app := surface.FoldText(s.App)
	program := surface.FoldText(s.Program)
	title := surface.FoldText(s.Title)
	switch {
	case folded == "":
		return noFit
	case s.Self && s.Place != name:
		// The caller's own title often holds the command line, and so the name.
		return noFit
	case folded == app, folded == program, folded == title, folded == surface.FoldText(s.Name), name == s.Place, name == s.URL:
		return wholeName
	case strings.HasPrefix(s.Place, name+"."), strings.HasPrefix(s.Place, name+":"):
		return wholeWords
	default:
		return max(fitInText(app, folded), fitInText(program, folded), fitInText(title, folded), fitInURL(s.URL, name))
	}
}

func fitInText(text, name string) fit {
	best := noFit
	for from := 0; ; from++ {
		offset := strings.Index(text[from:], name)
		if offset < 0 {
			return best
		}
		from += offset
		before := text[:from]
		after := text[from+len(name):]
		// A title may hold a path or an address, in which "/app" is no part of "/app-old".
		inPath := strings.ContainsAny(name, "/?") && !strings.HasPrefix(after, " ") && !endsURLPart(name, after)
		if !inPath && !splitsWord(before, name+after) && !splitsWord(before+name, after) {
			return wholeWords
		}
		best = insideWord
	}
}

// splitsWord reports that two texts meet inside a word, or inside a number such as 1.2.3.
func splitsWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	beforeLast, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, "."))
	return isWordRune(last) && isWordRune(first) ||
		unicode.IsDigit(last) && first == '.' && unicode.IsDigit(second) ||
		unicode.IsDigit(beforeLast) && last == '.' && unicode.IsDigit(first)
}

func isWordRune(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) || c == '_'
}

// fitInURL matches only from the scheme or the host, so that a page cannot
// pass for another by mentioning it in its path or query.
func fitInURL(url, name string) fit {
	_, host, _ := strings.Cut(url, "://")
	if at := strings.IndexAny(host, "@/?#"); at >= 0 && host[at] == '@' {
		host = host[at+1:]
		url = ""
	}
	best := noFit
	for _, start := range []string{url, host, strings.TrimPrefix(host, "www.")} {
		if len(start) < len(name) || !strings.EqualFold(start[:len(name)], name) {
			continue
		}
		// Letter case counts after the host.
		if path := afterHost(name); strings.HasSuffix(start[:len(name)], path) && endsURLPart(name, start[len(name):]) {
			return wholeWords
		}
		best = insideWord
	}
	return best
}

func afterHost(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		return url[end:]
	}
	return ""
}

// endsURLPart reports that the start of an address stops at the end of its host, a folder or a parameter.
func endsURLPart(start, rest string) bool {
	ends := "/?#&"
	switch {
	case rest == "", strings.HasSuffix(start, "/"):
		return true
	case !strings.ContainsAny(start, "./?#:"):
		// "example" names example.com, while "example.com" does not name example.com.test.
		ends += ":."
	case afterHost(start) == "":
		ends += ":"
	}
	return strings.ContainsAny(rest[:1], ends)
}

func notListed(listing Listing, name string) error {
	failure := noSuchSurface(name)
	if session, _, found := strings.Cut(name, ":"); found && slices.ContainsFunc(listing.Surfaces, func(s surface.Surface) bool {
		return strings.HasPrefix(s.ID, "tmux:") && strings.HasPrefix(s.Place, session+":")
	}) {
		failure = failure.Suggest("`action-tui surfaces` lists them. To name a tmux window, put tmux: before it, as in tmux:%s:editor.", session)
	}
	if len(nearSurfaces(listing, name)) > 0 {
		failure = failure.Suggest("It is only part of a word or an address. Give whole words, or an id from `action-tui surfaces`.")
	}
	failure = listing.Lacks(failure, fmt.Sprintf("which surface is %q", name))
	if len(listing.Unavailable) > 0 {
		return failure.With("unavailable", listing.Unavailable)
	}
	return failure
}

// withoutFrames drops a window that only frames another match, as a terminal's, a browser's or an editor's does, and an agent's pane.
func withoutFrames(matches []surface.Surface) []surface.Surface {
	return slices.DeleteFunc(slices.Clone(matches), func(window surface.Surface) bool {
		if slices.ContainsFunc(matches, func(s surface.Surface) bool { return s.Kind == surface.KindAgent && s.Pane == window.ID }) {
			return true
		}
		return window.Kind == surface.KindWindow && slices.ContainsFunc(matches, func(inside surface.Surface) bool {
			if inside.Kind == surface.KindPage {
				return inside.PID == window.PID && strings.HasPrefix(window.Title, inside.Title)
			}
			if inside.Kind == surface.KindEditor && inside.Adapter == window.Adapter {
				// Both titles have the workspace, which in the editor's comes last before the app.
				parts := strings.Split(inside.Title, " - ")
				return len(parts) == 1 || strings.Contains(" "+window.Title+" ", " "+parts[len(parts)-2]+" ")
			}
			return inside.Kind != surface.KindWindow && inside.Title == window.Title && strings.EqualFold(inside.Host, window.App)
		})
	})
}

func noSuchSurface(name string) *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "no surface matches %q", name).Suggest("`action-tui surfaces` lists them.")
}
