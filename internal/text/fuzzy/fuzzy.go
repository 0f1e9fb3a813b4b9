// Package fuzzy matches text loosely: it filters lists by fzf's algorithm, and finds the name behind a typing slip.
package fuzzy

import (
	"strings"
	"sync"

	"github.com/junegunn/fzf/src/algo"
	"github.com/junegunn/fzf/src/util"

	"github.com/action-tui/action/surface"
)

// Init must have run before fzf's algorithms are used.
var Init = sync.OnceFunc(func() { algo.Init("default") })

// Filter returns a filter that takes text that surface.FoldText has
// folded. It gives a positive score, higher for a better match, when the text
// has the letters of each word of the query in order and close together.
func Filter(query string) func(folded string) int {
	Init()
	words := strings.Fields(surface.FoldText(query))
	patterns := make([][]rune, len(words))
	for i, word := range words {
		patterns[i] = []rune(word)
	}
	return func(folded string) int {
		chars := util.ToChars([]byte(folded))
		score := 1
		for i, pattern := range patterns {
			match := algo.FuzzyMatchV1
			if strings.Contains(folded, words[i]) {
				match = algo.ExactMatchNaive
			}
			result, _ := match(true, false, true, &chars, pattern, false, nil)
			// Any few letters can be found somewhere along a line of text.
			if result.Start < 0 || result.End-result.Start > 4*len(pattern)+2 {
				return 0
			}
			score += max(result.Score, 0)
		}
		return score
	}
}
