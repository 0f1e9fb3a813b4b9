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

func TestReadsWhatStrictJSONRefuses(t *testing.T) {
	v, err := jsonc.Parse("f", []byte("[True, FALSE, Null, 1E2, \"A\tb\", \"\\\"\t[{\", /* [\n\" */\u2003{\"K\": [],}] // \u2028 \" ["))
	if want := `[true,false,null,1e2,"A\tb","\"\t[{",{"K":[]}]`; err != nil || string(v.JSON()) != want {
		t.Fatal(v, err)
	}
}

func TestHugeInputIsRefusedBeforeItIsParsed(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("[", 1<<20):              "f:1:65: this is nested",
		strings.Repeat(`{"a":`, 1000):           "f:1:321: this is nested",
		"[" + strings.Repeat("0,", 1<<20) + "]": "500,000 values",
	} {
		if _, err := jsonc.ParseAnySize("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gave %v, want %q", text, err, want)
		}
	}
}

func TestTermsNameTheFieldInPlaceOfALine(t *testing.T) {
	terms := jsonc.Terms{Root: "it", Field: "option", Kinds: map[jsonc.Kind]string{jsonc.String: "a word"}}
	for text, want := range map[string][2]string{
		`{"nom": 1}`:              {`it has no option "nom"`, "nom"},
		`{"lists": {"k": [1]}}`:   {`each item of the option "lists.k" must be a word`, "lists.k"},
		`{"name": "", "NAME": 1}`: {`the option "NAME" is given twice`, "NAME"},
	} {
		v, _ := terms.Parse([]byte(text))
		if failure := surface.AsError(v.Spread(&document{})); failure.Message != want[0] || failure.Details["option"] != want[1] {
			t.Errorf("%s gave %+v, want %q", text, *failure, want)
		}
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
		`{“name": "a"}`:                  "f:1:2: found '“'",
		"/* é\n */ {\"name\" 1}":         "f:2:13: found '1' where a colon",
		`{"name": Save}`:                 "f:1:10: found 'S' where a value",
		"{\x00}\x00":                     "Save the file as UTF-8",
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
