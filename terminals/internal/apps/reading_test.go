package apps

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTheCursorFollowsTheLastWordOfAnyText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"word", " ", "\n", "\r\n", "界", "$", strings.Repeat("long", 9)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces"), "")
		page := pageOf(text, rapid.SampledFrom([]int{0, 20, 81}).Draw(t, "cols"), rapid.SampledFrom([]int{0, 3, 24}).Draw(t, "rows"))
		trimmed := strings.TrimRight(text, " \r\n")
		want, cursor := trimmed[strings.LastIndexByte(trimmed, '\n')+1:], page.Cursor()
		if strings.TrimRight(cursor.Before, " ") != want || cursor.After != "" || cursor.Line != len(page.Lines())-1 {
			t.Fatalf("the cursor is at %+v, and the last line is %q", cursor, want)
		}
	})
}
