package recipe

import (
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func FuzzRecipe(f *testing.F) {
	f.Add([]byte(testrig.Contents("testdata/every.json")))
	f.Add([]byte(`{"id":"a","surface":{"kind":"terminal","titleMatches":["*"]},"targets":{"t":"terminal:"},"actions":{"b":[{"press":"t","keys":["C-c"]},null]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Parse("f", data); testrig.Accepted(t, err) && !IsName(r.ID) {
			t.Fatalf("accepted the id %q", r.ID)
		}
	})
}
