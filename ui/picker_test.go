package ui

import (
	"context"
	"errors"
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func pick(t *testing.T, apps surface.Adapter, query string, keys ...string) *picker {
	p := newPicker(PickOptions{Engine: newEngine(t, apps), Query: query}, nil, nil)
	r := startLoop(t, &p.loop, 80, 24)
	r.press(keys...)
	r.until("the picker end", func() bool { return r.done })
	return p
}

func TestThePickerWaitsForItsListBeforeItChooses(t *testing.T) {
	p := pick(t, deploys(), "del", "ete", "down", "enter", "x", "up", "enter")
	if p.outcome != nil || p.chosen.Candidate().Selector != "group:Production > button:Delete" {
		t.Fatalf("it chose %+v: %v", p.chosen.Node, p.outcome)
	}
}

func TestThePickerEndsWithoutAChoice(t *testing.T) {
	for key, want := range map[string]error{"enter": ErrNoMatch, "escape": ErrCancelled, "ctrl+c": ErrCancelled} {
		if p := pick(t, deploys(), "zzz", key); !errors.Is(p.outcome, want) {
			t.Errorf("%s gave %v, want %v", key, p.outcome, want)
		}
	}
}

// paging shows only its first node, unless it is asked for more.
type paging struct{ *fake.Adapter }

func (p paging) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := p.Adapter.Observe(ctx, s, options)
	if err == nil && !options.All && options.Seek == nil {
		observation.Tree.Children, observation.Partial = observation.Tree.Children[:1], "only the first rows"
	}
	return observation, err
}

func TestSearchReachesWhatPagingLeftOut(t *testing.T) {
	r := startCockpit(t, paging{deploys()}, 40, Options{Surface: "Deploys"})
	r.shows("only the first rows")
	r.press(" ship", "enter")
	r.shows("Click ax")
	r.press("escape")
	r.shows("▌ button Ship")
}
