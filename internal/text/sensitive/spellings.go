package sensitive

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	shortestSecret = 3
	// shortestStart is how much of a secret must stand before a cut for that to be hidden too.
	shortestStart = 4
	// longestRespelled bounds the pattern. A longer secret is only looked for as it is.
	longestRespelled = 1024

	// percent begins an escape in an address, which may itself be a value in another.
	percent = `%(?:25)*`
	spaces  = `(?:[\s\pZ+]|` + percent + `(?i:20|09|2B|C2` + percent + `A0))*`
)

// Concealer returns a function that takes a secret out of a text, even if it has been escaped for an address or for JSON,
// its spaces have been collapsed, or "…" stands for its end. The page script's secrets.js does the same for what must
// not leave a page.
func Concealer(secret string) func(text string) string {
	secret = strings.TrimSpace(secret)
	if len(secret) < shortestSecret {
		return func(text string) string { return text }
	}
	if len(secret) > longestRespelled {
		return strings.NewReplacer(secret, "…").Replace
	}
	wholes := patternOf(secret, len(secret))
	starts := patternOf(secret, shortestStart)
	return func(text string) string {
		pieces := strings.Split(wholes.ReplaceAllLiteralString(text, "…"), "…")
		for i, piece := range pieces[:len(pieces)-1] {
			pieces[i] = starts.ReplaceAllLiteralString(piece, "")
		}
		return strings.Join(pieces, "…")
	}
}

// patternOf matches a secret. After the required number of its characters, the text may end in place of the rest.
func patternOf(secret string, required int) *regexp.Regexp {
	var pattern strings.Builder
	count := 0
	for i, word := range strings.Fields(secret) {
		if i > 0 {
			pattern.WriteString(spaces)
		}
		for _, r := range word {
			count++
			spellings := spellingsOf(r)
			if count > required {
				spellings += "|$"
			}
			pattern.WriteString("(?:" + spellings + ")")
		}
	}
	return regexp.MustCompile(pattern.String())
}

func spellingsOf(r rune) string {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	}
	var inAddress, inJSON strings.Builder
	for _, b := range []byte(string(r)) {
		fmt.Fprintf(&inAddress, "%s%02X", percent, b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		fmt.Fprintf(&inJSON, `\\u%04X`, unit)
	}
	return fmt.Sprintf(`(?i:%s|%s)|\\?%s`, &inAddress, &inJSON, regexp.QuoteMeta(string(r)))
}
