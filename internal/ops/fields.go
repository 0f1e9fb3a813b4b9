package ops

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// field is one argument, as its struct tags declare it for the command line.
type field struct {
	name  string
	tag   reflect.StructTag
	value reflect.Value
	given bool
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

// foldKey lets "Dry-Run" name dry_run, and "browser_open" the command "browser open".
func foldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '_'
		}
		return r
	}, strings.ToLower(strings.TrimSpace(key)))
}

// Decode reads a JSON object into a struct as strictly as an operation's arguments are read.
func Decode(owner string, object json.RawMessage, into any) error {
	return decodeFields(owner, object, into)
}

// decodeFields spreads one JSON object over several structs. Its errors name the
// field at fault, which encoding/json does not always, and never repeat a text.
func decodeFields(owner string, object json.RawMessage, into ...any) error {
	object = bytes.TrimSpace(object)
	if len(object) == 0 || string(object) == "null" {
		object = []byte("{}")
	}
	if object[0] != '{' || !json.Valid(object) {
		return surface.Errorf(surface.InvalidArgs, "%s takes one JSON object", owner)
	}
	if !utf8.Valid(object) {
		// encoding/json would put other characters in its place, and those would be typed.
		return surface.Errorf(surface.InvalidArgs, "the JSON for %s is not valid UTF-8", owner)
	}
	fields := fieldsOf(into...)
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, _ = decoder.Token(); decoder.More(); {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return surface.Errorf(surface.InvalidArgs, "%s takes one JSON object", owner)
		}
		folded := foldKey(key)
		at := slices.IndexFunc(fields, func(f field) bool { return f.name == folded })
		if at < 0 {
			return unknownField(owner, key, fields)
		}
		if err := fields[at].set(value); err != nil {
			return err
		}
	}
	for _, f := range fields {
		if err := f.complete(owner); err != nil {
			return err
		}
	}
	return nil
}

func unknownField(owner, key string, fields []field) error {
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	return surface.Errorf(surface.InvalidArgs, "%s has no field %.40q", owner, key).With("field", key[:min(len(key), 80)]).
		Suggest("Its fields are: %s.", strings.Join(names, ", "))
}

func (f *field) refuse(problem string) error {
	return surface.Errorf(surface.InvalidArgs, "the field %q %s", f.name, problem).With("field", f.name)
}

func (f *field) set(value json.RawMessage) error {
	switch {
	case f.given:
		return f.refuse("is given twice")
	case string(value) == "null":
		return nil
	case string(value) == `""` && slices.Contains([]string{"surface", "session", "snapshot", "target", "profile", "trace"}, f.name):
		// A variable that was never set must not send an action to the default place.
		return f.refuse("is empty; give it a value, or leave it out")
	}
	f.given = true
	err := json.Unmarshal(value, f.value.Addr().Interface())
	if failure, ok := errors.AsType[*surface.Error](err); ok {
		return f.refuse("is wrong: " + failure.Message)
	} else if err != nil {
		return f.refuse("must be " + kindOf(f.value.Type()))
	}
	if choices := f.tag.Get("enum"); choices != "" && f.value.Kind() == reflect.String && !slices.Contains(strings.Split(choices, ","), f.value.String()) {
		return f.refuse("must be one of " + choices)
	}
	return nil
}

// complete applies the default to a field that was left out, unless it is required.
func (f *field) complete(owner string) error {
	switch fallback := f.tag.Get("default"); {
	case f.given:
		return nil
	case fallback != "":
		if f.value.Kind() == reflect.String || !json.Valid([]byte(fallback)) {
			quoted, _ := json.Marshal(fallback)
			fallback = string(quoted)
		}
		return f.set([]byte(fallback))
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

func kindOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Duration]():
		return `a time with its unit, such as "500ms" or "5s"`
	case kind == reflect.Pointer:
		return kindOf(t.Elem())
	case kind == reflect.Slice:
		return "a list, in which each is " + kindOf(t.Elem())
	case kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Float64:
		return "a number"
	case kind == reflect.Struct || kind == reflect.Map:
		return "an object"
	default:
		return "a whole number"
	}
}
