package conformance_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var (
	rounds = flag.Int("rounds", 20, "how many times each adapter's list is changed under a ref")
	seed   = flag.Uint64("seed", 1, "chooses the lists and their changes")
)

// listApp is an app that also shows lists.
type listApp interface {
	showList(t *testing.T, l list) string
}

// shuffleUnderRefs takes a snapshot of a list, changes the list, and clicks a ref.
// The app must receive that very record's click, or none.
func shuffleUnderRefs(t *testing.T, w world) {
	const roundsOfAList = 4
	e, app, s := w.open(t), w.App.(listApp), &shuffler{Rand: rand.New(rand.NewPCG(*seed, 0))}
	shapes := []string{namedGroups, realRows, plainBoxes, noBoxes, bareButtons}
	if w.ButtonRole == surface.RoleOption {
		shapes = []string{menu}
	}
	heard, delivered, owed, refused := len(w.App.Received().Clicks), 0, 0, map[surface.Code]int{}
	var before list
	round := 0
	for ; round < *rounds; round++ {
		if deadline, set := t.Deadline(); set && time.Until(deadline) < testrig.Timeout {
			t.Error("the test's timeout is near")
			break
		}
		if round%roundsOfAList == 0 {
			before = s.newList(shapes[round/roundsOfAList%len(shapes)])
		}
		at, after := s.IntN(len(before.Rows)), s.change(before)
		for undetectable(before, after, at) {
			after = s.change(before)
		}
		ref := buttonRefs(t, e, app.showList(t, before), len(before.Rows))[at]
		app.showList(t, after)
		failure := click(t, e, ref)

		var want []string
		if failure == nil {
			want = []string{before.Rows[at].ID}
			delivered++
			testrig.Until(t, "the click", func() bool { return len(w.App.Received().Clicks) > heard })
		} else {
			refused[failure.Code]++
		}
		mustDeliver := due(before, after, at)
		if mustDeliver {
			owed++
		}
		// A click that a refusal let through is seen here, or at the latest in the next round.
		got := w.App.Received().Clicks[heard:]
		if !slices.Equal(got, want) || failure != nil && (mustDeliver || !isRefusal(failure)) {
			t.Errorf("seed %d, round %d: clicking %s gave %v, and the app received %q\nbefore %v\nafter  %v", *seed, round, before.Rows[at].ID, failure, got, before, after)
		}
		heard, before = heard+len(got), after
	}
	app.showList(t, before)
	if late := w.App.Received().Clicks[heard:]; len(late) > 0 {
		t.Errorf("the app received %q after the last round", late)
	}
	t.Logf("%d rounds: %d delivered (%d had to be), refused %v", round, delivered, owed, refused)
}

func isRefusal(failure *surface.Error) bool {
	return failure.Delivery == surface.NotDelivered && (failure.Code == surface.StaleRef || failure.Code == surface.AmbiguousTarget)
}

func click(t *testing.T, e *engine.Engine, ref string) *surface.Error {
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
	defer cancel()
	if _, err := e.Act(ctx, engine.Request{Target: ref, Action: surface.Action{Verb: surface.Click}}); err != nil {
		return surface.AsError(err)
	}
	return nil
}

func buttonRefs(t *testing.T, e *engine.Engine, id string, count int) (refs []string) {
	testrig.Until(t, "a button for each row", func() bool {
		taken, err := e.Snapshot(t.Context(), engine.Scope{Surface: id}, engine.SnapshotOptions{})
		if err != nil {
			t.Fatal(err)
		}
		refs = nil
		for node := range taken.Tree.All() {
			if node.Role == surface.RoleButton || node.Role == surface.RoleOption && taken.Surface.Kind == surface.KindTerminal {
				refs = append(refs, node.Ref)
			}
		}
		return len(refs) == count
	})
	return refs
}
