// Package pack shares recipes and TypeScript adapters, under a manifest that the person
// accepts and the engine enforces. docs/packs.md gives the format.
package pack

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

// Origin says how a pack came to be here.
type Origin string

// The origins. Only a Team pack is pinned: a Local one is the person's own work.
const (
	Local   Origin = "local"
	Team    Origin = "team"
	Bundled Origin = "bundled"
)

// Pack is held in memory, so that the bytes that were hashed are the ones that run.
type Pack struct {
	Manifest
	Origin Origin `json:"origin,omitempty"`
	Hash   string `json:"hash,omitempty"`
	// From is where it was imported from, and Folder where it is kept.
	From   string `json:"from,omitempty"`
	Folder string `json:"folder,omitempty"`
	// Problem says why it does not run.
	Problem *surface.Error `json:"problem,omitempty"`

	files files
}

func invalid(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.InvalidArgs, format, args...)
}

// fromFiles reads the manifest. The label names the pack's place in errors.
func fromFiles(label string, content files) (*Pack, error) {
	data, exists := content[manifestFile]
	if !exists {
		return nil, invalid("%s has no %s", label, manifestFile).Suggest("`action-tui pack export RECIPE -o FILE.zip` makes a pack from recipes.")
	}
	manifest, err := parseManifest(strings.TrimSuffix(label, "/")+"/"+manifestFile, data)
	if err != nil {
		return nil, err
	}
	return &Pack{Manifest: manifest, Hash: content.hash(), files: content}, nil
}

func fromFolder(folder string) (*Pack, error) {
	content, err := readFolder(folder)
	if err != nil {
		return nil, err
	}
	return fromFiles(folder, content)
}

func (p *Pack) recipeFiles() (all []recipe.File) {
	for _, name := range recipe.Names(p.files) {
		if isRecipe(name) {
			all = append(all, recipe.File{Name: path.Join(p.Folder, name), Data: p.files[name]})
		}
	}
	return all
}

func (p *Pack) recipeGrant(r *recipe.Recipe, action string) (*engine.Grant, error) {
	switch {
	case p.Problem != nil:
		return nil, p.Problem
	case action == "":
		return p.grant("", false)
	}
	return p.grant(r.ID+"/"+action, r.Needs(action).Verifies)
}

func (p *Pack) module(executable func() (string, error)) (*module.Module, error) {
	if p.Problem != nil {
		return nil, p.Problem
	}
	m := &module.Module{
		Name: "the adapter of " + p.Name, Entry: path.Clean(p.Adapter), Sources: map[string]string{},
		Folders: p.folderPaths(), Executable: executable,
	}
	for name, data := range p.files {
		if isScript(name) {
			text, err := userfile.Decode(name, data)
			if err != nil {
				return nil, err
			}
			m.Sources[name] = string(text)
		}
	}
	if _, exists := m.Sources[m.Entry]; !exists {
		return nil, p.At.Get("adapter").Errorf("the pack has no TypeScript file %.80q", p.Adapter).Suggest("Give its path from the pack's folder.")
	}
	return m, nil
}

// Check refuses a pack whose content does not fit its manifest. It runs the adapter, with no access to anything.
func (p *Pack) Check(ctx context.Context, executable func() (string, error)) error {
	defined, err := p.checkRecipes()
	if err != nil {
		return err
	}
	if p.Adapter != "" {
		actions, err := p.checkAdapter(ctx, executable)
		if err != nil {
			return err
		}
		defined = append(defined, actions...)
	} else if len(p.recipeFiles()) == 0 {
		return invalid("the pack %s has no recipes and no adapter", p.Name).Suggest("Recipes go in its folder recipes/.")
	}
	for _, key := range recipe.Names(p.Actions) {
		if !slices.ContainsFunc(defined, func(name string) bool { return strings.EqualFold(name, key) }) {
			return p.Actions[key].At.Key.Unknown("action", defined)
		}
	}
	return nil
}

func (p *Pack) checkAdapter(ctx context.Context, executable func() (string, error)) (actions []string, err error) {
	m, err := p.module(executable)
	if err != nil {
		return nil, err
	}
	shape, err := m.Describe(ctx)
	if err != nil {
		return nil, invalid("%s", surface.AsError(err).Message)
	}
	for _, name := range recipe.Names(shape.Actions) {
		if _, err := p.grant(name, shape.Actions[name].Verifies); err != nil {
			return nil, p.At.Blame(err)
		}
	}
	return recipe.Names(shape.Actions), nil
}

func (p *Pack) checkRecipes() (actions []string, err error) {
	ids := map[string]bool{}
	for _, file := range p.recipeFiles() {
		r, err := recipe.Parse(file.Name, file.Data)
		if err != nil {
			return nil, err
		}
		if ids[strings.ToLower(r.ID)] {
			return nil, invalid("two recipes of the pack have the id %q", r.ID)
		}
		ids[strings.ToLower(r.ID)] = true
		for _, needed := range r.Needs().Capabilities {
			if !p.holds(needed) {
				return nil, p.At.Get("capabilities").Errorf("the recipe %s needs the capability %s", r.ID, needed).Suggest("Add it here.")
			}
		}
		for _, name := range recipe.Names(r.Actions) {
			grant, err := p.recipeGrant(r, name)
			if err != nil {
				return nil, p.At.Blame(err)
			}
			for _, verb := range r.Needs(name).Verbs {
				if declared, _ := p.action(r.ID + "/" + name); !slices.Contains(grant.Verbs, verb) {
					return nil, declared.At.Get("does").Errorf("%s/%s also does %s", r.ID, name, verb).Suggest("Add it here.")
				}
			}
			actions = append(actions, r.ID+"/"+name)
		}
	}
	return actions, nil
}

// Of makes a pack of recipes, and declares what they need. Its actions may take these risks and no others.
func Of(name string, sources []recipe.File, risks []surface.Risk) (*Pack, error) {
	m := Manifest{Version: version, Name: name, Actions: map[string]Action{}}
	content := files{}
	for _, source := range sources {
		r, err := recipe.Parse(source.Name, source.Data)
		if err != nil {
			return nil, err
		}
		path := "recipes/" + strings.ToLower(r.ID) + ".json"
		if content[path] != nil {
			return nil, invalid("two of the recipes have the id %q", r.ID)
		}
		content[path] = source.Data
		m.declare(r, risks)
	}
	slices.Sort(m.Capabilities)
	m.Capabilities = slices.Compact(m.Capabilities)
	encoded, _ := json.MarshalIndent(m, "", "  ")
	content[manifestFile] = append(encoded, '\n')
	return fromFiles(name, content)
}

func (m *Manifest) declare(r *recipe.Recipe, risks []surface.Risk) {
	where := r.Surface
	where.At = nil
	if !slices.ContainsFunc(m.Surfaces, func(other recipe.Where) bool { return reflect.DeepEqual(other, where) }) {
		m.Surfaces = append(m.Surfaces, where)
	}
	m.Capabilities = append(m.Capabilities, r.Needs().Capabilities...)
	for name := range r.Actions {
		needs := r.Needs(name)
		action := Action{
			Does: needs.Verbs, Verification: ReadBack,
			MayTakeFocus: slices.Contains(risks, surface.RiskFocus), MayTakePointer: slices.Contains(risks, surface.RiskPointer),
		}
		action.BackgroundSafe = len(action.risks()) == 0
		if needs.Verifies {
			action.Verification = Postcondition
		}
		// Accessibility has no way to press a key.
		if where.Kind == surface.KindWindow && (!action.BackgroundSafe || slices.Contains(needs.Verbs, surface.Press)) {
			m.Capabilities = append(m.Capabilities, engine.NativeInput)
		}
		m.Actions[r.ID+"/"+name] = action
	}
}

// WriteSummary says, for people, all that the pack may do.
func (p *Pack) WriteSummary(w io.Writer) {
	var rows [][]string
	section := func(heading string, lines ...string) {
		for _, line := range lines {
			rows = append(rows, []string{heading, plain.Line(line)})
			heading = ""
		}
	}
	var surfaces, abilities, actions []string
	for _, where := range p.Surfaces {
		surfaces = append(surfaces, where.String())
	}
	for _, entry := range capabilityWords {
		if slices.Contains(p.Capabilities, entry.capability) {
			abilities = append(abilities, fmt.Sprintf("%s (%s)", entry.words, entry.capability))
		}
	}
	if p.Adapter != "" {
		abilities = append(abilities, "run "+p.Adapter+" in a sandbox")
	}
	for _, name := range recipe.Names(p.Folders) {
		abilities = append(abilities, "read every file under "+p.Folders[name])
	}
	for _, name := range recipe.Names(p.Actions) {
		action := p.Actions[name]
		manner := "in the background"
		if !action.BackgroundSafe {
			manner = "MAY TAKE THE " + strings.ToUpper(strings.Join(texts(action.risks()), " and "))
		}
		actions = append(actions, fmt.Sprintf("%s: %s; %s; verified by %s", name, strings.Join(texts(action.Does), ", "), manner, action.Verification))
	}
	section("Pack", strings.TrimSuffix(p.Name+": "+plain.Cut(p.Description, 200), ": "))
	section("Surfaces", surfaces...)
	section("It can", abilities...)
	section("Actions", actions...)
	section("Hash", p.Hash)
	plain.WriteTable(w, rows, false)
}
