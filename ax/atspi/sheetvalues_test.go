package atspi

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

func TestAFormulaIsWholeOrSaysThatItIsCut(t *testing.T) {
	t.Parallel()
	escape := strings.NewReplacer(`\`, `\\`, `;`, `\;`, `=`, `\=`, `,`, `\,`, `:`, `\:`)
	random := rand.New(rand.NewPCG(5, 6))
	signs := []rune(`A1é\=,:;"`)
	for range 1000 {
		formula := ""
		for range 1 + random.IntN(8) {
			formula += string(signs[random.IntN(len(signs))])
		}
		attribute := escape.Replace(formula)
		want := "=" + formula
		if cut := strings.IndexAny(attribute, ":;"); cut >= 0 {
			attribute = attribute[:cut]
			want = want[:strings.IndexAny(want, ":;")] + surface.FormulaCut
		}
		if got := parseFormula(attribute); got != want {
			t.Fatalf("%q gave %q, and not %q", attribute, got, want)
		}
	}
}
