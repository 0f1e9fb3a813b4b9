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
	older := make([]int, len(b)+1)
	above := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j+1], row[j], above[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
