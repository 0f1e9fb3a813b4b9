package dialog

import (
	"strings"
	"testing"
)

func TestNoHintLabelStartsAnother(t *testing.T) {
	for _, n := range []int{1, 9, 10, 81, 82, 500} {
		labels := spellLabels(n)
		for i, a := range labels {
			for j, b := range labels {
				if i != j && strings.HasPrefix(b, a) || n <= 81 && len(a) > 2 {
					t.Fatalf("%d labels include %q and %q", n, a, b)
				}
			}
		}
	}
}
