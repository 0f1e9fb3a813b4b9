package pack_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const (
	manifest = `{"name": "notes", "surfaces": [{"kind": "terminal", "titleMatches": ["notes"]}], "capabilities": ["terminal-input"],
		"actions": {"notes.pad/write": {"does": ["type"], "backgroundSafe": true, "verification": "read-back"}}}`
	padRecipe = `{"id": "notes.pad", "surface": {"kind": "terminal", "titleMatches": ["*"]}, "capabilities": ["terminal-input"],
		"targets": {"pad": "terminal:"}, "actions": {"write": [{"type": "pad", "text": "hello", "enter": true}]}}`
)

type content map[string]string

func notes() content { return content{"pack.json": manifest, "recipes/pad.json": padRecipe} }

func (c content) with(name, text string) content {
	c = maps.Clone(c)
	c[name] = text
	return c
}

func (c content) edited(name, old, replacement string) content {
	return c.with(name, strings.Replace(c[name], old, replacement, 1))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c content) in(t *testing.T, folder string) string {
	for name, text := range c {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

func (c content) folder(t *testing.T) string { return c.in(t, t.TempDir()) }

// zip makes a link of a file whose text starts with "->".
func (c content) zip(t *testing.T) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "pack.zip"))
	must(t, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	for name, text := range c {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasPrefix(text, "->") {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		entry, err := archive.CreateHeader(header)
		must(t, err)
		fmt.Fprint(entry, strings.TrimPrefix(text, "->"))
	}
	must(t, archive.Close())
	return file.Name()
}

func repository(t *testing.T, folder string) string {
	for _, line := range []string{"init -q -b main", "add .", "-c user.name=Test -c user.email=test@example.com commit -qm Pack", "tag v1"} {
		command := exec.Command(testrig.Tool(t, "git"), strings.Fields(line)...)
		command.Dir, command.Env = folder, []string{"HOME=" + folder, "GIT_CONFIG_NOSYSTEM=1"}
		must(t, command.Run())
	}
	return "file://" + folder
}

func TestEverySourceGivesTheSameHash(t *testing.T) {
	want, err := pack.Fetch(t.Context(), notes().folder(t))
	must(t, err)
	exported, url := filepath.Join(t.TempDir(), "out"), repository(t, notes().folder(t))
	for _, name := range []string{exported, exported + ".ZIP"} {
		_, err := want.Export(name, false)
		must(t, err)
	}
	for _, source := range []string{
		notes().zip(t), url, url + "#v1", exported, exported + ".ZIP", exported + "/pack.json",
		notes().with(".git/config", "x").with("node_modules/a/index.js", "x").with("shot.png", "x").folder(t),
		content{"notes/Pack.json": manifest, `notes\recipes\pad.json`: padRecipe, "__MACOSX/notes/._pack.json": "x"}.zip(t),
	} {
		if got, err := pack.Fetch(t.Context(), source); err != nil || got.Hash != want.Hash {
			t.Errorf("%s: %+v, %v", source, got, err)
		}
	}
	if other, _ := pack.Fetch(t.Context(), notes().with("README.md", "x").folder(t)); other.Hash == want.Hash {
		t.Error("another file left the hash as it was")
	}
}

func TestWhatIsRefused(t *testing.T) {
	crowded, linked := notes(), notes().folder(t)
	for i := range 999 {
		crowded[fmt.Sprint("extra/", i)] = ""
	}
	must(t, os.Symlink("pad.json", filepath.Join(linked, "recipes", "link.json")))
	large := notes().with("large.bin", "").folder(t)
	must(t, os.Truncate(filepath.Join(large, "large.bin"), 33<<20))
	declared := func(old, replacement string) string { return notes().edited("pack.json", old, replacement).folder(t) }
	for source, want := range map[string]string{
		notes().with("../outside.ts", "").zip(t):                     "not a plain path",
		notes().with(`recipes\..\..\outside.json`, "").zip(t):        "not a plain path",
		notes().with("/outside.ts", "").zip(t):                       "not a plain path",
		notes().with("recipes/out", "->../..").zip(t):                "is a link",
		notes().with("recipes/PAD.json", padRecipe).zip(t):           "two files named",
		notes().with("zeros", strings.Repeat("\x00", 32<<20)).zip(t): "32 MiB",
		notes().with("a.ts", strings.Repeat(" ", 1<<20+1)).zip(t):    "1 MiB",
		crowded.zip(t):        "1,000 files",
		large:                 "32 MiB",
		linked:                "is a link",
		repository(t, linked): "is a link",
		filepath.Join(linked, "recipes", "pad.json"): "not a whole zip",
		t.TempDir():                       "has no pack.json",
		"file://" + t.TempDir():           "git could not fetch",
		"--upload-pack=true":              "not a file, a folder or a git URL",
		"ext::true":                       "not a file, a folder or a git URL",
		"helper://place":                  "not a file, a folder or a git URL",
		"ssh://-V/path":                   "not a file, a folder or a git URL",
		"git@-V:path":                     "not a file, a folder or a git URL",
		declared(`"notes"`, `"../notes"`): "pack.json:1:10: ",
		declared(`{`, `{"version": 2, `):  "version",
		declared(`{`, `{"folders": {"all": "~/a/../.."}, `):     "plain path of a folder",
		declared(`{`, `{"adapter": "gone.ts", `):                "no TypeScript file",
		declared(`terminal-input`, `shell`):                     "capability",
		declared(`terminal-input`, `terminal-read`):             "needs the capability terminal-input",
		declared(`["type"]`, `["click"]`):                       "also does type",
		declared(`["type"]`, `["type", "run"]`):                 "verb",
		declared(`/write`, `/other`):                            "does not declare the action",
		declared(`read-back`, `postcondition`):                  "which has none",
		declared(`: true`, `: false`):                           "either is background-safe",
		declared(`: true`, `: true, "mayTakeFocus": true`):      "either is background-safe",
		notes().with("recipes/again.json", padRecipe).folder(t): "two recipes",
	} {
		p, err := pack.Fetch(t.Context(), source)
		if err == nil {
			err = p.Check(t.Context(), nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) || surface.CodeOf(err) == surface.Internal {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
