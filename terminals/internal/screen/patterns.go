package screen

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Pattern is one of the user's own kinds of target. If its expression has a
// group, the first group is the target.
type Pattern struct {
	Name       string
	Expression *regexp.Regexp
}

// PatternsOf returns the patterns in order of name.
func PatternsOf(named map[string]*regexp.Regexp) []Pattern {
	var patterns []Pattern
	for _, name := range slices.Sorted(maps.Keys(named)) {
		patterns = append(patterns, Pattern{Name: name, Expression: named[name]})
	}
	return patterns
}

func findMatches(text string, patterns []Pattern) []found {
	var matches []found
	for _, pattern := range patterns {
		for _, at := range pattern.Expression.FindAllStringSubmatchIndex(text, -1) {
			if len(at) > 2 && at[2] >= 0 {
				at = at[2:]
			}
			if name := text[at[0]:at[1]]; strings.TrimSpace(name) != "" {
				matches = append(matches, found{role: "match", name: name, kind: pattern.Name, start: at[0], end: at[1]})
			}
		}
	}
	return matches
}
