package fuzzy

import "strings"

// Nearest returns the name that a word is most likely a slip for, or "".
func Nearest(word string, names []string) string {
	best := ""
	least := min(len(word)/3, 2) + 1
	for _, name := range names {
		if apart := len(name) - len(word); max(apart, -apart) >= least {
			continue
		}
		if edits := distance(strings.ToLower(word), strings.ToLower(name)); edits < least {
			best = name
			least = edits
		}
	}
	return best
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b string) int {
	// edits[i][j] is the distance between a[:i] and b[:j].
	edits := make([][]int, len(a)+1)
	for i := range edits {
		edits[i] = make([]int, len(b)+1)
		for j := range edits[i] {
			switch {
			case i == 0 || j == 0:
				edits[i][j] = i + j
			case a[i-1] == b[j-1]:
				edits[i][j] = edits[i-1][j-1]
			default:
				edits[i][j] = min(edits[i-1][j], edits[i][j-1], edits[i-1][j-1]) + 1
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					edits[i][j] = min(edits[i][j], edits[i-2][j-2]+1)
				}
			}
		}
	}
	return edits[len(a)][len(b)]
}
