// Package project knows which git work tree each surface belongs to, with its branch and how much has changed in it.
package project

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/sys/git"
	"github.com/action-tui/action/surface"
)

// Project is one work tree. Its names are untrusted text.
type Project struct {
	// Root is the work tree, and Name is that folder's name.
	Root, Name string
	// Repository is the same for all work trees of one repository. It is the folder of the main one, if there is one.
	Repository string
	// Branch is a short hash if HEAD is detached.
	Branch string
	// Added and Removed count lines against HEAD, staged or not. Untracked text files count as added. Both are zero until git has answered.
	Added, Removed int
}

// Index says which project a surface belongs to. It never changes, and the zero Index knows of none.
type Index struct {
	byFolder map[string]Project
	// folders has the folder of the pane that listens on each port.
	folders map[int]string
}

// Of returns the project of a pane, an agent or an editor by its folder, and that of a page on localhost by the pane that serves it.
func (x Index) Of(s surface.Surface) (Project, bool) {
	folder := Folder(s)
	if s.Kind == surface.KindPage {
		folder = x.folders[surface.LocalPort(s.URL)]
	}
	p, ok := x.byFolder[folder]
	return p, ok
}

// At returns the project with that root, or the zero Project.
func (x Index) At(root string) Project {
	for _, p := range x.byFolder {
		if p.Root == root {
			return p
		}
	}
	return Project{}
}

func (x Index) equal(other Index) bool {
	return maps.Equal(x.byFolder, other.byFolder) && maps.Equal(x.folders, other.folders)
}

// Folder returns the folder of this machine in which a surface works, or "".
func Folder(s surface.Surface) string {
	// A pane of another machine has no pid. One that is logged in to another has a folder that says nothing about its work.
	if s.Kind == surface.KindTerminal && (s.PID == 0 || slices.Contains([]string{"ssh", "mosh-client"}, s.App)) {
		return ""
	}
	if s.Cwd == "" && len(s.Folders) > 0 {
		return s.Folders[0]
	}
	return s.Cwd
}

// Find returns the work tree of a folder's project. It reads files. A home folder that is a repository has
// only itself and its dot folders, or it would claim every folder that is in no other.
func Find(folder string) (git.Repository, bool) {
	repository, ok := git.Find(folder)
	if !ok || !repository.IsHome() {
		return repository, ok
	}
	folder, _ = filepath.EvalSymlinks(folder)
	return repository, folder == repository.Root || strings.HasPrefix(folder, repository.Root+"/.")
}
