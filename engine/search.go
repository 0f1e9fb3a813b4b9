package engine

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/junegunn/fzf/src/algo"
	"github.com/junegunn/fzf/src/util"

	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
)

// Match is a node that a search found.
type Match struct {
	View       *View
	Node       *surface.Node
	Confidence float64
	// Why says what matched, such as "name prefix".
	Why string
	// Past is set for a match in a terminal's history. View then holds only its line, and nothing in it can be acted on.
	Past *PastLine

	// inValue is set if the query is in the node's value, and not in its name.
	inValue bool
	// at is the node's position, which saves looking it up.
	at int
}

func (v *View) matchAt(at int, confidence float64, why string) Match {
	return Match{View: v, Node: v.entries[at].node, Confidence: confidence, Why: why, at: at}
}

// position checks at against Node, since a caller may have built the match or changed it.
func (m Match) position() (at int, own bool) {
	switch {
	case m.View == nil:
		return 0, false
	case m.at < len(m.View.entries) && m.View.entries[m.at].node == m.Node:
		return m.at, true
	}
	at, own = m.View.positions()[m.Node]
	return at, own
}

// Within names the nearest row or group around the match.
func (m Match) Within() string {
	if at, own := m.position(); own {
		return m.View.within(at)
	}
	return ""
}

// Candidate works out the selector and the rest, which costs a pass over the tree.
func (m Match) Candidate() surface.Candidate {
	at, own := m.position()
	if !own {
		return surface.Candidate{}
	}
	candidate := m.View.candidate(at, m.Confidence, m.Why)
	candidate.InValue = m.inValue
	if m.Past != nil {
		// These would name whatever the screen shows now.
		candidate.Selector = ""
		candidate.StabilityKey = ""
		candidate.Rect = nil
		candidate.Row = new(m.Past.Row)
	}
	return candidate
}

// rank sorts matches best first, keeping the order of equals.
func rank(matches []Match) {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Confidence, a.Confidence) })
}

// Search ranks the nodes against a loose query, near misses included. The query
// may also be a target. A positive limit keeps only the best.
func (v *View) Search(query string, limit int) []Match {
	s := newSearch(query)
	exact := map[int]bool{}
	if s.structured {
		for _, at := range v.match(nil, s.steps) {
			exact[at] = true
		}
	}
	var matches []Match
	for at, e := range v.entries {
		match := Match{Confidence: 1, Why: "the whole target"}
		if !exact[at] {
			match = s.score(v, at)
		}
		if match.Confidence == 0 {
			continue
		}
		match.View = v
		match.Node = e.node
		match.at = at
		match.Confidence = math.Round(match.Confidence*v.weight(e.node)*100) / 100
		matches = append(matches, match)
	}
	rank(matches)
	if limit > 0 && len(matches) > limit {
		matches = matches[:limit]
	}
	return matches
}

// weight puts what can be acted on above what can only be read.
func (v *View) weight(node *surface.Node) float64 {
	weight := 1.0
	if !node.IsTarget() || node == v.Tree {
		weight *= 0.85
	}
	if node.Is(surface.StateHidden) || node.Is(surface.StateDisabled) {
		weight *= 0.9
	}
	if v.Surface.Self {
		// The caller's own pane shows the query that was just typed.
		weight *= 0.3
	}
	return weight
}

type search struct {
	// literal is the query as typed, and text is its name part; both are folded.
	literal, text string
	words         []string
	runes         []rune
	role          surface.Role
	steps         []step
	structured    bool
}

func newSearch(query string) *search {
	fuzzy.Init()
	s := &search{literal: surface.FoldName(query)}
	s.text = s.literal
	if parsed, err := parseTarget(query); err == nil && len(parsed.steps) > 0 {
		last := parsed.steps[len(parsed.steps)-1]
		s.steps = parsed.steps
		s.role = last.role
		s.structured = len(s.steps) > 1 || last.role != "" || last.nth > 0 || last.place != "" || len(last.name) > 1
		s.text = strings.TrimSpace(strings.Join(last.name, " "))
	}
	s.words = strings.Fields(s.text)
	s.runes = []rune(strings.Join(s.words, ""))
	return s
}

// score says how well a node matches, and why. The confidence is zero if it does not.
func (s *search) score(v *View, at int) Match {
	e := v.entries[at]
	if s.literal != s.text && strings.Contains(e.folded, s.literal) {
		// Screen text such as "status: ok" or "a > b" only looks like a target.
		return Match{Confidence: 0.8, Why: "part of the name"}
	}
	if s.text == "" || s.role != "" && e.node.Role != s.role {
		return Match{}
	}
	confidence, why := s.scoreName(e.typed, e.node.Role == surface.RoleText)
	if confidence > 0 && !e.node.IsTarget() && v.repeatsParent(at, 0) {
		return Match{}
	}
	inValue := confidence == 0 && e.node.Value != "" && strings.Contains(surface.FoldText(e.node.Value), s.text)
	switch {
	case confidence > 0:
	case inValue:
		confidence = 0.6
		why = "value"
	case len(s.words) > 1 && e.node.IsTarget() && s.spansContext(v, at):
		confidence = 0.65
		why = "name, with its role, row or group"
	default:
		return Match{}
	}
	if s.role != "" {
		why = "role, " + why
	}
	if s.structured {
		confidence *= 0.9
	}
	return Match{Confidence: confidence, Why: why, inValue: inValue}
}

func (s *search) scoreName(name string, prose bool) (float64, string) {
	if name == "" {
		return 0, ""
	}
	// Among equals, the name that the query covers most comes first.
	coverage := 0.05 * float64(len(s.text)) / float64(len(name))
	switch offset := strings.Index(name, s.text); {
	case name == s.text:
		return 1, "whole name"
	case offset == 0:
		return 0.88 + coverage, "name prefix"
	case offset > 0 && startsWord(name, offset):
		return 0.8 + coverage, "word in the name"
	case offset > 0:
		return 0.72 + coverage, "part of the name"
	}
	if len(s.words) > 1 && !slices.ContainsFunc(s.words, func(word string) bool { return !strings.Contains(name, word) }) {
		return 0.66 + coverage, "every word"
	}
	if confidence := s.scoreFuzzy(name, prose); confidence > 0 {
		return confidence, "letters in order"
	}
	if len(s.runes) >= 4 && oneSlipApart(name, s.text) {
		return 0.5, "one letter apart"
	}
	return 0, ""
}

func (s *search) scoreFuzzy(name string, prose bool) float64 {
	const perfectPerRune = 26
	chars := util.ToChars([]byte(name))
	result, _ := algo.FuzzyMatchV1(true, true, true, &chars, s.runes, false, nil)
	// Any few letters can be found somewhere along a line of text.
	if result.Start < 0 || prose && result.End-result.Start > len(s.runes)+len(s.runes)/3 {
		return 0
	}
	return 0.2 + 0.4*min(1, max(0, float64(result.Score))/float64(perfectPerRune*len(s.runes)))
}

// spansContext matches "delete prod" to the Delete button inside Production.
func (s *search) spansContext(v *View, at int) bool {
	e := v.entries[at]
	inName := func(word string) bool { return strings.Contains(e.folded, word) }
	if !slices.ContainsFunc(s.words, inName) {
		return false
	}
	around := string(e.node.Role) + " " + surface.FoldText(v.within(at))
	return !slices.ContainsFunc(s.words, func(word string) bool { return !inName(word) && !strings.Contains(around, word) })
}

func startsWord(name string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(name[:offset])
	return !unicode.IsLetter(before) && !unicode.IsDigit(before)
}

// oneSlipApart allows one wrong, missing, extra or swapped letter.
func oneSlipApart(a, b string) bool {
	if len(a) > len(b)+utf8.UTFMax || len(b) > len(a)+utf8.UTFMax {
		return false
	}
	x := []rune(a)
	y := []rune(b)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x = x[1:]
		y = y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x = x[:len(x)-1]
		y = y[:len(y)-1]
	}
	return len(x) <= 1 && len(y) <= 1 || len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
}
