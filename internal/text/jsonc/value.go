// Package jsonc reads JSON that people write, with comments and trailing commas, and decodes it leniently.
// Every value knows where it stands, so that an error can point at it.
package jsonc

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/action-tui/action/internal/text/fuzzy"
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

	source *source
	offset int
	parent *Value
}

// Fold gives the form in which the names of fields are compared, so that "Dry-Run" is dry_run.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '_'
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(name))
}

// Get returns an object's member, or nil. The name may be spelled in any way that Fold allows, and the receiver may be nil.
func (v *Value) Get(name string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	at := slices.IndexFunc(v.Items, func(item *Value) bool { return item.Key.Text == name })
	if at < 0 {
		folded := Fold(name)
		at = slices.IndexFunc(v.Items, func(item *Value) bool { return Fold(item.Key.Text) == folded })
	}
	if at < 0 {
		return nil
	}
	return v.Items[at]
}

// JSON returns the value as standard JSON.
func (v *Value) JSON() []byte { return v.appendJSON(nil) }

func (v *Value) appendJSON(out []byte) []byte {
	brackets := "[]"
	switch v.Kind {
	case String:
		return append(out, hujson.String(v.Text)...)
	case Null, Bool, Number:
		return append(out, v.Text...)
	case Object:
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if item.Key != nil {
			out = append(item.Key.appendJSON(out), ':')
		}
		out = item.appendJSON(out)
	}
	return append(out, brackets[1])
}

// Position counts lines and characters from 1.
func (v *Value) Position() (line, column int) {
	before := v.source.text[:v.offset]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart:]) + 1
}

// path joins the names that lead to the value with dots.
func (v *Value) path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.Key == nil:
		return v.parent.path()
	}
	return strings.TrimPrefix(fmt.Sprintf("%s.%.60s", v.parent.path(), v.Key.Text), ".")
}

// subject names the value at the start of a sentence.
func (v *Value) subject() string {
	terms := v.source.terms
	switch {
	case terms == nil && v.Key == nil:
		return "this"
	case terms == nil:
		return fmt.Sprintf("%.60q", v.Key.Text)
	case v.parent == nil:
		return terms.Root
	case v.Key == nil:
		return "each item of " + v.parent.subject()
	}
	return fmt.Sprintf("the %s %q", terms.Field, v.path())
}

// Errorf returns InvalidArgs. For a file it starts "file:line:column: ", and its details hold those three and the cause.
// Under Terms its details hold the field.
func (v *Value) Errorf(format string, args ...any) *surface.Error {
	cause := fmt.Sprintf(format, args...)
	if terms := v.source.terms; terms != nil {
		failure := surface.Errorf(surface.InvalidArgs, "%s", cause)
		if v.path() == "" {
			return failure
		}
		return failure.With(terms.Field, v.path())
	}
	line, column := v.Position()
	return surface.Errorf(surface.InvalidArgs, "%s:%d:%d: %s", v.source.name, line, column, cause).
		With("file", v.source.name).With("line", line).With("column", column).With("cause", cause)
}

// Blame points an error at the value. It returns nil for nil.
func (v *Value) Blame(err error) error {
	if err == nil {
		return nil
	}
	failure := surface.AsError(err)
	if v.source.terms != nil {
		return v.Errorf("%s is wrong: %s", v.subject(), failure.Message).Suggest("%s", failure.Suggestion)
	}
	return v.Errorf("%s", failure.Message).Suggest("%s", failure.Suggestion)
}

// Expect refuses a value of another kind.
func (v *Value) Expect(kind Kind) error {
	if v.Kind == kind {
		return nil
	}
	return v.Errorf("%s must be %s", v.subject(), v.source.wordFor(kind)).Suggest("It is %s now.", v.source.wordFor(v.Kind))
}

func (s *source) wordFor(kind Kind) string {
	if s.terms != nil && s.terms.Kinds[kind] != "" {
		return s.terms.Kinds[kind]
	}
	return string(kind)
}

// Unknown reports that a string is none of the names there are, and suggests the nearest.
// What is a noun such as "field".
func (v *Value) Unknown(what string, names []string) *surface.Error {
	failure := v.Errorf("there is no %s %.60q", what, v.Text)
	if near := fuzzy.Nearest(v.Text, names); near != "" {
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
	if given == nil {
		return nil
	}
	var version int
	if given.Decode(&version) != nil || version < 1 {
		return given.Errorf("version is that of the file's format, and must be a whole number").Suggest("Set it to %d, without quotes.", newest)
	}
	if version > newest {
		return given.Errorf("this is format version %d, and this action-tui reads up to %d", version, newest).Suggest("Upgrade action-tui.")
	}
	return nil
}
