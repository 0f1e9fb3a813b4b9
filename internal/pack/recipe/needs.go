package recipe

import (
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// Needs is what a recipe, or one of its actions, takes to run. Each list is sorted.
type Needs struct {
	Capabilities []engine.Capability `json:"capabilities"`
	Verbs        []surface.Verb      `json:"verbs"`
	// Values are the names that the caller supplies.
	Values []string `json:"values"`
	// Verifies is set when a waitFor or verify follows the last step that acts.
	Verifies bool `json:"verifies"`
}

// Needs works out what the named actions take. Without a name it does so for the whole recipe.
func (r *Recipe) Needs(actions ...string) Needs {
	read, act := engine.CapabilitiesFor(r.Surface.Kind)
	needs := Needs{Verbs: []surface.Verb{}, Values: []string{}}
	pictures := false
	if len(actions) == 0 {
		actions = Names(r.Actions)
		for _, target := range r.Targets {
			pictures = pictures || target.Capture != nil
		}
	}
	needs.Verifies = len(actions) > 0
	for _, name := range actions {
		verifies := false
		for _, step := range r.Actions[name].Steps {
			if step.Verb != "" {
				needs.Verbs = append(needs.Verbs, step.Verb)
			}
			if step.Value != "" && !slices.ContainsFunc(needs.Values, func(name string) bool { return strings.EqualFold(name, step.Value) }) {
				needs.Values = append(needs.Values, step.Value)
			}
			verifies = step.Do == waitFor || step.Do == verify || verifies && step.Verb == ""
			pictures = pictures || step.Do == capture
		}
		needs.Verifies = needs.Verifies && verifies
	}
	needs.Capabilities = []engine.Capability{read}
	if len(needs.Verbs) > 0 {
		needs.Capabilities = append([]engine.Capability{act}, r.Declared...)
	}
	if pictures {
		needs.Capabilities = append(needs.Capabilities, engine.TakePictures)
	}
	needs.Capabilities = sortedSet(needs.Capabilities)
	needs.Verbs = sortedSet(needs.Verbs)
	needs.Values = sortedSet(needs.Values)
	return needs
}

func sortedSet[T ~string](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// grant has the engine itself hold an action, or with no name the recipe's reading, to what
// the recipe declares. A pack's grant replaces it, and still covers no more than the recipe does.
func (r *Recipe) grant(action string, covers func(surface.Surface) bool) (*engine.Grant, error) {
	if r.Source == nil || r.Source.Grant == nil {
		needs := r.Needs()
		return &engine.Grant{
			Holder: "the recipe " + r.ID, Covers: covers, Verbs: needs.Verbs,
			Capabilities: append(needs.Capabilities, engine.NativeInput, engine.TakePictures),
			Risks:        []surface.Risk{surface.RiskFocus, surface.RiskPointer},
		}, nil
	}
	given, err := r.Source.Grant(r, action)
	if err != nil {
		return nil, err
	}
	grant := *given
	grant.Covers = func(s surface.Surface) bool { return covers(s) && given.Covers != nil && given.Covers(s) }
	grant.Capabilities = slices.DeleteFunc(slices.Clone(given.Capabilities), func(c engine.Capability) bool {
		return c == engine.TypeInTerminal && len(r.Declared) == 0
	})
	return &grant, nil
}
