package atspi

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryLineInViewIsFound(t *testing.T) {
	const size = 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var pixels []int
		for line := random.IntN(1 << 20); len(pixels) < 600; line++ {
			if random.IntN(10) == 0 {
				// A filter hides these.
				line += random.IntN(100_000)
			}
			pixels = append(pixels, slices.Repeat([]int{line}, 1+random.IntN(40))...)
		}
		shown := slices.Compact(slices.Clone(pixels))
		pixels = append(pixels, slices.Repeat([]int{-1}, random.IntN(2)*100)...)
		if random.IntN(2) == 0 {
			slices.Reverse(pixels)
		}
		found := linesBetween(0, len(pixels)-1, size, func(at int) int { return pixels[at] })
		if len(found) > len(shown)+len(pixels)/size || slices.ContainsFunc(shown, func(line int) bool { return !slices.Contains(found, line) }) {
			t.Fatalf("found %v of %v", found, shown)
		}
	}
}
