package engine

import (
	"encoding/base64"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

func FuzzTarget(f *testing.F) {
	for _, seed := range []string{`row:*Alice* > button:Delete[2]`, `button:"a > \"b"`, "@s4k9x2:e3 > css=#a > b", "Search:", "a >", `"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parseTarget(text)
		if err != nil && surface.CodeOf(err) != surface.InvalidArgs || err == nil && parsed.ref == nil && parsed.steps == nil && parsed.css == "" {
			t.Fatalf("read as %+v, %v", parsed, err)
		}
		if !utf8.ValidString(text) || len(text) > 1000 {
			return
		}
		// Whatever a node is called, its selector names it literally.
		spelled := "row:" + spell(text) + " > button:" + spell(text)
		parsed, err = parseTarget(spelled)
		if err != nil || len(parsed.steps) != 2 {
			t.Fatalf("%q read as %+v, %v", spelled, parsed, err)
		}
		for _, s := range parsed.steps {
			if s.nth != 0 || len(s.name) != 1 || !s.matchesName(surface.FoldName(text)) {
				t.Fatalf("%q has the step %#v, which is not the name %q", spelled, s, surface.FoldName(text))
			}
		}
	})
}

func FuzzEntry(f *testing.F) {
	f.Add([]byte(`{"place":{"id":"tmux:%1","instance":"7"},"identity":{"role":"button","name":"Save","context":"a","anchor":"b","up":2}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		encoded := base64.RawURLEncoding.EncodeToString(body)
		pin, err := parseEntry(entryPrefix + strconv.Itoa(entryVersion) + ":" + checksum(encoded) + ":" + encoded)
		if err != nil {
			return
		}
		text := pin.entry()
		if again, err := parseEntry(text); err != nil || again.place != pin.place || again.identity != pin.identity {
			t.Fatalf("%+v came back as %+v, %v", pin, again, err)
		}
		if _, err := parseEntry(text[:len(text)-1]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("an entry cut short gave %v", err)
		}
	})
}
