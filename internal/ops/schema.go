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

// Schema describes the arguments that are of use to a confined caller. A model pays for every byte of it, so an argument's
// "brief" tag replaces its help, and is empty where the name says enough. Those of Common are left for the server to explain once.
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
	object := objectOf(append(fieldsOf(op.NewArgs()), shared...))
	for _, f := range shared {
		object.Properties[f.name].Description = ""
	}
	return object
}

// brief is what a schema says of the argument.
func (f *field) brief() string {
	if brief, ok := f.tag.Lookup("brief"); ok {
		return brief
	}
	return strings.ReplaceAll(f.tag.Get("help"), "--", "")
}

func objectOf(fields []field) *Schema {
	object := &Schema{Type: "object", Properties: map[string]*Schema{}}
	for _, f := range fields {
		if f.has("person") {
			continue
		}
		property := schemaOf(f.value.Type())
		property.Description = f.brief()
		if choices := f.tag.Get("enum"); choices != "" {
			property.Enum = strings.Split(choices, ",")
		} else if f.name == "verify" {
			property.Enum = []string{"vision"}
		}
		object.Properties[f.name] = property
		// Text is optional only where standard input can stand in for it.
		mayComeFromStdin := f.has("arg") && f.value.Kind() == reflect.Pointer && !strings.HasSuffix(f.tag.Get("json"), ",omitempty")
		if f.tag.Get("default") == "" && (f.isRequired() || mayComeFromStdin) {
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
