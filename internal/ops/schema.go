package ops

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// Schema is as much of JSON Schema as arguments need.
type Schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
}

// Schema describes the arguments that are of use to a confined caller.
func (op Op) Schema() *Schema {
	var common []string
	switch {
	case op.RunsUnconfigured, op.sessionless && op.Effect == Reads:
	case op.Verifies:
		common = []string{"surface", "timeout", "dry_run", "verify", "expect"}
	case op.Effect == Acts:
		common = []string{"surface", "timeout", "dry_run"}
	default:
		common = []string{"surface", "timeout"}
	}
	shared := slices.DeleteFunc(fieldsOf(&Common{}), func(f field) bool {
		return !slices.Contains(common, f.name) || f.name == "surface" && op.NoSurface
	})
	return objectOf(append(fieldsOf(op.NewArgs()), shared...))
}

// helpForJSON takes out of an argument's help what holds only on the command line.
var helpForJSON = strings.NewReplacer(" Put -- before one that starts with a dash.", "", "With --json, keep", "In JSON, keep", "--", "")

func objectOf(fields []field) *Schema {
	object := &Schema{Type: "object", Properties: map[string]*Schema{}}
	for _, f := range fields {
		if f.has("person") {
			continue
		}
		property := schemaOf(f.value.Type())
		property.Description = helpForJSON.Replace(f.tag.Get("help"))
		if choices := f.tag.Get("enum"); choices != "" {
			property.Enum = strings.Split(choices, ",")
		} else if f.name == "verify" {
			property.Enum = []string{"vision"}
		}
		object.Properties[f.name] = property
		// Text is optional only where standard input can stand in for it.
		if f.tag.Get("default") == "" && (f.isRequired() || f.has("arg") && f.value.Kind() == reflect.Pointer) {
			object.Required = append(object.Required, f.name)
		}
	}
	return object
}

func schemaOf(t reflect.Type) *Schema {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[[]json.RawMessage]():
		return &Schema{Type: "array", Items: objectOf(fieldsOf(&batchItem{}))}
	case t == reflect.TypeFor[Duration](), kind == reflect.String:
		return &Schema{Type: "string"}
	case kind == reflect.Pointer:
		return schemaOf(t.Elem())
	case t == reflect.TypeFor[json.RawMessage](), kind == reflect.Struct, kind == reflect.Map:
		return &Schema{Type: "object"}
	case kind == reflect.Slice:
		return &Schema{Type: "array", Items: schemaOf(t.Elem())}
	case kind == reflect.Bool:
		return &Schema{Type: "boolean"}
	case kind == reflect.Float64:
		return &Schema{Type: "number"}
	default:
		return &Schema{Type: "integer"}
	}
}
