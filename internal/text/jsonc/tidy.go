package jsonc

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

const (
	maxDepth = 64
	// maxValues bounds the memory of a parse. No recipe, pack or task of 1 MiB can reach it.
	maxValues = 500_000
)

// tidy prepares the text for hujson, which has no limits of its own and is stricter than the formats promise.
// It keeps every offset, while it lowers True and NULL, and blanks comments, no-break spaces and tabs in strings.
//
// It cuts the text short where that passes a limit or leaves something open. The error says which,
// and stands only if the parser finds no fault before that point.
func (s *source) tidy() (text []byte, unfinished error) {
	text = bytes.Clone(s.text)
	var open []int
	values := 0
	for at := 0; at < len(text); {
		rest := text[at:]
		r, size := utf8.DecodeRune(rest)
		switch {
		case r == '"':
			size = tidyString(rest)
			if size < 0 {
				return text[:at], s.at(at).Errorf("this quote is not closed on its line").Suggest(`End the text with ", and write a line break as \n.`)
			}
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			size = blank(comment)
		case bytes.HasPrefix(rest, []byte("/*")):
			inside, _, closed := bytes.Cut(rest[2:], []byte("*/"))
			if !closed {
				return text[:at], s.at(at).Errorf("this comment is never closed").Suggest("End it with */.")
			}
			size = blank(rest[:len(inside)+4])
		case r == '{' || r == '[':
			if len(open) == maxDepth {
				return text[:at], s.at(at).Errorf("this is nested more than %d deep", maxDepth).Suggest("Make it flatter.")
			}
			open = append(open, at)
			values++
		case r == '}' || r == ']':
			open = open[:max(len(open)-1, 0)]
		case r == ',' || r == ':':
			values++
		case 'A' <= r && r <= 'Z':
			rest[0] += 'a' - 'A'
		case r >= utf8.RuneSelf && unicode.IsSpace(r):
			blank(rest[:size])
		}
		if values > maxValues {
			return nil, s.at(at).Errorf("there are more than 500,000 values").Suggest("Split it.")
		}
		at += size
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		closer := map[byte]byte{'{': '}', '[': ']'}[text[last]]
		return text, s.at(last).Errorf("this %c is never closed", text[last]).Suggest("End it with %c.", closer)
	}
	return text, nil
}

// tidyString blanks the control characters of the string that starts the text.
// It returns the string's length, or -1 if the line ends first.
func tidyString(text []byte) int {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '"':
			return i + 1
		case text[i] == '\\':
			i++
		case text[i] < ' ':
			text[i] = ' '
		}
	}
	return -1
}

// blank overwrites the text with spaces, and returns its length.
func blank(text []byte) int {
	for i := range text {
		text[i] = ' '
	}
	return len(text)
}
