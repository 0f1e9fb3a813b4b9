package pack

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	bundledName = "action"
	pinSuffix   = ".pin"
)

// Store finds the installed packs. It keeps nothing in memory, and is safe for concurrent use.
type Store struct {
	// Local holds the person's own packs, a folder each. Team holds the imported ones, a folder and a pin each.
	Local, Team string
	// Executable finds action-tui, in which adapters run.
	Executable func() (string, error)
}

// pin records the hash that the person accepted, and the folder that holds those files. Writing it is what installs a pack.
type pin struct {
	Version int    `json:"version" required:""`
	Hash    string `json:"hash" required:""`
	From    string `json:"from"`
	Folder  string `json:"folder" required:""`
}

func (s *Store) readPin(name string) (p pin, err error) {
	document, err := jsonc.Read(filepath.Join(s.Team, name+pinSuffix))
	if err == nil {
		err = cmp.Or(document.CheckVersion(version), document.Decode(&p))
	}
	if err == nil && (!strings.HasPrefix(p.Folder, name+"@") || filepath.Base(p.Folder) != p.Folder) {
		err = document.Errorf("this pin names a folder that is not its own")
	}
	return p, err
}

// load returns a pack even if it cannot be read, with the reason.
func load(name, folder string, origin Origin) *Pack {
	p, err := fromFolder(folder)
	if err != nil {
		p = &Pack{Manifest: Manifest{Name: name}, Problem: surface.AsError(err)}
	}
	p.Origin = origin
	p.Folder = folder
	return p
}

func (s *Store) loadTeam(name string) *Pack {
	pinned, err := s.readPin(name)
	if err != nil {
		return &Pack{Manifest: Manifest{Name: name}, Origin: Team, Problem: surface.AsError(err)}
	}
	p := load(name, filepath.Join(s.Team, pinned.Folder), Team)
	p.Name = name
	p.From = pinned.From
	if p.Hash != pinned.Hash {
		p.Problem = surface.Errorf(surface.PolicyDenied, "the pack %s has changed since it was accepted, so it does not run", name).With("check", "pin").
			Suggest("`action-tui pack import %s` reviews it as it is now; importing the original restores it.", plain.ShellWord(p.Folder))
	}
	return p
}

// installed returns the local packs and then the team's.
func (s *Store) installed() (packs []*Pack) {
	add := func(p *Pack) {
		if at := slices.IndexFunc(packs, func(other *Pack) bool { return other.Name == p.Name }); at >= 0 {
			p.Problem = invalid("%s has the same name, %s", packs[at].Folder, p.Name).Suggest("Rename or remove one.")
			p.files = nil
		}
		packs = append(packs, p)
	}
	entries, _ := os.ReadDir(s.Local)
	for _, found := range entries {
		folder := filepath.Join(s.Local, found.Name())
		if info, err := os.Stat(folder); err == nil && info.IsDir() && !isIgnored(found.Name()) {
			add(load(strings.ToLower(found.Name()), folder, Local))
		}
	}
	entries, _ = os.ReadDir(s.Team)
	for _, found := range entries {
		if name, isPin := strings.CutSuffix(found.Name(), pinSuffix); isPin {
			add(s.loadTeam(name))
		}
	}
	return packs
}

func bundled() *Pack {
	p, err := Of(bundledName, recipe.BundledFiles(), nil)
	if err != nil {
		p = &Pack{Manifest: Manifest{Name: bundledName}, Problem: surface.AsError(err)}
	}
	p.Origin = Bundled
	return p
}

// List returns every pack, each checked against its manifest.
func (s *Store) List(ctx context.Context) []*Pack {
	packs := append(s.installed(), bundled())
	for _, p := range packs {
		if p.Problem == nil {
			if err := p.Check(ctx, s.Executable); err != nil {
				p.Problem = surface.AsError(err)
			}
		}
	}
	return packs
}

// Find returns the pack of this name, which may have a Problem.
func (s *Store) Find(name string) (*Pack, error) {
	var names []string
	for _, p := range append(s.installed(), bundled()) {
		names = append(names, p.Name)
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
	}
	return nil, invalid("there is no pack %.100q", name).Suggest("The packs are: %s.", strings.Join(names, ", "))
}

// Sources returns the recipes of each pack, for a recipe.Library.
func (s *Store) Sources() (sources []recipe.Source) {
	for _, p := range s.installed() {
		source := recipe.Source{Name: "pack " + p.Name, Files: p.recipeFiles(), Grant: p.recipeGrant}
		if p.Problem != nil {
			source.Problem = p.Problem
		}
		sources = append(sources, source)
	}
	return append(sources, recipe.Source{
		Name: recipe.Bundled, Files: recipe.BundledFiles(),
		Grant: func(r *recipe.Recipe, action string) (*engine.Grant, error) { return bundled().recipeGrant(r, action) },
	})
}

// Replaces returns the team pack that a new one would replace, if any. It refuses one that clashes with another.
func (s *Store) Replaces(p *Pack) (replaced *Pack, err error) {
	ids := p.recipeIDs()
	if p.Name == bundledName {
		return nil, invalid("%s is the name of the bundled pack", p.Name)
	}
	for _, other := range s.installed() {
		switch shared := slices.IndexFunc(other.recipeIDs(), func(id string) bool { return slices.Contains(ids, id) }); {
		case other.Name == p.Name && other.Origin == Team:
			replaced = other
		case other.Name == p.Name:
			return nil, invalid("your own pack in %s is named %s too", other.Folder, p.Name).Suggest("Rename or move it first.")
		case shared >= 0:
			return nil, invalid("the pack %s already has a recipe %s", other.Name, other.recipeIDs()[shared]).Suggest("Remove that pack first.")
		}
	}
	return replaced, nil
}

func (p *Pack) recipeIDs() []string {
	source := recipe.Source{Files: p.recipeFiles()}
	return source.IDs()
}

// change alters one name's pin under a lock, and then removes the folders of that name that it does not point to.
func (s *Store) change(ctx context.Context, name, keep string, alter func() error) error {
	lock := flock.New(filepath.Join(s.Team, ".lock"))
	err := os.MkdirAll(s.Team, 0o700)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err == nil {
		defer lock.Close()
		err = alter()
	}
	if _, known := errors.AsType[*surface.Error](err); known {
		return err
	} else if err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot change the packs in %s, which are as they were: %v", s.Team, err)
	}
	entries, _ := os.ReadDir(s.Team)
	for _, found := range entries {
		if strings.HasPrefix(found.Name(), name+"@") && found.Name() != keep {
			_ = os.RemoveAll(filepath.Join(s.Team, found.Name()))
		}
	}
	return nil
}

// Install keeps and pins a pack that the person has accepted.
func (s *Store) Install(ctx context.Context, p *Pack) error {
	pinned := pin{Version: version, Hash: p.Hash, From: p.From, Folder: p.Name + "@" + strings.ToLower(rand.Text()[:8])}
	p.Origin = Team
	p.Folder = filepath.Join(s.Team, pinned.Folder)
	return s.change(ctx, p.Name, pinned.Folder, func() error {
		path := filepath.Join(s.Team, p.Name+pinSuffix)
		if document, err := jsonc.Read(path); err == nil && document.CheckVersion(version) != nil {
			return document.CheckVersion(version)
		}
		encoded, _ := json.MarshalIndent(pinned, "", "  ")
		err := p.files.createFolder(p.Folder)
		if err == nil {
			err = atomicfile.Write(path, encoded, 0o600)
			if err != nil {
				_ = os.RemoveAll(p.Folder)
			}
		}
		return err
	})
}

// Removable returns the team pack of this name. Action never deletes the person's own.
func (s *Store) Removable(name string) (*Pack, error) {
	if _, err := os.Stat(filepath.Join(s.Team, strings.ToLower(name)+pinSuffix)); recipe.IsName(name) && !errors.Is(err, fs.ErrNotExist) {
		return s.loadTeam(strings.ToLower(name)), nil
	}
	p, err := s.Find(name)
	switch {
	case err != nil:
		return nil, err
	case p.Origin == Bundled:
		return nil, invalid("%s is part of Action", p.Name).Suggest("A recipe of your own with the same id takes the place of one of its.")
	}
	return nil, invalid("%s is your own work, and was left alone", p.Name).Suggest("Move or delete %s.", p.Folder)
}

// Remove deletes a pack that Removable returned.
func (s *Store) Remove(ctx context.Context, p *Pack) error {
	return s.change(ctx, p.Name, "", func() error { return os.Remove(filepath.Join(s.Team, p.Name+pinSuffix)) })
}
