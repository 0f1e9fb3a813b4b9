package recipe

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

//go:embed bundled/*.json
var bundled embed.FS

// The names of the sources that are not packs.
const (
	Own     = "user"
	Bundled = "bundled"
)

// Source is one place that recipes come from.
type Source struct {
	// Name is Own, Bundled, or says which pack, as in "pack acme".
	Name  string
	Files []File
	// Grant, if set, says what an action of one of its recipes may do, or refuses it. The action is
	// empty for reading alone: extractions and capture hints. It is asked only when a recipe is used.
	Grant func(r *Recipe, action string) (*engine.Grant, error)
	// Problem, if set, says why the source, or a part of it, gave no files.
	Problem error
}

// File is a recipe that has not been checked.
type File struct {
	Name string
	// Data is nil to have it read from the path in Name.
	Data []byte
}

// Library finds recipes: the user's own, then those of packs, then the bundled ones. Of two with one
// id, the first stands. It reads nothing until it is asked, keeps nothing, and is safe for concurrent use.
type Library struct {
	// Folder holds the user's own, one in each .json or .jsonc file.
	Folder string
	// Packs, if set, returns a source for each installed pack.
	Packs func() []Source
}

// Problem is an installed file that cannot be used.
type Problem struct {
	Source string         `json:"source"`
	File   string         `json:"file,omitempty"`
	Error  *surface.Error `json:"error"`
}

// BundledFiles returns the recipes that come with Action.
func BundledFiles() []File {
	names, _ := fs.Glob(bundled, "bundled/*.json")
	files := make([]File, len(names))
	for i, name := range names {
		files[i].Name = name
		files[i].Data, _ = bundled.ReadFile(name)
	}
	return files
}

func (l *Library) own() Source {
	source := Source{Name: Own}
	entries, err := os.ReadDir(l.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		source.Problem = surface.Errorf(surface.InvalidArgs, "%v", err)
	}
	for _, entry := range entries {
		// Editors keep locks and backups under names that start with a dot. Opening a pipe would hang.
		if hasRecipeExtension(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") && entry.Type()&^fs.ModeSymlink == 0 {
			source.Files = append(source.Files, File{Name: filepath.Join(l.Folder, entry.Name())})
		}
	}
	return source
}

func hasRecipeExtension(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".json" || extension == ".jsonc"
}

func (l *Library) sources() []Source {
	sources := []Source{l.own()}
	if l.Packs != nil {
		sources = append(sources, l.Packs()...)
	}
	return append(sources, Source{Name: Bundled, Files: BundledFiles()})
}

// entry is a file of a source, which holds either a recipe or the reason why not.
type entry struct {
	source, file string
	// id is known even for a broken file, if it stands before the fault.
	id     string
	recipe *Recipe
	err    error
}

func (s *Source) load(file File) entry {
	e := entry{source: s.Name, file: file.Name}
	var document *jsonc.Value
	if file.Data == nil {
		document, e.err = jsonc.Read(file.Name)
	} else {
		document, e.err = jsonc.Parse(file.Name, file.Data)
	}
	if id := document.Get("id"); id != nil {
		e.id = id.Text
	}
	if e.err == nil {
		e.recipe, e.err = fromDocument(file.Name, document)
	}
	if e.err == nil {
		e.recipe.Source = s
	}
	return e
}

// IDs returns the ids of the source's recipes in lower case, those of broken ones too.
func (s *Source) IDs() (ids []string) {
	for _, file := range s.Files {
		if id := s.load(file).id; id != "" {
			ids = append(ids, strings.ToLower(id))
		}
	}
	return ids
}

// entries loads every file, and leaves out those that an earlier one overrides.
func (l *Library) entries() (entries []entry) {
	first := map[string]entry{}
	for _, source := range l.sources() {
		if source.Problem != nil {
			entries = append(entries, entry{source: source.Name, err: source.Problem})
		}
		for _, file := range source.Files {
			e := source.load(file)
			switch earlier, taken := first[strings.ToLower(e.id)]; {
			case !taken || e.id == "":
				first[strings.ToLower(e.id)] = e
			case earlier.source == Own && source.Name != Own, source.Name == Bundled:
				continue
			default:
				e.err = surface.Errorf(surface.InvalidArgs, "%s and %s both have the id %q", earlier.file, e.file, e.id).Suggest("Change one id, or remove one file.")
			}
			entries = append(entries, e)
		}
	}
	return entries
}

// All returns every recipe by id, and the files that cannot be used.
func (l *Library) All() (recipes []*Recipe, problems []Problem) {
	for _, e := range l.entries() {
		if e.err != nil {
			problems = append(problems, Problem{Source: e.source, File: e.file, Error: surface.AsError(e.err)})
		} else {
			recipes = append(recipes, e.recipe)
		}
	}
	slices.SortFunc(recipes, func(a, b *Recipe) int { return strings.Compare(a.ID, b.ID) })
	return recipes, problems
}

// Matching returns the recipes for a surface, and leaves out those that are broken.
func (l *Library) Matching(s surface.Surface) (recipes []*Recipe) {
	for _, e := range l.entries() {
		if e.err == nil && e.recipe.Surface.Matches(s) {
			recipes = append(recipes, e.recipe)
		}
	}
	return recipes
}

// Find returns the recipe with this id, or says what is wrong with it.
func (l *Library) Find(id string) (*Recipe, error) {
	var ids []string
	var found *Recipe
	for _, e := range l.entries() {
		ids = append(ids, e.id)
		named := strings.EqualFold(e.id, id) || e.id == "" && strings.HasPrefix(filepath.Base(e.file), id+".")
		if e.file == "" || !named {
			continue
		}
		if e.err != nil {
			return nil, e.err
		}
		found = e.recipe
	}
	if found != nil {
		return found, nil
	}
	failure := surface.Errorf(surface.InvalidArgs, "there is no recipe %.100q", id)
	near := fuzzy.Nearest(id, ids)
	// People often give an id's last part, or its file's name.
	if at := slices.IndexFunc(ids, func(whole string) bool { return strings.HasSuffix(strings.ToLower(whole), "."+strings.ToLower(id)) }); at >= 0 {
		near = ids[at]
	}
	if near != "" {
		return nil, failure.Suggest("Did you mean %s?", near)
	}
	return nil, failure.Suggest("`action-tui recipe list` shows them.")
}
