package ops

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
)

func TestItemsKeepTheirColumns(t *testing.T) {
	for items, want := range map[string]string{
		`[{"job":"b","failed":3,"passed":3},{"job":"c","passed":12345678}]`: "3\tb\t3\n\tc\t12345678\n",
		`[{"a":null,"b":{"c":[1]},"d":"x\ty"}]`:                             "\t{\"c\":[1]}\tx y\n",
		`[{"text":"http://a","url":"http://a"}]`:                            "http://a\n",
		`[{"text":"http://a","url":"http://a"},{"text":"B","url":"/b"}]`:    "http://a\thttp://a\n/b\tB\n",
		`[{"output":"one\ntwo","exit_code":0}]`:                             "one\ntwo\n",
		`[{"output":"ok","job":"b"}]`:                                       "b\tok\n",
		`[{"severity":"high","title":"t"}]`:                                 "high\tt\n",
	} {
		var result engine.Extraction
		if err := json.Unmarshal([]byte(items), &result.Items); err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		if writeItems(&got, result); got.String() != want {
			t.Errorf("%s gave %q, want %q", items, got.String(), want)
		}
	}
}
