// Package ambiguous gives one shape to the error for a request that fits several surfaces or targets.
package ambiguous

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// Surfaces refuses to choose among surfaces, and gives each as a candidate that -s takes.
func Surfaces(surfaces []surface.Surface, format string, args ...any) *surface.Error {
	candidates := make([]surface.Candidate, len(surfaces))
	for i, s := range surfaces {
		label := strings.Join(slices.DeleteFunc([]string{s.Place, s.App, s.Title}, func(part string) bool { return part == "" }), "  ")
		role := surface.RoleWindow
		if s.Kind == surface.KindTerminal {
			role = surface.RoleTerminal
		}
		candidates[i] = surface.Candidate{
			Surface: s.ID, Label: label, Role: role, Selector: s.ID, StabilityKey: s.ID,
			Evidence: []surface.Evidence{}, FallbackChannels: []surface.Channel{},
		}
	}
	return surface.Errorf(surface.AmbiguousTarget, format, args...).
		With("surfaces", surfaces).WithCandidates(candidates).Suggest("Pass one of these ids to -s.")
}

// match is engine.Match, which cannot be named here since the engine imports this package.
type match interface{ Candidate() surface.Candidate }

// Targets refuses to choose among nodes, and gives the first of them as candidates.
func Targets[M match](nodes []*surface.Node, pick func(*surface.Node) M, format string, args ...any) *surface.Error {
	const listed = 20
	var candidates []surface.Candidate
	for _, node := range nodes[:min(len(nodes), listed)] {
		candidates = append(candidates, pick(node).Candidate())
	}
	return surface.Errorf(surface.AmbiguousTarget, format, args...).WithCandidates(candidates).With("matches", len(nodes))
}
