package sensitive_test

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/text/sensitive"
)

func TestASecretIsConcealedInEachSpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := "Zq7k" + rapid.StringMatching(`[a-z%+&"\\<é😀 ]{0,12}`).Draw(t, "middle") + "w9"
		quoted, _ := json.Marshal(secret)
		cut := rapid.IntRange(4, len([]rune(secret))).Draw(t, "cut")
		for _, spelling := range []string{
			secret, url.PathEscape(secret), url.QueryEscape(url.QueryEscape(secret)), string(quoted[1 : len(quoted)-1]),
			strings.Join(strings.Fields(secret), " "), string([]rune(secret)[:cut]) + "…",
		} {
			got := sensitive.Concealer(secret)("Not " + spelling + ", sorry")
			if strings.Replace(got, "……", "…", 1) != "Not …, sorry" {
				t.Fatalf("%q became %q", spelling, got)
			}
		}
	})
}

func TestWhatOnlyBeginsLikeASecretStays(t *testing.T) {
	const text = "Open the passage… or pas… or pass"
	if got := sensitive.Concealer("password1")(text); got != text {
		t.Errorf("it became %q", got)
	}
}
