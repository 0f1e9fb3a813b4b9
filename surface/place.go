package surface

import (
	"slices"
	"strconv"
	"strings"
)

// Ordinal spells a place among more twins than words such as "left" can tell apart.
func Ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

// IsPlace reports a word that a Node's Place can hold.
func IsPlace(word string) bool {
	if n, err := strconv.Atoi(strings.TrimRight(word, "stndrh")); err == nil {
		return n > 0 && word == Ordinal(n)
	}
	return slices.Contains([]string{"left", "right", "top", "bottom", "middle"}, word)
}
