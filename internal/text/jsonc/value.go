// Package jsonc reads JSON that people write: with comments and trailing commas, however
// it was saved. Every value knows where it stands, so that an error can point at it.
package jsonc

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// Kind is a JSON type, worded for a message.
type Kind string

// The kinds.
const (
	Null   Kind = "null"
	Bool   Kind = "true or false"
	Number Kind = "a number"
	String Kind = "text in quotes"
	List   Kind = "a list in [ ]"
	Object Kind = "an object in { }"
)

// Value is one value of a file.
type Value struct {
	Kind Kind
	// Text is a string's content, or else how a number, true, false or null is spelled.
	Text string
	// Items are those of a list or an object, in the file's order.
	Items []*Value
	// Key is the string that names a member of an object.
	Key *Value

	file   *file
	offset int
}

type file struct {
	name string
	data []byte
}

// Get returns an object's member, in any letter case, or nil. The receiver may be nil.
func (v *Value) Get(key string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for _, item := range v.Items {
		if strings.EqualFold(item.Key.Text, key) {
			return item
		}
	}
	return nil
}

// Position counts lines and characters from 1.
func (v *Value) Position() (line, column int) {
	before := v.file.data[:v.offset]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
}

// Errorf returns InvalidArgs that starts "file:line:column: ". Its details hold those three and the cause.
func (v *Value) Errorf(format string, args ...any) *surface.Error {
	line, column := v.Position()
	cause := fmt.Sprintf(format, args...)
	return surface.Errorf(surface.InvalidArgs, "%s:%d:%d: %s", v.file.name, line, column, cause).
		With("file", v.file.name).With("line", line).With("column", column).With("cause", cause)
}

// Unknown reports that a string is none of the names there are, and suggests the nearest.
// What is a noun such as "field".
func (v *Value) Unknown(what string, names []string) *surface.Error {
	failure := v.Errorf("there is no %s %.60q", what, v.Text)
	if near := Nearest(v.Text, names); near != "" {
		return failure.Suggest("Did you mean %q?", near)
	}
	if len(names) == 0 {
		return failure.Suggest("Define it, or take this out.")
	}
	return failure.Suggest("Use one of: %s.", strings.Join(names, ", "))
}

// CheckVersion refuses an object whose "version" is past the newest that the caller reads. It comes
// before Decode, to which a newer file's fields would all look like mistakes. The field may be absent.
func (v *Value) CheckVersion(newest int) error {
	given := v.Get("version")
	version := 1
	if given == nil {
		return nil
	}
	if given.Decode(&version) != nil || version < 1 {
		return given.Errorf("version is that of the file's format, and must be a whole number").Suggest(`Write "version": %d.`, newest)
	}
	if version > newest {
		return given.Errorf("this is format version %d, and this action-tui reads up to %d", version, newest).Suggest("Upgrade action-tui.")
	}
	return nil
}

// Nearest returns the name that a word is most likely a slip for, or "".
func Nearest(word string, names []string) string {
	best := ""
	least := min(len(word)/3, 2) + 1
	for _, name := range names {
		if apart := len(name) - len(word); max(apart, -apart) >= least {
			continue
		}
		if edits := distance(strings.ToLower(word), strings.ToLower(name)); edits < least {
			best = name
			least = edits
		}
	}
	return best
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b string) int {
	older := make([]int, len(b)+1)
	above := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j+1], row[j], above[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
