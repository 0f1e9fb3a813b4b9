//go:build apps

package pack_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestAppSavesAsThroughARecipe(t *testing.T) {
	for app, changes := range map[string]*strings.Replacer{
		"featherpad": strings.NewReplacer(),
		"geany":      strings.NewReplacer("featherpad", "geany", "Save as...", "Save File", `"targets"`, `"capabilities": ["terminal-input"], "targets"`),
	} {
		t.Run(app, func(t *testing.T) {
			d := testrig.StartDesktop(t)
			content{"note.txt": "kept\n"}.in(t, d.Dir)
			d.Spawn(app, filepath.Join(d.Dir, "note.txt"))
			d.Window("note.txt")
			savesAs(t, d, changes.Replace(testrig.Example(t, "docs/recipes.md", "user.save-as").Text), "kept\n")
		})
	}
}
