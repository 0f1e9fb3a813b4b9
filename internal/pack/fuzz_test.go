package pack

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/testrig"
)

const seedManifest = `{"version":1,"name":"notes","surfaces":[{"kind":"browser-page","urlMatches":["https://a.example/*"]}],"capabilities":["dom"],
"adapter":"a.ts","folders":{"n":"~/n"},"actions":{"w":{"does":["click"],"backgroundSafe":false,"mayTakeFocus":true,"verification":"read-back"}}}`

func FuzzManifest(f *testing.F) {
	f.Add([]byte(seedManifest))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parseManifest("f", data)
		if !testrig.Accepted(t, err) {
			return
		}
		if !recipe.IsName(m.Name) || len(m.Surfaces) == 0 {
			t.Fatalf("accepted %+v", m)
		}
		for name, action := range m.Actions {
			if action.BackgroundSafe && len(action.risks()) > 0 {
				t.Fatalf("%s is shown as safe, and takes %v", name, action.risks())
			}
		}
	})
}

func FuzzArchive(f *testing.F) {
	testrig.FuzzFile(f, "a.zip", func(t *testing.T, path string, data []byte) {
		content, err := readZip(path, int64(len(data)))
		if !testrig.Accepted(t, err) {
			return
		}
		for name, file := range content {
			if !fs.ValidPath(name) || !isKept(name) || len(file) > maxFileSize {
				t.Fatalf("unpacked %q, of %d bytes", name, len(file))
			}
		}
	}, string(files{manifestFile: []byte(seedManifest), "recipes/a.json": nil, "a.ts": []byte("1")}.zip()), string(files{"../a.ts": nil}.zip()))
}

func FuzzGitTree(f *testing.F) {
	f.Add("100644 blob a1      12\t" + manifestFile + "\x00100755 blob b2 0\trecipes/a\tb.json\x00")
	f.Add("120000 blob c3 4\ta.ts\x00160000 commit d4 -\tsub\x00")
	f.Add("100644 blob e5 18446744073709551615\t../a.ts\x00")
	f.Fuzz(func(t *testing.T, tree string) {
		content, err := readTree(tree, func(object string) ([]byte, error) { return []byte(object), nil })
		if !testrig.Accepted(t, err) {
			return
		}
		for name, object := range content {
			if !fs.ValidPath(name) || !isKept(name) || !strings.Contains(tree, string(object)) {
				t.Fatalf("read %q as %q", object, name)
			}
		}
	})
}
