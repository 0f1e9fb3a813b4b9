package surface

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// FoldName returns the form in which names are compared: without regard to
// case, Unicode normal form, runs of space, or a trailing colon or ellipsis.
func FoldName(name string) string {
	folded := FoldText(name)
	for rest := folded; ; {
		trimmed := strings.TrimSuffix(strings.TrimSuffix(rest, "..."), ":")
		trimmed = strings.TrimSuffix(trimmed, " ")
		if trimmed == "" {
			// A button named "…" keeps its name.
			return folded
		}
		if trimmed == rest {
			return rest
		}
		rest = trimmed
	}
}

// FoldText is FoldName without the rule for a trailing colon or ellipsis.
func FoldText(text string) string {
	if isASCII(text) {
		text = strings.ToLower(text)
	} else {
		text = norm.NFC.String(cases.Fold().String(norm.NFD.String(text)))
		text = strings.ReplaceAll(text, "…", "...")
	}
	if isSingleSpaced(text) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// isSingleSpaced is the allocation-free path that most names take.
func isSingleSpaced(text string) bool {
	afterSpace := true
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && afterSpace {
			return false
		}
		afterSpace = c == ' '
	}
	return !afterSpace
}

// WithoutGlyphs leaves out the private-use characters in which icon fonts keep their pictures.
func WithoutGlyphs(name string) string {
	isGlyph := func(c rune) bool { return c >= 0xe000 && unicode.Is(unicode.Co, c) }
	if !strings.ContainsFunc(name, isGlyph) {
		return name
	}
	return strings.Join(strings.FieldsFunc(name, func(c rune) bool { return isGlyph(c) || unicode.IsSpace(c) }), " ")
}
