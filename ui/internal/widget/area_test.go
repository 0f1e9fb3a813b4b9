package widget

import (
	"image"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/theme"
)

func anyText() *rapid.Generator[string] {
	pieces := []string{"a", "word", " ", "      ", "─────", "日", "e\u0301", "👩‍💻", "❤️", "🇩🇪", "\t", "\x1b[31m", "\x1b[2J", "\x1b]0;t\a", "\x1b", "\xff", "\u009b"}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30), func(parts []string) string { return strings.Join(parts, "") })
}

func TestOverlappingTextKeepsEveryColumnInPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const width = 20
		frame := NewFrame(width+1, 1)
		screen := frame.Reset()
		screen.Put(width, 0, Plain("|"))
		for range 4 {
			screen.Inset(0, 1).Put(rapid.IntRange(0, width).Draw(t, "x"), 0, Styled(anyText().Draw(t, "text")))
		}
		screen.Overlay(Text(theme.Badge, "as").Layer(rapid.IntRange(0, width-2).Draw(t, "label"), 0))
		screen.SetStyle(theme.Faint)
		sum := 0
		for _, r := range ansi.Strip(frame.Render()) {
			sum += ansi.StringWidthWc(string(r))
		}
		if sum != width+1 {
			t.Fatalf("%q is %d columns wide", frame.Render(), sum)
		}
	})
}

func TestReflowingLosesNoWordsAndFits(t *testing.T) {
	words := strings.NewReplacer(" ", "", "─", "")
	rapid.Check(t, func(t *rapid.T) {
		line := Styled(anyText().Draw(t, "text"))
		width := rapid.IntRange(2, 40).Draw(t, "width")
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
	if got := Plain("wait... a---b        end").Squeeze(5).String(); got != "wait... a---b  end" {
		t.Fatalf("got %q", got)
	}
}

func TestTheFooterKeepsItsLastTipAndClicksLandOnTheRightOne(t *testing.T) {
	frame := NewFrame(20, 1)
	frame.Reset().Footer([]Tip{{Key: "⏎", Does: "open"}, {}, {Key: "space", Does: "find"}, {Key: "?", Does: "help", Click: action.Hold{}}})
	if got := ansi.Strip(frame.Render()); got != " ⏎ open  ? help" {
		t.Errorf("the footer is %q", got)
	}
	if frame.Hit(image.Pt(8, 0)) != nil || frame.Hit(image.Pt(9, 0)) != (action.Hold{}) {
		t.Error("the click on help does not start where its key does")
	}
}
