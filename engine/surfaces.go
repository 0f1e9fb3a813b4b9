package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/action-tui/action/internal/ambiguous"
	"github.com/action-tui/action/surface"
)

// Listing is every surface that could be found, those that wait for the person first.
type Listing struct {
	Surfaces []surface.Surface `json:"surfaces"`
	// Unavailable explains the channels that gave nothing.
	Unavailable []Gap `json:"unavailable,omitempty"`
}

// Gap is a channel, or one surface, that could not be read.
type Gap struct {
	Adapter    string       `json:"adapter"`
	Surface    string       `json:"surface,omitempty"`
	Code       surface.Code `json:"code"`
	Reason     string       `json:"reason"`
	Suggestion string       `json:"suggestion,omitempty"`
}

func gapOf(adapter surface.Adapter, id string, err error) Gap {
	failure := surface.AsError(err)
	return Gap{Adapter: adapter.Info().Name, Surface: id, Code: failure.Code, Reason: failure.Message, Suggestion: failure.Suggestion}
}

// Surfaces asks every adapter at once.
func (e *Engine) Surfaces(ctx context.Context) Listing {
	listers := adaptersThat[lister](e)
	parts := make([]Listing, len(listers))
	var group sync.WaitGroup
	for i, adapter := range listers {
		group.Go(func() { parts[i] = e.list(ctx, adapter) })
	}
	group.Wait()
	return merge(parts)
}

func (e *Engine) list(ctx context.Context, adapter lister) Listing {
	surfaces, err := contained(func() ([]surface.Surface, error) { return adapter.List(ctx) })
	if err != nil {
		return Listing{Unavailable: []Gap{gapOf(adapter, "", err)}}
	}
	for i, s := range surfaces {
		surfaces[i].Adapter = cmp.Or[surface.Adapter](e.takeover(adapter, s), adapter).Info().Name
	}
	return Listing{Surfaces: surfaces}
}

func merge(parts []Listing) Listing {
	var waiting, rest []surface.Surface
	var gaps []Gap
	hasAgent := map[string]bool{}
	for _, part := range parts {
		for _, s := range part.Surfaces {
			if s.Kind == surface.KindAgent {
				hasAgent[s.Pane] = true
			}
		}
	}
	for _, part := range parts {
		gaps = append(gaps, part.Unavailable...)
		for _, s := range part.Surfaces {
			if hasAgent[s.ID] {
				// The agent speaks for its pane, so that one request waits once.
				s.Status, s.Question = "", ""
			}
			if s.Status == surface.StatusWaiting {
				waiting = append(waiting, s)
			} else {
				rest = append(rest, s)
			}
		}
	}
	return Listing{Surfaces: append(append([]surface.Surface{}, waiting...), rest...), Unavailable: gaps}
}

// Open reads the one surface that the scope names, or else the one that its
// session last opened or snapshotted.
func (e *Engine) Open(ctx context.Context, scope Scope, options surface.ObserveOptions) (*View, error) {
	return scope.Grant.reading(e.open(ctx, scope, options))
}

func (e *Engine) open(ctx context.Context, scope Scope, options surface.ObserveOptions) (*View, error) {
	name := scope.Surface
	if name == "" {
		id, err := e.defaultSurface(scope)
		if err != nil {
			return nil, err
		}
		return e.Observe(ctx, id, options)
	}
	var notAnID error
	if e.owner(name) != nil {
		view, err := e.Observe(ctx, name, options)
		// A title such as "tmux: notes" only looks like an id. A real id must
		// never fall back to a title that mentions it.
		if surface.CodeOf(err) != surface.SurfaceNotFound || !strings.Contains(name, ": ") {
			return view, err
		}
		notAnID = err
	}
	id, err := pickSurface(e.Surfaces(ctx), name)
	if err != nil {
		return nil, cmp.Or(notAnID, err)
	}
	return e.Observe(ctx, id, options)
}

func (e *Engine) defaultSurface(scope Scope) (string, error) {
	if scope.Snapshot != "" {
		snapshot, err := e.store.Load(scope.Session, scope.Snapshot)
		if err != nil {
			return "", err
		}
		if len(snapshot.Surfaces) == 1 {
			return snapshot.Surfaces[0].ID, nil
		}
	}
	latest, err := e.store.Latest(scope.Session)
	if err != nil {
		return "", err
	}
	if latest.Surface == "" {
		return "", surface.Errorf(surface.InvalidArgs, "no surface was named, and this session has not used one yet").
			Suggest("Name one with -s; `action-tui surfaces` lists them.")
	}
	return latest.Surface, nil
}

func pickSurface(listing Listing, name string) (string, error) {
	folded := surface.FoldText(name)
	var whole, partial []surface.Surface
	for _, s := range listing.Surfaces {
		app, title := surface.FoldText(s.App), surface.FoldText(s.Title)
		switch {
		case folded == "":
		case s.ID == "tmux:"+name:
			// This is how tmux itself and $TMUX_PANE spell it.
			return s.ID, nil
		case s.Self && s.Place != name:
			// The caller's own title often holds the command line, and so the name.
		case folded == app, folded == title, name == s.Place, name == s.URL:
			whole = append(whole, s)
		case strings.Contains(app, folded), strings.Contains(title, folded), startsURL(s.URL, folded),
			strings.HasPrefix(s.Place, name+"."), strings.HasPrefix(s.Place, name+":"):
			partial = append(partial, s)
		}
	}
	matches := whole
	if len(matches) == 0 {
		matches = partial
	}
	switch matches = withoutFrames(matches); len(matches) {
	case 1:
		return matches[0].ID, nil
	case 0:
		failure := noSuchSurface(name)
		if session, _, found := strings.Cut(name, ":"); found && slices.ContainsFunc(listing.Surfaces, func(s surface.Surface) bool {
			return strings.HasPrefix(s.ID, "tmux:") && strings.HasPrefix(s.Place, session+":")
		}) {
			failure = failure.Suggest("`action-tui surfaces` lists them. To name a tmux window, put tmux: before it, as in tmux:%s:editor.", session)
		}
		for _, gap := range listing.Unavailable {
			if gap.Code == surface.Timeout || gap.Code == surface.AppUnresponsive {
				// The surface may well be there.
				failure = surface.Errorf(gap.Code, "cannot tell which surface is %q: %s", name, gap.Reason).Suggest("%s", gap.Suggestion)
			}
		}
		if len(listing.Unavailable) > 0 {
			return "", failure.With("unavailable", listing.Unavailable)
		}
		return "", failure
	default:
		return "", ambiguous.Surfaces(matches, "%d surfaces match %q", len(matches), name)
	}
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

// startsURL matches only from the scheme or the host, so that a page cannot
// pass for another by mentioning it in its path or query.
func startsURL(url, folded string) bool {
	url = strings.ToLower(url)
	_, host, _ := strings.Cut(url, "://")
	if at := strings.IndexAny(host, "@/?#"); at >= 0 && host[at] == '@' {
		host, url = host[at+1:], ""
	}
	for _, start := range []string{url, host, strings.TrimPrefix(host, "www.")} {
		if strings.HasPrefix(start, folded) {
			return true
		}
	}
	return false
}

func noSuchSurface(name string) *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "no surface matches %q", name).Suggest("`action-tui surfaces` lists them.")
}
