package ops

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// field is one argument, as its struct tags declare it for the command line.
type field struct {
	name  string
	tag   reflect.StructTag
	value reflect.Value
}

// fieldsOf lists the JSON fields of the structs that are pointed to.
func fieldsOf(structs ...any) []field {
	var fields []field
	for _, pointer := range structs {
		value := reflect.ValueOf(pointer).Elem()
		for _, f := range reflect.VisibleFields(value.Type()) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
				fields = append(fields, field{name: name, tag: f.Tag, value: value.FieldByIndex(f.Index)})
			}
		}
	}
	return fields
}

// textArgument returns the first string argument with one of these names.
func textArgument(args any, names ...string) string {
	for _, f := range fieldsOf(args) {
		if f.value.Kind() == reflect.String && slices.Contains(names, f.name) {
			return f.value.String()
		}
	}
	return ""
}

var argumentKinds = map[jsonc.Kind]string{jsonc.String: "a string", jsonc.List: "a list", jsonc.Object: "an object"}

// Decode spreads one JSON object of arguments over several structs. Its errors name the field at fault, and never repeat a text.
func Decode(owner string, object json.RawMessage, into ...any) error {
	object = bytes.TrimSpace(object)
	if len(object) == 0 || string(object) == "null" {
		object = []byte("{}")
	}
	if object[0] != '{' || !json.Valid(object) {
		return surface.Errorf(surface.InvalidArgs, "%s takes one JSON object", owner)
	}
	if !utf8.Valid(object) {
		return surface.Errorf(surface.InvalidArgs, "the JSON for %s is not valid UTF-8", owner)
	}
	given, err := jsonc.Terms{Root: owner, Field: "field", Kinds: argumentKinds}.Parse(object)
	if err != nil {
		return err
	}
	given.Items = slices.DeleteFunc(given.Items, func(member *jsonc.Value) bool { return member.Kind == jsonc.Null })
	if err := given.Spread(into...); err != nil {
		return err
	}
	for _, f := range fieldsOf(into...) {
		if value := given.Get(f.name); value != nil {
			err = f.check(value)
		} else {
			err = f.complete(owner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// DecodeValue asks for the unit of a time that is given as a number.
func (d *Duration) DecodeValue(v *jsonc.Value) error {
	if v.Kind != jsonc.String {
		return v.Blame(errors.New(`write a time with its unit, such as "500ms" or "5s"`))
	}
	return v.Blame(d.UnmarshalText([]byte(v.Text)))
}

// check refuses a string that the field does not take.
func (f *field) check(value *jsonc.Value) error {
	switch choices := f.tag.Get("enum"); {
	case value.Kind != jsonc.String:
	case value.Text == "" && slices.Contains([]string{"surface", "session", "snapshot", "target", "profile", "trace"}, f.name):
		// A variable that was never set must not send an action to the default place.
		return value.Errorf("the field %q is empty; give it a value, or leave it out", f.name)
	case choices != "" && !slices.Contains(strings.Split(choices, ","), value.Text):
		return value.Errorf("the field %q must be one of %s", f.name, choices)
	}
	return nil
}

// complete applies the default to a field that was left out, unless it is required.
func (f *field) complete(owner string) error {
	switch fallback := f.tag.Get("default"); {
	case fallback != "":
		if f.value.Kind() == reflect.String || !json.Valid([]byte(fallback)) {
			quoted, _ := json.Marshal(fallback)
			fallback = string(quoted)
		}
		return json.Unmarshal([]byte(fallback), f.value.Addr().Interface())
	case f.isRequired() && !f.has("person"):
		return f.missing(owner)
	}
	return nil
}

func (f *field) has(key string) bool {
	_, ok := f.tag.Lookup(key)
	return ok
}

func (f *field) isRequired() bool { return f.has("required") || f.has("arg") && !f.has("optional") }

func (f *field) missing(owner string) error {
	return surface.Errorf(surface.InvalidArgs, "%s needs the field %q", owner, f.name).With("field", f.name)
}
