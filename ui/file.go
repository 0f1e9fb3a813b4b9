package ui

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	fileSearchPatience = 3 * time.Second
	editorPatience     = 10 * time.Second
	mostFilesOffered   = 50
)

// openFile shows a path in an editor. Where the file or the editor is in doubt, the person chooses.
func (c *cockpit) openFile(s subject) {
	if s.node.Takes(surface.Click) {
		// An editor's own diagnostic.
		c.act(s, surface.Action{Verb: surface.Click})
		return
	}
	location, folder := surface.ParseLocation(s.node.Name), s.view.Surface.Cwd
	if s.view.Surface.PID == 0 && s.view.Screen != nil {
		c.complain("That file is not known to be on this machine.")
		return
	}
	if strings.HasPrefix(location.Path, "~/") {
		location.Path = c.fullPath(location.Path)
	}
	failed := failedPackage(s)
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, fileSearchPatience)
		defer cancel()
		paths, complete := filesMeant(ctx, folder, location.Path)
		slices.SortStableFunc(paths, func(a, b string) int { return sharedFolders(b, failed) - sharedFolders(a, failed) })
		post(func() {
			var choices []choice
			for _, path := range paths {
				at := surface.Location{Path: path, Line: location.Line, Column: location.Column}
				choices = append(choices, choice{label: plain.Line(strings.TrimPrefix(path, folder+"/")), run: func() { c.openInItsEditor(at) }})
			}
			switch {
			case len(choices) == 0:
				c.complain("There is no file " + plain.Line(location.Path) + " in " + plain.Line(c.shortPath(folder)) + ".")
			case len(choices) == 1 && complete:
				choices[0].run()
			case c.mode == nil:
				c.offer(&chooser{title: text(heading, "Which file?"), choices: choices})
			}
		})
	})
}

// failedPackage returns the import path that go test prints below a package's failures, if there is one.
func failedPackage(s subject) string {
	if s.view.Screen == nil || len(s.node.Spans) == 0 {
		return ""
	}
	lines := s.view.Screen.Lines
	for _, line := range lines[clamp(s.node.Spans[0].Row, 0, len(lines)):] {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "FAIL" {
			return words[1]
		}
	}
	return ""
}

// sharedFolders counts the names with which both a file's folder and an import path end.
func sharedFolders(file, importPath string) (shared int) {
	folders, names := strings.Split(filepath.Dir(file), "/"), strings.Split(importPath, "/")
	for shared < min(len(folders), len(names)) && folders[len(folders)-1-shared] == names[len(names)-1-shared] {
		shared++
	}
	return shared
}

// filesMeant returns the files that a program in the folder may mean by a path. Some, such
// as go test, print paths from a package's folder, so the rest of the tree is searched for it.
func filesMeant(ctx context.Context, folder, path string) (paths []string, complete bool) {
	isFile := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	}
	if filepath.IsAbs(path) || folder == "" {
		if filepath.IsAbs(path) && isFile(path) {
			paths = []string{path}
		}
		return paths, true
	}
	if direct := filepath.Join(folder, path); isFile(direct) && strings.Contains(path, "/") {
		return []string{direct}, true
	}
	// git diff puts a/ and b/ before its paths.
	if side, rest, _ := strings.Cut(path, "/"); (side == "a" || side == "b") && isFile(filepath.Join(folder, rest)) {
		return []string{filepath.Join(folder, rest)}, true
	}
	ending := "/" + filepath.Clean(path)
	if isFile(folder + ending) {
		paths = []string{folder + ending}
	}
	err := filepath.WalkDir(folder+"/", func(found string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil || len(paths) == mostFilesOffered:
			return context.DeadlineExceeded
		case err != nil:
		case entry.IsDir() && found != folder+"/" && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.HasSuffix(found, ending) && found != folder+ending && isFile(found):
			paths = append(paths, found)
		}
		return nil
	})
	return paths, err == nil
}

func (c *cockpit) openInItsEditor(at surface.Location) {
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, editorPatience)
		defer cancel()
		id, err := ops.EditorFor(ctx, c.engine, at.Path)
		if err == nil {
			c.openIn(ctx, id, at, post)
			return
		}
		failure := surface.AsError(err)
		editors, _ := failure.Details["surfaces"].([]surface.Surface)
		var choices []choice
		for _, editor := range editors {
			choices = append(choices, choice{label: plain.Line(editor.Title), note: text(faint, plain.Line(filepath.Base(editor.Cwd))), run: func() {
				c.background(c.ctx, func(post func(reply)) { c.openIn(c.ctx, editor.ID, at, post) })
			}})
		}
		post(func() {
			if len(choices) == 0 {
				c.complain(failure.Message + ". " + failure.Suggestion)
			} else if c.mode == nil {
				c.offer(&chooser{title: text(heading, "Which editor?"), choices: choices})
			}
		})
	})
}

// openIn runs in the background. It reads the editor first, so that a risk is put to the person as for any action.
func (c *cockpit) openIn(ctx context.Context, id string, at surface.Location, post func(reply)) {
	ctx, cancel := context.WithTimeout(ctx, editorPatience)
	defer cancel()
	view, err := c.engine.Observe(ctx, id, surface.ObserveOptions{RootOnly: true})
	post(func() {
		if err != nil {
			c.complain(surface.AsError(err).Message)
		} else {
			c.act(subject{view, view.Tree}, surface.Action{Verb: surface.Open, Location: at})
		}
	})
}
