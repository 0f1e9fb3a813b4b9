package widget

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/action-tui/action/ui/internal/keys"
)

var specialKeys = map[string]rune{
	"left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd, "delete": tea.KeyDelete, "backspace": tea.KeyBackspace,
}

func press(f *Field, names string) {
	for name := range strings.FieldsSeq(names) {
		msg := tea.KeyPressMsg{Code: specialKeys[name]}
		if letter, ok := strings.CutPrefix(name, "ctrl+"); ok {
			msg = tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
		} else if letter, ok := strings.CutPrefix(name, "alt+"); ok {
			msg = tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModAlt}
		}
		f.Edit(keys.Pressed(msg))
	}
}

func paste(f *Field, text string) { f.Edit(keys.Input{Text: text, Pasted: true}) }

func drawn(f *Field, width int) (string, tea.Position) {
	frame := NewFrame(width, f.Height(width))
	f.Draw(frame.Reset(), true)
	return ansi.Strip(frame.Render()), frame.Cursor.Position
}

func TestAFieldEditsLikeAShellPrompt(t *testing.T) {
	for names, want := range map[string]string{
		"ctrl+w": "one  two ", "ctrl+w ctrl+w": "one  ", "ctrl+w ctrl+w ctrl+w": "", "alt+b alt+b ctrl+k": "one  ",
		"home alt+f ctrl+k": "one", "home alt+d": "  two 三", "home alt+f alt+f ctrl+u": " 三", "left delete backspace": "one  two",
		"ctrl+v ctrl+t alt+u ctrl+g": "one  two 三",
	} {
		for _, multiline := range []bool{false, true} {
			f := NewField(FieldOptions{Multiline: multiline})
			f.Set("one  two 三")
			press(f, names)
			if f.String() != want {
				t.Errorf("%s left %q, want %q (multiline: %t)", names, f, want, multiline)
			}
		}
	}
}

func TestKeysTreatALineBreakAsACharacter(t *testing.T) {
	for names, want := range map[string]string{
		"ctrl+u": "", "home ctrl+k": "", "home right delete": "a\ncd", "home right right delete": "abcd", "left ctrl+j": "ab\nc\nd", "left ctrl+u delete": "",
	} {
		f := NewField(FieldOptions{Multiline: true})
		f.Set("ab\ncd")
		press(f, names)
		if f.String() != want {
			t.Errorf("%s left %q, want %q", names, f, want)
		}
	}
}

func TestEditingKeepsTheRestOfAValueExactly(t *testing.T) {
	pieces := []string{"a", " ", "\t", "\n", "\r\n", "\x01", "\x1b[2J", "\uFFFD", "\U00100000", "\U00100001", "日", "e\u0301", "👩‍💻"}
	rapid.Check(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "value"), "")
		f := NewField(FieldOptions{Multiline: rapid.Bool().Draw(t, "multiline"), Masked: rapid.Bool().Draw(t, "masked")})
		f.Set(value)
		drawn(f, rapid.IntRange(3, 30).Draw(t, "width"))
		paste(f, "\t>")
		press(f, "home")
		paste(f, "<")
		if want := "<" + value + "\t>"; f.String() != want {
			t.Fatalf("got %q, want %q", f, want)
		}
	})
}

func TestAHugePasteIsKeptWhole(t *testing.T) {
	huge := strings.Repeat("\tline\n", 20_000) + strings.Repeat("x", 100_000)
	f := NewField(FieldOptions{Multiline: true})
	f.Set("a\n[]")
	press(f, "left")
	paste(f, huge)
	if f.String() != "a\n["+huge+"]" {
		t.Errorf("%d bytes became %d", len(huge)+4, len(f.String()))
	}
	if shown, cursor := drawn(f, 12); !strings.HasPrefix(shown, "›…xxxxxxxxx") || cursor.X != 11 {
		t.Errorf("it shows %q, with the cursor at %v", shown, cursor)
	}
}

func TestAPasteIntoOneLineLosesItsBreaksAndEscapes(t *testing.T) {
	f := NewField(FieldOptions{})
	paste(f, "one\r\ntwo\x1b[2J\n")
	if f.String() != "one two" {
		t.Errorf("got %q", f)
	}
}

func TestASecretShowsOnlyItsLength(t *testing.T) {
	f := NewField(FieldOptions{Masked: true, Multiline: true})
	paste(f, "ab\ncd")
	if shown, _ := drawn(f, 20); shown != "› •••••" {
		t.Errorf("it shows %q", shown)
	}
}

func TestALongCommandWrapsAndScrollsToTheCursor(t *testing.T) {
	f := NewField(FieldOptions{Multiline: true})
	f.Set("1\n2\n3\n4\n5\n6\n7\nlast 日本語")
	if shown, cursor := drawn(f, 11); shown != "›…4\n  5\n  6\n  7\n  last\n  日本語" || cursor != (tea.Position{X: 8, Y: 5}) {
		t.Errorf("it shows %q, with the cursor at %v", shown, cursor)
	}
}

func TestAFieldMarksTextThatIsOutOfSightAfterTheCursor(t *testing.T) {
	for _, c := range []struct {
		multiline         bool
		text, names, want string
	}{
		{false, "0123456789abcdef", "", "›…789abcdef"},
		{false, "0123456789abcdef", "left left", "›…56789abcd…"},
		{false, "0123456789abcdef", "home", "› 012345678…"},
		{false, "日本語のテキスト", "home", "› 日本語の …"},
		{false, "a\tb 日本 ", "home", "› a b 日本"},
		{true, "one two three\n\tfour", "home", "› one two\n  three\n   four"},
		{true, "1\n2\n3\n4\n5\n6\n7", "home", "› 1\n  2\n  3\n  4\n  5\n  6        …"},
	} {
		f := NewField(FieldOptions{Multiline: c.multiline})
		f.Set(c.text)
		press(f, c.names)
		if shown, _ := drawn(f, 12); shown != c.want {
			t.Errorf("after %q it shows %q, want %q", c.names, shown, c.want)
		}
	}
}

func TestTextThatFitsIsNotMarked(t *testing.T) {
	pieces := []string{"a", " ", "\t", "\n", "日", "e\u0301", "👩‍💻"}
	rapid.Check(t, func(t *rapid.T) {
		f := NewField(FieldOptions{Multiline: rapid.Bool().Draw(t, "multiline"), Masked: rapid.Bool().Draw(t, "masked")})
		f.Set(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5).Draw(t, "value"), ""))
		press(f, strings.Repeat("left ", rapid.IntRange(0, 15).Draw(t, "steps")))
		if shown, _ := drawn(f, 40); strings.Contains(shown, "…") {
			t.Fatalf("it shows %q", shown)
		}
	})
}
