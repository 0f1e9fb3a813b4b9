package canvas

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func anyText() *rapid.Generator[string] {
	pieces := []string{"a", "word", " ", "      ", "─────", "日", "e\u0301", "👩‍💻", "❤️", "🇩🇪", "\t", "\x1b[31m", "\x1b[2J", "\x1b]0;t\a", "\x1b", "\xff", "\u009b"}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30), func(parts []string) string { return strings.Join(parts, "") })
}

func TestOverlappingTextKeepsEveryColumnInPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const width = 20
		c := New(width+1, 1)
		c.Put(width, 0, Text(nil, "|"))
		for range 4 {
			c.Inset(0, 1).Put(rapid.IntRange(0, width).Draw(t, "x"), 0, Styled(anyText().Draw(t, "text")))
		}
		sum := 0
		for _, r := range ansi.Strip(c.String()) {
			sum += ansi.StringWidthWc(string(r))
		}
		if sum != width+1 {
			t.Fatalf("%q is %d columns wide", c.String(), sum)
		}
	})
}

func TestReflowingLosesNoWordsAndFits(t *testing.T) {
	words := strings.NewReplacer(" ", "", "─", "")
	rapid.Check(t, func(t *rapid.T) {
		line, width := Styled(anyText().Draw(t, "text")), rapid.IntRange(2, 40).Draw(t, "width")
		rows := line.Squeeze(width).Wrap(width)
		for _, row := range rows {
			if row.Width() > width {
				t.Fatalf("%q is wider than %d", row, width)
			}
		}
		if got, want := words.Replace(Join(rows...).String()), words.Replace(line.String()); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestSqueezingLeavesAnEllipsisAndDashesAlone(t *testing.T) {
	if got := Text(nil, "wait... a---b        end").Squeeze(5).String(); got != "wait... a---b  end" {
		t.Fatalf("got %q", got)
	}
}
