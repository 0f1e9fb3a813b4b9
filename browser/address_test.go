package browser

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:3000": "http://localhost:3000", "127.0.0.1:80/a?b": "http://127.0.0.1:80/a?b", " example.test/100% ": "https://example.test/100%",
		"HTTP://Example.test": "HTTP://Example.test", "[::1]:8080": "http://[::1]:8080", "About:Blank": "about:blank", "/": "file:///",
		"javascript:alert(1)": "", "JavaScript:1+1": "", "java\nscript:x": "", "chrome://settings": "", "data:text/html,x": "", "": "", "two words": "", "./absent.html": "",
	} {
		if got, err := address(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestAnAddressNeverRunsCode(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"javascript", "data", "http", "file", ":", "//", "/", "1", "a", " ", "\t", "\x00", "@", "#", "."})
	rapid.Check(t, func(t *rapid.T) {
		got, err := address(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if scheme, _, _ := strings.Cut(got, ":"); err == nil && scheme != "http" && scheme != "https" && scheme != "file" {
			t.Fatalf("it gave %q", got)
		}
	})
}
