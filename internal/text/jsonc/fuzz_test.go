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

func decodeStandard(t *testing.T, data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return value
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
			if !strings.Contains(err.Error(), "nested") {
				t.Fatal(err)
			}
			return
		}
		if got, want := decodeStandard(t, value.JSON()), decodeStandard(t, data); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	})
}
