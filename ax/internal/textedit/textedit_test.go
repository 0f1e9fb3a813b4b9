package textedit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheChangedWordsAreEdited(t *testing.T) {
	t.Parallel()
	got := Between("Title\nOne very good day.\n1. Item\nEnd", "One very bad day.\nMore\nEnd")
	if want := []Edit{{0, 6, ""}, {15, 19, "bad"}, {24, 24, "\nMore"}, {24, 32, ""}}; !slices.Equal(got, want) {
		t.Fatalf("got %+v", got)
	}
}

func TestTheEditsGiveTheWantedText(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", "bc", " ", "\n", "\n", "\r\n", "é", "😀", "."}
	text := func() string {
		var all strings.Builder
		for range random.IntN(1 << random.IntN(10)) {
			all.WriteString(pieces[random.IntN(len(pieces))])
		}
		return all.String()
	}
	for range 500 {
		old := text()
		want := text()
		got := old
		for _, edit := range slices.Backward(Between(old, want)) {
			got = got[:edit.Start] + edit.Text + got[edit.End:]
		}
		if got != want {
			t.Fatalf("%q became %q, and not %q", old, got, want)
		}
	}
}
