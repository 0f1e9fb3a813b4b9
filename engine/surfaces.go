package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/action-tui/action/surface"
)

// Listing is every surface that could be found, those that need the person first.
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
	// Permission is set if the channel lacks one that can be requested.
	Permission *surface.Permission `json:"permission,omitempty"`
}

// Lacks returns the error for a surface that is not listed. If a channel did not answer in time, the surface may well be
// there. The error then has that channel's code, and says "cannot tell" and unknown, such as "whether a page is open".
func (l Listing) Lacks(notFound *surface.Error, unknown string) *surface.Error {
	for _, gap := range l.Unavailable {
		if gap.Code.IsLate() {
			return surface.Errorf(gap.Code, "cannot tell %s: %s", unknown, gap.Reason).Suggest("%s", gap.Suggestion)
		}
	}
	return notFound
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
	return e.withMarks(merge(parts))
}

func (e *Engine) list(ctx context.Context, adapter lister) Listing {
	surfaces, err := recovered(func() ([]surface.Surface, error) { return adapter.List(ctx) })
	return e.listingOf(adapter, surfaces, err)
}

func (e *Engine) listingOf(adapter lister, surfaces []surface.Surface, err error) Listing {
	if err != nil {
		gap := gapOf(adapter, "", err)
		gap.Permission = e.neededFor(surface.AsError(err))
		return Listing{Unavailable: []Gap{gap}}
	}
	for i, s := range surfaces {
		surfaces[i].Adapter = cmp.Or[surface.Adapter](e.takeover(adapter, s), adapter).Info().Name
	}
	return Listing{Surfaces: surfaces}
}

func merge(parts []Listing) Listing {
	all := Listing{Surfaces: []surface.Surface{}}
	for _, part := range parts {
		all.Surfaces = append(all.Surfaces, part.Surfaces...)
		all.Unavailable = append(all.Unavailable, part.Unavailable...)
	}
	for i := range all.Surfaces {
		agent := &all.Surfaces[i]
		if agent.Kind != surface.KindAgent || agent.Pane == "" {
			continue
		}
		if at := slices.IndexFunc(all.Surfaces, func(s surface.Surface) bool { return s.ID == agent.Pane }); at >= 0 {
			speakFor(&all.Surfaces[at], agent)
		}
	}
	for i, page := range all.Surfaces {
		if page.Errors == nil || page.Status != "" {
			continue
		}
		// Most sites have errors, and only a project's own are for the person to mend.
		if _, isOwn := surface.ServerOf(page, all.Surfaces); isOwn {
			all.Surfaces[i].Status = surface.StatusFailed
			all.Surfaces[i].Failure = page.Errors.First
		}
	}
	return all
}

// speakFor lets an agent stand for its pane, so that one request waits once.
func speakFor(pane, agent *surface.Surface) {
	agent.Sight = pane.Sight
	agent.Window = pane.Window
	if agent.Since.IsZero() && agent.Status == pane.Status {
		agent.Since = pane.Since
	}
	pane.Status = ""
	pane.Question = ""
	pane.QuestionTruncated = false
}

// Open reads the one surface that the scope names, or else the one that its
// session last opened or snapshotted.
func (e *Engine) Open(ctx context.Context, scope Scope, options surface.ObserveOptions) (*View, error) {
	return scope.Grant.reading(e.open(ctx, scope, options, false))
}

// open lets a name match part of a word if the surface is only to be read.
func (e *Engine) open(ctx context.Context, scope Scope, options surface.ObserveOptions, reads bool) (*View, error) {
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
	listing, err := e.listFor(ctx, name)
	if err != nil && scope.Grant != nil {
		// The match may be one that the caller is not to know of.
		return nil, surface.AsError(ctx.Err())
	}
	if err != nil {
		return nil, cmp.Or(notAnID, err)
	}
	id, err := pickSurface(listing, name)
	if reads && surface.CodeOf(err) == surface.SurfaceNotFound {
		if near := nearSurfaces(listing, name); len(near) > 0 {
			id, err = theOnly(near, name)
		}
	}
	if err != nil {
		return nil, cmp.Or(notAnID, err)
	}
	return e.Observe(ctx, id, options)
}

func (e *Engine) defaultSurface(scope Scope) (string, error) {
	scope, err := e.identified(scope)
	if err != nil {
		return "", err
	}
	if scope.Snapshot != "" {
		snapshot, err := e.store.Load(scope.caller(), scope.Snapshot)
		if err != nil {
			return "", err
		}
		if len(snapshot.Surfaces) == 1 {
			return snapshot.Surfaces[0].ID, nil
		}
	}
	latest, err := e.store.Latest(scope.caller())
	if err != nil {
		return "", err
	}
	if latest.Surface == "" {
		return "", surface.Errorf(surface.InvalidArgs, "no surface was named, and %s has not used one yet", scope.caller().Describe()).
			Suggest("Name one with -s; `action-tui surfaces` lists them.")
	}
	return latest.Surface, nil
}
