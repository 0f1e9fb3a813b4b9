package jsonc_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

type document struct {
	Name  string              `json:"name" required:""`
	Count int                 `json:"count"`
	Lists map[string][]string `json:"lists"`
}

func decode(text string) (into document, err error) {
	v, err := jsonc.Parse("f", []byte(text))
	if err == nil {
		err = v.Decode(&into)
	}
	return into, err
}

func TestReadsWhatPeopleWrite(t *testing.T) {
	got, err := decode("\uFEFF// one\r\n{\u00a0\"Name\": \"a // b\\u00e9\", /* two */ \"count\": 3e0, \"lists\": {\"k\": [\"x\",],},}\r\n// three")
	if diff := cmp.Diff(document{"a // bé", 3, map[string][]string{"k": {"x"}}}, got); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
}

func TestAFaultHasItsPlaceItsCauseAndAdvice(t *testing.T) {
	for text, want := range map[string]string{
		``:                               "f:1:1: the file ends",
		"{\n \"name\": \"é\" \"count\"}": `f:2:14: found '"' where a comma`,
		`{"name": “a”}`:                  "straight double quotes",
		`{name: "a"}`:                    "f:1:2: found 'n'",
		`{"name": "a", "NAME": "b"}`:     `f:1:15: "NAME" is given twice`,
		`{"namx": "a"}`:                  `Did you mean "name"?`,
		`{"name": 1}`:                    `f:1:10: "name" must be text`,
		`{"name": "a", "count": 1.5}`:    "whole number",
		`{"name": "a\q"}`:                "backslash",
		`{"name": "a\`:                   "not closed",
		`{"name": "a"`:                   "f:1:1: this { is never closed",
		`{"name": "a"}}`:                 "f:1:14: more follows",
		`{} /* `:                         "never closed",
		`{}`:                             `needs the field "name"`,
		`[,]`:                            "f:1:2",
		strings.Repeat("[", 65):          "f:1:65: this is nested more than 64",
	} {
		_, err := decode(text)
		if failure := surface.AsError(err); failure.Code != surface.InvalidArgs || failure.Suggestion == "" || !strings.Contains(failure.Message+failure.Suggestion, want) {
			t.Errorf("%q gave %+v, want %q", text, *failure, want)
		}
	}
}

func TestAgreesWithPlainJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := document{Name: rapid.String().Draw(t, "name"), Count: int(rapid.Int32().Draw(t, "count")), Lists: map[string][]string{"k": {rapid.String().Draw(t, "item")}}}
		text, _ := json.MarshalIndent(want, "", "\t")
		if got, err := decode(string(text)); err != nil || !cmp.Equal(got, want) {
			t.Fatal(got, err)
		}
		if _, err := decode(string(text[:rapid.IntRange(0, len(text)-1).Draw(t, "cut")])); surface.CodeOf(err) != surface.InvalidArgs {
			t.Fatal("a cut file gave", err)
		}
	})
}
