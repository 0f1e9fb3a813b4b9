package jsonc_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/jsonc"
)

func plainValue(v *jsonc.Value) any {
	switch v.Kind {
	case jsonc.String:
		return v.Text
	case jsonc.Number:
		return json.Number(v.Text)
	case jsonc.Bool:
		return v.Text == "true"
	case jsonc.List:
		list := []any{}
		for _, item := range v.Items {
			list = append(list, plainValue(item))
		}
		return list
	case jsonc.Object:
		object := map[string]any{}
		for _, item := range v.Items {
			object[item.Key.Text] = plainValue(item)
		}
		return object
	default:
		return nil
	}
}

func FuzzParseAgreesWithStandardJSON(f *testing.F) {
	f.Add([]byte(`{"a":[1,-2.5e3,true,null,"\u00e9\ud83d\ude00\n\/"],"b":{}}`))
	f.Add([]byte("// c\n{\"a\": [1,], /* d */}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := jsonc.Parse("f", data)
		accepted := testrig.Accepted(t, err)
		if !json.Valid(data) || !utf8.Valid(data) {
			return
		}
		if !accepted {
			if text := err.Error(); !strings.Contains(text, "twice") && !strings.Contains(text, "nested") {
				t.Fatal(err)
			}
			return
		}
		var want any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(plainValue(value), want) {
			t.Fatalf("got %#v, want %#v, %v", plainValue(value), want, err)
		}
	})
}
