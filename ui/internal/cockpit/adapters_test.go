package cockpit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestAnAdaptersActionRunsFromTheCockpit(t *testing.T) {
	apps, binary := uitest.Deploys(), testrig.Binary(t)
	apps.Edit("fake:Deploys", func(o *surface.Observation) {
		o.Surface.Kind, o.Surface.URL = surface.KindPage, "https://deploys.test/"
	})
	store := &pack.Store{Local: t.TempDir(), Team: t.TempDir(), Executable: func() (string, error) { return binary, nil }}
	folder := filepath.Join(store.Local, "shipping")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"pack.json": `{"name": "shipping", "surfaces": [{"kind": "browser-page", "urlMatches": ["https://deploys.test/*"]}], "capabilities": ["dom"],
			"adapter": "a.ts", "actions": {"prepare": {"does": ["fill"], "backgroundSafe": true, "verification": "read-back"}}}`,
		"a.ts": `export default { actions: { prepare: { values: ["tag"], run: (page, v) => page.fill("textbox:Release", v.tag) } } }`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := startCockpit(t, apps, 80, Options{Surface: "Deploys", Recipes: &recipe.Library{Folder: t.TempDir()}, Packs: store})
	r.Shows("◆ shipping")
	r.Press("e")
	r.Shows("prepare…")
	r.Press("enter", "v2", "enter")
	if steps := r.Receives(apps, 1); steps[0].Action.Text != "v2" || steps[0].Target.Name != "Release" {
		t.Fatal(steps)
	}
}
