package sensitive

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const (
	shortestSecret = 3
	// longestRespelled bounds the pattern. A longer secret is only looked for as it is.
	longestRespelled = 1024
)

// Concealer returns a function that takes a secret out of a text, even if it has been escaped for an address or for JSON,
// or its spaces have been collapsed. The page script's secrets.js does the same for what must not leave a page.
func Concealer(secret string) func(text string) string {
	secret = strings.TrimSpace(secret)
	if len(secret) < shortestSecret {
		return func(text string) string { return text }
	}
	if len(secret) > longestRespelled {
		return strings.NewReplacer(secret, "…").Replace
	}
	var pattern strings.Builder
	for i, word := range strings.Fields(secret) {
		if i > 0 {
			pattern.WriteString(`(?:[\s\pZ+]|%20|%09|%C2%A0)*`)
		}
		for _, r := range word {
			pattern.WriteString(spellingsOf(r))
		}
	}
	spellings := regexp.MustCompile(pattern.String())
	return func(text string) string { return spellings.ReplaceAllLiteralString(text, "…") }
}

func spellingsOf(r rune) string {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	}
	var escaped strings.Builder
	for _, b := range []byte(string(r)) {
		fmt.Fprintf(&escaped, "%%%02X", b)
	}
	return fmt.Sprintf(`(?:\\?%s|(?i:%s))`, regexp.QuoteMeta(string(r)), &escaped)
}
