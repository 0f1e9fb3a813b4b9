package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// visibleLead lifts a match that is in sight over any other of its sort, but not a near miss over a true match.
const visibleLead = 0.15

// ranker orders the candidates of several surfaces.
type ranker struct {
	// nearest is the surface whose candidates come first among equals.
	nearest        string
	prefersVisible bool
	// textOnly leaves out whole surfaces and a prompt's choices, which are not for pasting.
	textOnly bool
}

func (r ranker) candidates(views []*engine.View, query string) []engine.Match {
	order := func(s surface.Surface) []int {
		section, _ := sectionOf(s)
		return []int{lastIf(s.ID != r.nearest), lastIf(!s.Visible), section}
	}
	slices.SortFunc(views, func(a, b *engine.View) int {
		x, y := a.Surface, b.Surface
		return cmp.Or(slices.Compare(order(x), order(y)), strings.Compare(surfaceName(x)+x.ID, surfaceName(y)+y.ID))
	})
	folded := surface.FoldText(query)
	if folded == "" {
		return r.everything(views)
	}
	var matches []engine.Match
	for _, view := range views {
		found := view.Search(query, keptMatches)
		isRoot := func(m engine.Match) bool { return m.Node == view.Tree }
		if len(views) > 1 && strings.Contains(surface.FoldText(surfaceName(view.Surface)), folded) && !slices.ContainsFunc(found, isRoot) {
			named := view.Pick(view.Tree)
			named.Confidence, named.Why = 0.8, "the surface's name"
			found = append(found, named)
		}
		matches = append(matches, r.sift(view, found)...)
	}
	worth := func(m engine.Match) float64 {
		if r.prefersVisible && m.View.Surface.Visible {
			return m.Confidence + visibleLead
		}
		return m.Confidence
	}
	slices.SortStableFunc(matches, func(a, b engine.Match) int { return cmp.Compare(worth(b), worth(a)) })
	return matches[:min(len(matches), keptMatches)]
}

// everything is the list before there is a query: the targets, and then the text.
func (r ranker) everything(views []*engine.View) []engine.Match {
	var matches []engine.Match
	for _, targets := range []bool{true, false} {
		for _, view := range views {
			var found []engine.Match
			for node := range view.Tree.All() {
				if len(matches)+len(found) == keptMatches {
					break
				}
				if node != view.Tree && node.IsTarget() == targets && !node.Is(surface.StateHidden) && (node.Name != "" || node.Role.IsTarget()) {
					match := view.Pick(node)
					match.Why = ""
					found = append(found, match)
				}
			}
			matches = append(matches, r.sift(view, found)...)
		}
	}
	return matches
}

// sift puts a terminal's newest rows first, and lists what it repeats once.
func (r ranker) sift(view *engine.View, matches []engine.Match) []engine.Match {
	if r.textOnly {
		matches = slices.DeleteFunc(matches, func(m engine.Match) bool {
			s := subject{view, m.Node}
			return isChoice(s) || s.pasteable() == ""
		})
	}
	if view.Screen == nil {
		return matches
	}
	row := func(m engine.Match) int {
		if len(m.Node.Spans) == 0 || m.Node.Role == surface.RoleOption {
			return farthest
		}
		return m.Node.Spans[0].Row
	}
	slices.SortStableFunc(matches, func(a, b engine.Match) int { return row(b) - row(a) })
	seen := map[string]bool{}
	return slices.DeleteFunc(matches, func(m engine.Match) bool {
		key := string(m.Node.Role) + ":" + m.Node.Name
		repeated := seen[key] && m.Node.Role != surface.RoleOption
		seen[key] = true
		return repeated
	})
}
