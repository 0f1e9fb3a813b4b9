package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// listFor lists as much as it takes to know what a name means. That never depends on which channel is quickest:
// a name that tmux owns needs no other channel, and any other name needs them all, since each could hold a rival.
func (e *Engine) listFor(ctx context.Context, name string) (Listing, error) {
	listing, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		at   int
		part Listing
	}
	listers := adaptersThat[lister](e)
	answers := make(chan answer, len(listers))
	for i, adapter := range listers {
		go func() { answers <- answer{i, e.list(listing, adapter)} }()
	}
	parts := make([]Listing, len(listers))
	var late []string
	for range listers {
		next := <-answers
		if slices.ContainsFunc(next.part.Surfaces, func(s surface.Surface) bool { return tmuxOwns(s, name) }) {
			return e.withMarks(next.part), nil
		}
		parts[next.at] = next.part
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			late = append(late, listers[next.at].Info().Name)
		}
	}
	all := e.withMarks(merge(parts))
	if id, err := pickSurface(all, name); err == nil && len(late) > 0 {
		return all, unsettled(name, id, late)
	}
	return all, nil
}

// tmuxOwns reports that the name is a pane's id, its place, or the name that it was given. No program can choose any of those.
func tmuxOwns(s surface.Surface, name string) bool {
	if surface.Scheme(s.ID) != "tmux" {
		return false
	}
	isGiven := s.Name != "" && !s.Self && surface.FoldText(s.Name) == surface.FoldText(name)
	return isGiven || s.ID == "tmux:"+name || s.Place == name
}

func unsettled(name, id string, late []string) error {
	return surface.Errorf(surface.Timeout, "%q matches %s, but %s did not answer in time, and may have another match", name, id, strings.Join(late, " and ")).
		Suggest("If that is the one, use -s %s, which waits for no other channel. Otherwise allow more with --timeout.", id)
}
