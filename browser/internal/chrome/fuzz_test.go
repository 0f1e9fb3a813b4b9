package chrome

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func FuzzProfileList(f *testing.F) {
	testrig.FuzzFile(f, "Local State", func(t *testing.T, path string, _ []byte) {
		brand := Brand{DataDir: filepath.Dir(path)}
		folder, err := brand.profileNamed("work")
		if surface.CodeOf(err) != surface.AmbiguousTarget && testrig.Accepted(t, err) && !strings.HasPrefix(folder, brand.DataDir) {
			t.Fatalf("%s is outside the browser's folder", folder)
		}
	}, `{"profile":{"info_cache":{"Default":{"name":"Me"},"Profile 1":{"name":"Work"}}}}`, `{"profile":{"info_cache":{"../a":{"name":"work"}}}}`)
}

// Only printing may change in the person's preferences.
func FuzzPreferences(f *testing.F) {
	profile := f.TempDir()
	file := filepath.Join(profile, "Default", "Preferences")
	writePreferences(profile, false)
	f.Add([]byte(`{"a":[1e400,"<"],"printing":{"b":2,"enabled":true}}`))
	f.Add([]byte(`{"printing":null}`))
	f.Fuzz(func(t *testing.T, before []byte) {
		if err := os.WriteFile(file, before, 0o600); err != nil {
			t.Fatal(err)
		}
		writePreferences(profile, true)
		if after := testrig.Contents(file); after != string(before) && !reflect.DeepEqual(withoutPrinting(after), withoutPrinting(string(before))) {
			t.Fatalf("it became %s", after)
		}
	})
}

func withoutPrinting(text string) (all map[string]any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&all)
	delete(all, "printing")
	return all
}
