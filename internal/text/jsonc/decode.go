package jsonc

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/action-tui/action/surface"
)

// Decoder is for a type that can be written in several forms.
type Decoder interface {
	DecodeValue(v *Value) error
}

// Decode fills what into points to, by its json tags in any letter case. It refuses unknown fields,
// null, and the lack of a field tagged required:"". It uses a Decoder or an encoding.TextUnmarshaler.
// An exported *Value field tagged json:"-" is given the object itself, for the errors of later checks.
func (v *Value) Decode(into any) error { return v.decode(reflect.ValueOf(into).Elem()) }

// Expect refuses a value of another kind.
func (v *Value) Expect(kind Kind) error {
	if v.Kind == kind {
		return nil
	}
	return v.Errorf("%s must be %s", v.subject(), kind).Suggest("It is %s now.", v.Kind)
}

func (v *Value) subject() string {
	if v.Key == nil {
		return "this"
	}
	return strconv.Quote(v.Key.Text[:min(len(v.Key.Text), 60)])
}

func (v *Value) decode(into reflect.Value) error {
	switch own := into.Addr().Interface().(type) {
	case **Value:
		*own = v
		return nil
	case Decoder:
		return own.DecodeValue(v)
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

// Blame gives an error about the value its position. It returns nil for nil.
func (v *Value) Blame(err error) error {
	if err == nil {
		return nil
	}
	failure := surface.AsError(err)
	return v.Errorf("%s", failure.Message).Suggest("%s", failure.Suggestion)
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
	if err := v.Expect(Object); err != nil {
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

// layout is what a struct's tags say.
type layout struct {
	names, required []string
	// fields go with names. Those in whole are given the object itself.
	fields, whole [][]int
}

// layouts are kept by type, since reading tags costs more than decoding by them.
var layouts sync.Map

func layoutOf(of reflect.Type) *layout {
	if known, ok := layouts.Load(of); ok {
		return known.(*layout)
	}
	l := &layout{}
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" && field.Type == reflect.TypeFor[*Value]() {
			l.whole = append(l.whole, field.Index)
		} else if name != "" && name != "-" {
			l.names = append(l.names, name)
			l.fields = append(l.fields, field.Index)
			if _, required := field.Tag.Lookup("required"); required {
				l.required = append(l.required, name)
			}
		}
	}
	layouts.Store(of, l)
	return l
}

func (v *Value) decodeStruct(into reflect.Value) error {
	if err := v.Expect(Object); err != nil {
		return err
	}
	l := layoutOf(into.Type())
	for _, index := range l.whole {
		into.FieldByIndex(index).Set(reflect.ValueOf(v))
	}
	for _, item := range v.Items {
		at := slices.IndexFunc(l.names, func(name string) bool { return strings.EqualFold(name, item.Key.Text) })
		if at < 0 {
			return item.Key.Unknown("field", l.names)
		}
		if err := item.decode(into.FieldByIndex(l.fields[at])); err != nil {
			return err
		}
	}
	for _, name := range l.required {
		if v.Get(name) == nil {
			return v.Errorf("%s needs the field %q", v.subject(), name).Suggest("Add it.")
		}
	}
	return nil
}
