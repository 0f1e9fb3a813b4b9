package browser

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"localhost:3000/a", "example.com/100%", "JavaScript:alert(1)", "java\tscript:1", "javascript:1/2", "[::1]:80", "./"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := address(text)
		if !testrig.Accepted(t, err) {
			return
		}
		if scheme, _, _ := strings.Cut(strings.ToLower(got), ":"); scheme != "http" && scheme != "https" && scheme != "file" && got != "about:blank" {
			t.Fatalf("it would open %q", got)
		}
	})
}
