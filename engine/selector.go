package engine

import (
	"fmt"
	"slices"

	"github.com/action-tui/action/surface"
)

// longestScope is the most text that a selector spells out to name a row.
const longestScope = 120

// Selector returns the plainest target that matches this node and no other.
func (v *View) Selector(node *surface.Node) string { return ifOwn(v, node, v.selector) }

func (v *View) selector(at int) string {
	own := v.stepFor(at)
	if v.selectsOnly(own, at) {
		return own
	}
	var scopes []string
	for up := v.entries[at].parent; up > 0; up = v.entries[up].parent {
		if v.entries[at].node.Place != "" && v.entries[up].typed == "" {
			// Where it is says more than all the text of a nameless box.
			continue
		}
		for _, scope := range v.scopesFor(up) {
			if scoped := scope + " > " + own; v.selectsOnly(scoped, at) {
				return scoped
			}
		}
		if v.entries[up].folded != "" {
			scopes = append(scopes, v.stepFor(up))
		}
	}
	chain := own
	for _, scope := range scopes {
		chain = scope + " > " + chain
		if v.selectsOnly(chain, at) {
			return chain
		}
	}
	if place := v.entries[at].node.Place; place != "" {
		// A nameless node's twins are the other nameless ones.
		for _, placed := range []string{own + "[" + place + "]", string(v.entries[at].node.Role) + `:""[` + place + "]"} {
			if v.selectsOnly(placed, at) {
				return placed
			}
		}
	}
	return v.numbered(at, own)
}

// numbered falls back on a position, which is all that tells true twins apart.
func (v *View) numbered(at int, own string) string {
	if counted := v.counted(at, own); counted != "" {
		return counted
	}
	// A hidden node with a shown twin can only be reached through its container.
	if parent := v.entries[at].parent; parent >= 0 {
		return v.counted(at, v.selector(parent)+" > "+own)
	}
	return ""
}

// counted adds a node's position among a selector's matches, or returns "" if none names it.
func (v *View) counted(at int, selector string) string {
	nth := slices.Index(v.matchText(selector), at)
	counted := fmt.Sprintf("%s[%d]", selector, nth+1)
	if nth < 0 || v.entries[at].node.Listed > 0 && !v.selectsOnly(counted, at) {
		return ""
	}
	return counted
}

func (v *View) stepFor(at int) string {
	e := v.entries[at]
	role := string(e.node.Role) + ":"
	switch {
	case at == 0 && v.Screen != nil:
		// A terminal's title changes with every command.
		return role
	case e.typed != "":
		return role + spell(e.node.Name)
	}
	if !v.isRow(at) && v.selectsOnly(role, at) {
		return role
	}
	if text := v.text(at, longestScope); text != "" && len(text) <= longestScope {
		return role + spell(text)
	}
	return role
}

// scopesFor offers ways to name a container, shortest first.
func (v *View) scopesFor(at int) []string {
	e := v.entries[at]
	if e.folded != "" {
		return []string{v.stepFor(at)}
	}
	var scopes []string
	for i := at + 1; i < e.end && len(scopes) < 2 && v.isRow(at); i++ {
		if name := v.entries[i].node.Name; len(name) > 2 && len(name) < 40 && spell(name) == name {
			scopes = append(scopes, fmt.Sprintf("%s:*%s*", e.node.Role, name))
		}
	}
	if own := v.stepFor(at); own != string(e.node.Role)+":" {
		scopes = append(scopes, own)
	}
	return scopes
}

func (v *View) selectsOnly(selector string, at int) bool {
	found := v.matchText(selector)
	return len(found) == 1 && found[0] == at
}

func (v *View) matchText(selector string) []int {
	parsed, err := parseTarget(selector)
	if err != nil {
		return nil
	}
	found, _ := v.matchAgreed(nil, parsed.steps)
	return found
}

func (v *View) candidate(at int, confidence float64, why string) surface.Candidate {
	node := v.entries[at].node
	candidate := surface.Candidate{
		Surface: v.Surface.ID, Label: node.Name, Role: node.Role, Rect: node.Rect, Within: v.within(at),
		Selector: v.selector(at), Confidence: confidence, StabilityKey: v.key(at),
		Evidence:         []surface.Evidence{{Channel: v.Source, Detail: why}},
		PreferredChannel: v.Source, FallbackChannels: []surface.Channel{},
	}
	if len(node.Actions) == 0 {
		return candidate
	}
	for i, route := range v.Routes(node, node.Actions[0]) {
		if i == 0 {
			candidate.PreferredChannel = route.Channel
		} else {
			candidate.FallbackChannels = append(candidate.FallbackChannels, route.Channel)
		}
	}
	return candidate
}
