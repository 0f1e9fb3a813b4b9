// Package recipes finds the recipes and packs that apply to a surface.
package recipes

import (
	"slices"
	"strings"
	"sync"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/surface"
)

// Matches is what recipes and packs say about one view.
type Matches struct {
	Recipes []*recipe.Recipe
	// Names are those that the recipes give to nodes.
	Names map[*surface.Node][]string
	// Packs names those that have an adapter for the surface.
	Packs []string
}

// Any reports whether anything applies.
func (m Matches) Any() bool { return len(m.Recipes)+len(m.Packs) > 0 }

// String lists the recipes and the packs.
func (m Matches) String() string {
	var labels []string
	for _, r := range m.Recipes {
		labels = append(labels, r.Label)
	}
	return strings.Join(append(labels, m.Packs...), ", ")
}

// Index remembers what applies to the surface that it was last asked about. Its methods read files.
type Index struct {
	// Library and Packs may be nil.
	Library *recipe.Library
	Packs   *pack.Store

	mu      sync.Mutex
	surface string
	last    Matches
}

// Reload is Match, with the files read again.
func (x *Index) Reload(view *engine.View) Matches {
	x.mu.Lock()
	x.surface = ""
	x.mu.Unlock()
	return x.Match(view)
}

// Match returns what applies to a view.
func (x *Index) Match(view *engine.View) Matches {
	if x.Library == nil {
		return Matches{}
	}
	matches := x.lookUp(view.Surface)
	matches.Names = map[*surface.Node][]string{}
	for _, r := range matches.Recipes {
		for _, name := range recipe.Names(r.Targets) {
			nodes, _ := r.Nodes(view, name)
			for _, node := range nodes {
				if !slices.Contains(matches.Names[node], name) {
					matches.Names[node] = append(matches.Names[node], name)
				}
			}
		}
	}
	return matches
}

func (x *Index) lookUp(s surface.Surface) Matches {
	x.mu.Lock()
	defer x.mu.Unlock()
	if asked := strings.Join([]string{s.ID, s.Instance, s.App, s.Title, s.URL}, "\x00"); asked != x.surface {
		x.surface = asked
		x.last = Matches{Recipes: x.Library.Matching(s)}
		if x.Packs != nil {
			x.last.Packs = x.Packs.Adapters(s)
		}
	}
	return x.last
}
