package jsonc_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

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
	f.Add([]byte(`{"a":[1,-2.5e3,1E3,true,null,"\u00e9\ud83d\ude00\n\/"],"b":{}}`))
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
		// 1E3 comes back as 1e3.
		sameNumber := cmp.Comparer(func(a, b json.Number) bool { return strings.EqualFold(string(a), string(b)) })
		if got, want := decodeStandard(t, value.JSON()), decodeStandard(t, data); !cmp.Equal(got, want, sameNumber) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	})
}
