package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// firstStandIn starts the last plane of Unicode, which is for private use.
const firstStandIn = 0x100000

// standIns carries text through Bubbles' fields, which turn tabs and line breaks into spaces and drop other
// control characters and U+FFFD. While it is in a field, the character at index i is firstStandIn+i.
type standIns []rune

func (s *standIns) encode(text string, keepsNewlines bool) string {
	return strings.Map(func(r rune) rune {
		altered := unicode.IsControl(r) || r == utf8.RuneError || r >= firstStandIn
		if !altered || r == '\n' && keepsNewlines {
			return r
		}
		at := slices.Index(*s, r)
		if at < 0 {
			at = len(*s)
			*s = append(*s, r)
		}
		return firstStandIn + rune(at)
	}, text)
}

func (s *standIns) decode(text string) string {
	return strings.Map(s.original, text)
}

func (s *standIns) original(r rune) rune {
	if r < firstStandIn {
		return r
	}
	return (*s)[r-firstStandIn]
}

// show gives each stand-in a look that is one column wide.
func (s *standIns) show(view string) string {
	return strings.Map(func(r rune) rune {
		switch s.original(r) {
		case r:
			return r
		case '\n':
			return '⏎'
		case '\t':
			return ' '
		default:
			return utf8.RuneError
		}
	}, view)
}
