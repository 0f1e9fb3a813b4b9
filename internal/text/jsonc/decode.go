package jsonc

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Decoder is for a type that can be written in several forms.
type Decoder interface {
	DecodeValue(v *Value) error
}

// Decode fills what into points to, by its json tags in any spelling that Fold allows. It refuses unknown and repeated
// fields, null, and the lack of a field tagged required:"". It uses a Decoder, a json.Unmarshaler or an
// encoding.TextUnmarshaler. An exported *Value field tagged json:"-" is given the object itself, for the errors of later checks.
func (v *Value) Decode(into any) error { return v.decode(reflect.ValueOf(into).Elem()) }

// Spread decodes one object into several structs. Which of their fields must be given is left to the caller.
func (v *Value) Spread(structs ...any) error {
	var fields []field
	for _, pointer := range structs {
		fields = append(fields, v.fieldsOf(reflect.ValueOf(pointer).Elem())...)
	}
	return v.decodeFields(fields)
}

func (v *Value) decode(into reflect.Value) error {
	switch own := into.Addr().Interface().(type) {
	case **Value:
		*own = v
		return nil
	case Decoder:
		return own.DecodeValue(v)
	case json.Unmarshaler:
		return v.Blame(own.UnmarshalJSON(v.JSON()))
	case encoding.TextUnmarshaler:
		if err := v.Expect(String); err != nil {
			return err
		}
		return v.Blame(own.UnmarshalText([]byte(v.Text)))
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return v.decode(into.Elem())
	case reflect.String:
		into.SetString(v.Text)
		return v.Expect(String)
	case reflect.Bool:
		into.SetBool(v.Text == "true")
		return v.Expect(Bool)
	case reflect.Slice:
		return v.decodeList(into)
	case reflect.Map:
		return v.decodeMap(into)
	case reflect.Struct:
		return v.decodeStruct(into)
	default:
		return v.decodeNumber(into)
	}
}

func (v *Value) decodeNumber(into reflect.Value) error {
	if err := v.Expect(Number); err != nil {
		return err
	}
	switch number, err := strconv.ParseFloat(v.Text, 64); {
	case err != nil, math.Abs(number) > 1<<53:
		return v.Errorf("%s is too large", v.subject()).Suggest("Use a smaller number.")
	case into.CanFloat():
		into.SetFloat(number)
	case number != math.Trunc(number):
		return v.Errorf("%s must be a whole number", v.subject()).Suggest("Round it.")
	default:
		into.SetInt(int64(number))
	}
	return nil
}

func (v *Value) decodeList(into reflect.Value) error {
	if err := v.Expect(List); err != nil {
		return err
	}
	into.Set(reflect.MakeSlice(into.Type(), len(v.Items), len(v.Items)))
	for i, item := range v.Items {
		if err := item.decode(into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (v *Value) decodeMap(into reflect.Value) error {
	if err := v.expectObject(strings.ToLower); err != nil {
		return err
	}
	into.Set(reflect.MakeMapWithSize(into.Type(), len(v.Items)))
	for _, item := range v.Items {
		element := reflect.New(into.Type().Elem()).Elem()
		if err := item.decode(element); err != nil {
			return err
		}
		into.SetMapIndex(reflect.ValueOf(item.Key.Text).Convert(into.Type().Key()), element)
	}
	return nil
}

// expectObject also refuses an object with two names that fold to one.
func (v *Value) expectObject(fold func(string) string) error {
	if err := v.Expect(Object); err != nil {
		return err
	}
	seen := make(map[string]bool, len(v.Items))
	for _, item := range v.Items {
		name := fold(item.Key.Text)
		if seen[name] {
			return item.atName().Errorf("%s is given twice", item.subject()).Suggest("Keep one. Letter case does not tell names apart.")
		}
		seen[name] = true
	}
	return nil
}

// atName returns a member of an object, with the position of its name.
func (v *Value) atName() *Value {
	member := *v
	member.offset = v.Key.offset
	return &member
}

type field struct {
	name     string
	required bool
	value    reflect.Value
}

// fieldsOf lists the fields that members can fill, and gives the object to those that ask for it.
func (v *Value) fieldsOf(target reflect.Value) (fields []field) {
	for _, f := range reflect.VisibleFields(target.Type()) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		_, required := f.Tag.Lookup("required")
		if name == "-" && f.Type == reflect.TypeFor[*Value]() {
			target.FieldByIndex(f.Index).Set(reflect.ValueOf(v))
		} else if name != "" && name != "-" {
			fields = append(fields, field{name, required, target.FieldByIndex(f.Index)})
		}
	}
	return fields
}

func (v *Value) decodeStruct(into reflect.Value) error {
	fields := v.fieldsOf(into)
	if err := v.decodeFields(fields); err != nil {
		return err
	}
	for _, f := range fields {
		if f.required && v.Get(f.name) == nil {
			return v.Errorf("%s needs the field %q", v.subject(), f.name).Suggest("Add it.")
		}
	}
	return nil
}

func (v *Value) decodeFields(fields []field) error {
	if err := v.expectObject(Fold); err != nil {
		return err
	}
	for _, item := range v.Items {
		name := Fold(item.Key.Text)
		at := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) })
		if at < 0 {
			return v.unknownField(item, fields)
		}
		if err := item.decode(fields[at].value); err != nil {
			return err
		}
	}
	return nil
}

func (v *Value) unknownField(member *Value, fields []field) error {
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	terms := v.source.terms
	if terms == nil {
		return member.Key.Unknown("field", names)
	}
	return member.Errorf("%s has no %s %.40q", v.subject(), terms.Field, member.Key.Text).
		Suggest("Its %ss are: %s.", terms.Field, strings.Join(names, ", "))
}
