package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

var update = flag.Bool("update", false, "rewrite the key table in docs/cockpit.md")

func TestTheManualListsEveryKey(t *testing.T) {
	const path, start, end = "../docs/cockpit.md", "<!-- keys: go test ./ui -run Manual -update -->\n", "<!-- end of keys -->\n"
	table := "| Key | Does | Name |\n|---|---|---|\n"
	for _, b := range bindings() {
		table += fmt.Sprintf("| `%s` | %s | `%s` |\n", strings.Join(b.keys, "` `"), b.doc, b.name)
	}
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r\n", "\n"), start)
	old, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatalf("%s has lost the comments around its key table", path)
	case *update:
		if err := os.WriteFile(path, []byte(before+start+table+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	case old != table:
		t.Fatal("the key table is out of date; run: go test ./ui -run Manual -update")
	}
}

func TestRemappedKeysWorkInAnySpellingAndShowInTheFooter(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{Surface: "Deploys", Keys: map[string][]string{
		"hints": {"C-O"}, "Page_Down": {}, "down": {"shift+n", "^d"},
	}})
	r.shows("ctrl+o hints")
	r.press("j", "f", "N", "ctrl+d")
	r.shows("▌▸ combobox Region")
	r.press("ctrl+o")
	r.shows("type a label")
}

func TestBadKeysAreRefusedByName(t *testing.T) {
	for cause, keys := range map[string]map[string][]string{
		`no binding named "jump"`:                 {"jump": {"x"}},
		`hints is given "hyper+x"`:                {"hints": {"hyper+x"}},
		`"j" is the key of both hints and down`:   {"hints": {"j"}},
		`"tab" is the key of both hints and next`: {"hints": {"C-i"}},
		`stop-typing cannot be "x"`:               {"stop-typing": {"x"}},
		`stop-typing needs a key`:                 {"stop-typing": {}},
	} {
		if err := Run(t.Context(), Options{Keys: keys}); surface.CodeOf(err) != surface.InvalidArgs || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gave %v, want %s", keys, err, cause)
		}
	}
}

func TestAFieldEditsLikeAShellPrompt(t *testing.T) {
	for keys, want := range map[string]string{
		"ctrl+w": "one  two ", "ctrl+w ctrl+w": "one  ", "ctrl+w ctrl+w ctrl+w": "", "alt+b alt+b ctrl+k": "one  ",
		"home alt+f ctrl+k": "one", "home alt+d": "  two 三", "home alt+f alt+f ctrl+u": " 三", "left delete backspace": "one  two", "ctrl+j": "one  two 三",
	} {
		var f field
		f.set("one  two 三")
		for name := range strings.FieldsSeq(keys) {
			key, _ := surface.ParseKey(name)
			f.edit(input{key: key})
		}
		if f.String() != want {
			t.Errorf("%s left %q, want %q", keys, f.String(), want)
		}
	}
}
