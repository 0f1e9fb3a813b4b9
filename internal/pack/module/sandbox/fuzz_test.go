package sandbox

import (
	"strings"
	"testing"
)

// A script chooses the stack of what it throws.
func FuzzStack(f *testing.F) {
	f.Add("AAAA;AACA,gBAAD", "at f (<input>:100004:2)")
	f.Fuzz(func(t *testing.T, mappings, stack string) {
		c := compiler{files: []compiled{{Path: "a.ts", mappings: mappings}}}
		if place := c.placeOf(stack); place != "" && !strings.HasPrefix(place, "a.ts:") || strings.Contains(place, "-") {
			t.Fatalf("placed at %q", place)
		}
	})
}
