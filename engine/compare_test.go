package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAComparisonAccountsForEveryNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() []sketch {
		all := make([]sketch, random.IntN(12))
		for i := range all {
			all[i] = sketch{handle: random.Uint32N(6), label: random.Uint32N(4), state: random.Uint32N(2), row: random.Uint32N(3), at: i}
		}
		return all
	}
	for range 2000 {
		before := draw()
		after := draw()
		if same := compareSketches(decodeSketches(encodeSketches(before)), before); len(same.changes)+len(same.gone) > 0 || same.reordered {
			t.Fatalf("%v differs from itself by %+v", before, same)
		}
		paired := slices.DeleteFunc(pair(before, after), func(was int) bool { return was < 0 })
		slices.Sort(paired)
		if gone := compareSketches(before, after).gone; len(slices.Compact(paired))+len(gone) != len(before) {
			t.Fatalf("from %v to %v, %v are kept and %v are gone", before, after, paired, gone)
		}
	}
}
