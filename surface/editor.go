package surface

import (
	"strconv"
	"strings"
)

// Location is a place in a file. Lines and columns count from 1, and 0 leaves one out.
type Location struct {
	Path         string
	Line, Column int
}

// ParseLocation reads "path", "path:41" or "path:41:7", with or without the colon that compilers add.
func ParseLocation(text string) Location {
	l := Location{Path: text}
	rest := strings.TrimSuffix(text, ":")
	for range 2 {
		cut := strings.LastIndexByte(rest, ':')
		number, err := strconv.ParseUint(rest[cut+1:], 10, 31)
		if cut <= 0 || err != nil {
			break
		}
		rest = rest[:cut]
		l = Location{Path: rest, Line: int(number), Column: l.Line}
	}
	return l
}

// String spells it as ParseLocation reads it.
func (l Location) String() string {
	text := l.Path
	if l.Line > 0 {
		text += ":" + strconv.Itoa(l.Line)
	}
	if l.Line > 0 && l.Column > 0 {
		text += ":" + strconv.Itoa(l.Column)
	}
	return text
}
