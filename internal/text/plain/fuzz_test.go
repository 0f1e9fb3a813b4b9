package plain_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/plain"
)

func FuzzText(f *testing.F) {
	f.Add("a\x1b]52;c;eA==\a\u009b2J\x9b\u202eb\r\n\x1bP", uint8(3))
	f.Add("\xc2\x1b[m\x9b", uint8(1))
	f.Fuzz(func(t *testing.T, text string, cut uint8) {
		var streamed strings.Builder
		w, at := plain.NewWriter(&streamed), min(int(cut), len(text))
		_, _ = w.Write([]byte(text[:at]))
		_, _ = w.Write([]byte(text[at:]))
		w.Flush()
		for _, got := range []string{plain.Text(text), strings.ReplaceAll(streamed.String(), "\r", "")} {
			if !utf8.ValidString(got) || strings.ContainsFunc(got, testrig.IsTerminalControl) || strings.Count(got, "\n") != strings.Count(text, "\n") {
				t.Fatalf("became %q", got)
			}
		}
	})
}
