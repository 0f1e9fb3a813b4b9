package surface_test

import (
	"math/rand/v2"
	"testing"

	"github.com/action-tui/action/surface"
)

func TestACellsNameLeadsBackToIt(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]surface.Cell{"A1": {}, "b7": {Row: 6, Column: 1}, "AA10": {Row: 9, Column: 26}, "XFD1048576": {Row: 1048575, Column: 16383}} {
		if got, ok := surface.ParseCell(name); !ok || got != want {
			t.Errorf("%s is %v, %t", name, got, ok)
		}
	}
	for _, name := range []string{"", "A", "7", "A0", "A01", "A-1", "A+1", "A1B", "É1", "A 1", "AAAAA1", "A99999999999999999999"} {
		if got, ok := surface.ParseCell(name); ok {
			t.Errorf("%q is %v", name, got)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cell := surface.Cell{Row: random.IntN(1 << 24), Column: random.IntN(1 << 15)}
		if got, _ := surface.ParseCell(cell.String()); got != cell {
			t.Fatalf("%#v came back as %#v", cell, got)
		}
	}
}
