package surface

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParseKey(t *testing.T) {
	for text, want := range map[string]string{
		"Enter": "enter", "RETURN": "enter", "ctrl+c": "ctrl+c", "C-c": "ctrl+c", "Ctrl-C": "ctrl+c", "^c": "ctrl+c", "cmd+S": "cmd+s",
		"M-C-x": "ctrl+alt+x", "BTab": "shift+tab", "A": "A", "+": "+", "-": "-", "^": "^", "ctrl++": "ctrl++", "C--": "ctrl+-", "é": "é", " ": "space",
		"Entr": "", "": "", "ctrl+": "", "hyper+x": "", "f13": "", "\x1b": "", "\xff": "", "ab": "",
	} {
		key, err := ParseKey(text)
		if key.String() != want || (want == "") != (CodeOf(err) == InvalidArgs) {
			t.Errorf("%q gave %q, %v; want %q", text, key, err, want)
		}
	}
}

func TestAKeyReadsBackFromItsSpelling(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"ctrl", "C", "M", "s", "shift", "+", "-", "^", "a", "Z", "Tab", "f1", "İ", " "})
	rapid.Check(t, func(t *rapid.T) {
		if key, err := ParseKey(strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "pieces"), "")); err == nil {
			if again, err := ParseKey(key.String()); again != key {
				t.Fatalf("%+v read back as %+v, %v", key, again, err)
			}
		}
	})
}

func TestFoldingTwiceChangesNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "B", " ", "\t", "\u00a0", ":", ".", "…", "é", "e\u0301", "ß"})
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), "")
		if once := FoldName(name); FoldName(once) != once {
			t.Fatalf("%q folds to %q, then to %q", name, once, FoldName(once))
		}
	})
}
