package recipe

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/action-tui/action/surface"
)

func everyField(t *testing.T) string {
	data, err := os.ReadFile("testdata/every.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestValidationPointsAtTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{`"version": 1`, `"version": 3, "novel": 1`, "f:3:14: this is format version 3"},
		{`"click": "save"`, `"shell": "true"`, `f:20:17: there is no step "shell"`},
		{`"click": "save"`, `"click": "svae"`, `Did you mean "save"?`},
		{`"click": "save"`, `"click": "save", "hover": "save"`, "two steps"},
		{`"timeout": "2s"`, `"text": "x"`, `no click field "text"`},
		{`"timeout": "2s"`, `"timeout": "2"`, "with its unit"},
		{`"ctrl+s"`, `"ctrl+nokey"`, "f:26:18"},
		{`"button:Save"`, `"@e3"`, "does not outlast"},
		{`"button:Save"`, `"button:Save[0]"`, "count from [1]"},
		{`"textbox"`, `"texbox"`, `Did you mean "textbox"?`},
		{`"nearTextTarget": "prompt"`, `"nearTextTarget": "result"`, "itself found by"},
		{`"16:9"`, `"0:0"`, "aspect ratio"},
		{`"https://example.com/*"`, `"example.com"`, "scheme"},
		{`"user.every"`, `"../every"`, "cannot be a name"},
	} {
		_, err := Parse("f", []byte(strings.Replace(everyField(t), c[0], c[1], 1)))
		if err == nil {
			t.Fatal("accepted", c[1])
		}
		if failure := surface.AsError(err); failure.Suggestion == "" || failure.Details["line"] == nil || !strings.Contains(failure.Message+failure.Suggestion, c[2]) {
			t.Errorf("%s gave %+v, want %q", c[1], *failure, c[2])
		}
	}
}

// mutate changes one thing in a document at a time, and calls try after each change.
func mutate(value any, set func(any), path string, try func(string)) {
	for _, other := range []any{nil, 1.5, -1.0, true, "no such/thing", []any{}, map[string]any{}} {
		set(other)
		try(fmt.Sprintf("%s = %v", path, other))
	}
	set(value)
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			mutate(item, func(v any) { value[i] = v }, fmt.Sprint(path, "/", i), try)
		}
	case map[string]any:
		for key, item := range maps.Clone(value) {
			delete(value, key)
			try(path + " without " + key)
			mutate(item, func(v any) { value[key] = v }, path+"/"+key, try)
		}
		for _, key := range []string{"novel", "enter", "value", "text", "state", "match", "role"} {
			if _, has := value[key]; !has {
				value[key] = "gone"
				try(path + " with " + key)
				delete(value, key)
			}
		}
	}
}

func TestTheSchemaAgreesWithTheValidator(t *testing.T) {
	source, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("recipe.schema.json", source); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("recipe.schema.json")
	var document any
	if err := json.Unmarshal([]byte(everyField(t)), &document); err != nil || schema.Validate(document) != nil {
		t.Fatal(err, schema.Validate(document))
	}
	// These take knowledge that a schema cannot hold.
	beyond := []string{"there is no target", "there is no extraction", "there is no role"}
	mutate(document, func(v any) { document = v }, "", func(change string) {
		data, _ := json.Marshal(document)
		_, ours := Parse("f", data)
		theirs := schema.Validate(document)
		excused := ours != nil && !strings.HasSuffix(change, "thing") && slices.ContainsFunc(beyond, func(cause string) bool { return strings.Contains(ours.Error(), cause) }) ||
			strings.HasSuffix(change, "/key = no such/thing") || strings.HasSuffix(change, "dom/role = no such/thing")
		if (ours == nil) != (theirs == nil) && !excused {
			t.Errorf("%s: the validator says %v, and the schema %.200v", change, ours, theirs)
		}
	})
}

func TestAPageCannotPassForAnother(t *testing.T) {
	for _, c := range []struct {
		pattern, url string
		want         bool
	}{
		{"https://*.example.com/a*", "https://APP.example.com/ab?c", true},
		{"https://example.com/a", "https://example.com/a?b#c", true},
		{"https://example.com/#/inbox*", "https://example.com/#/inbox/3", true},
		{"https://example.com/café", "https://example.com/caf%C3%A9", true},
		{"http://localhost:*", "http://localhost:3000/x", true},
		{"https://example.com/a", "https://example.com/ab", false},
		{"https://*.example.com/*", "https://other.test/x.example.com/", false},
		{"https://example.com/*", "https://example.com@other.test/", false},
		{"https://example.com/*", "https://example.com.other.test/", false},
		{"https://example.com/*", "http://example.com/", false},
	} {
		if urlFits(c.pattern, c.url) != c.want {
			t.Errorf("%s against %s is not %v", c.pattern, c.url, c.want)
		}
	}
}

func TestALargeLibraryKeepsItsOrder(t *testing.T) {
	library, text := &Library{Folder: t.TempDir()}, everyField(t)
	// The last file repeats the id of the first.
	for n := range 301 {
		recipe := strings.Replace(text, "user.every", fmt.Sprint("user.r", n%300), 1)
		if err := os.WriteFile(filepath.Join(library.Folder, fmt.Sprintf("%03d.json", n)), []byte(recipe), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	found := library.Matching(surface.Surface{Kind: surface.KindPage, URL: "https://example.com/"})
	for n, r := range found {
		if r.ID != fmt.Sprint("user.r", n) {
			t.Fatalf("recipe %d is %s", n, r.ID)
		}
	}
	if _, problems := library.All(); len(found) != 300 || len(problems) != 1 || filepath.Base(problems[0].File) != "300.json" {
		t.Fatal(len(found), problems)
	}
}

func TestABrokenRecipeSpoilsNoOther(t *testing.T) {
	packed := strings.Replace(everyField(t), "Every field", "Packed", 1)
	library := &Library{Folder: t.TempDir(), Packs: func() []Source {
		return []Source{{Name: "pack acme", Files: []File{{Name: "a.json", Data: []byte(packed)}}}}
	}}
	for name, text := range map[string]string{
		"good.JSON": everyField(t), "cut.json": "{", "notes.txt": "{", ".#good.json": "{",
		"wrong.json": strings.NewReplacer("user.every", "user.wrong", `"click"`, `"clack"`).Replace(everyField(t)),
	} {
		if err := os.WriteFile(filepath.Join(library.Folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if all, problems := library.All(); len(all) != 1+len(BundledFiles()) || len(problems) != 2 {
		t.Fatal(len(all), problems)
	}
	if found := library.Matching(surface.Surface{Kind: surface.KindPage, URL: "https://example.com/"}); len(found) != 1 || found[0].Label != "Every field" {
		t.Fatal(found)
	}
	if _, err := library.Find("USER.every"); err != nil {
		t.Fatal(err)
	}
	if _, err := library.Find("user.wrong"); err == nil || !strings.Contains(err.Error(), "clack") {
		t.Fatal(err)
	}
}
