// Package handoff keeps what the person has marked, and writes the one message that hands it to a coding agent.
package handoff

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/target"
)

// Piece is something as it was when it was marked. All of its text is observed, and so untrusted.
type Piece struct {
	// Kind says what it is, in Action's own words.
	Kind string
	// From has no ID for a piece that was read from a work tree.
	From surface.Surface
	Text string
	// Files have absolute paths.
	Files []surface.Location
	// Paths are as a terminal showed them, and have yet to be looked for.
	Paths []string
	// Control is set for what an agent can act on. Ref is given to it before it is first handed over.
	Control target.Target
	Ref     string

	// key is the same when the same thing is marked again.
	key string
	// lines are those of a terminal's text that are not blank, by which it is found again after the screen has scrolled.
	lines []string
}

// Output is lines of a terminal.
func Output(from surface.Surface, text string, paths []string) Piece {
	p := Piece{Kind: "Terminal output", From: from, Text: text, Paths: paths}
	for line := range strings.Lines(text) {
		if words := strings.TrimSpace(line); words != "" {
			p.lines = append(p.lines, words)
		}
	}
	p.key = from.ID + "\n" + strings.Join(p.lines, "\n")
	return p
}

// Lines is a selection in a terminal's view.
func Lines(view *engine.View, text string) Piece {
	var paths []string
	for _, path := range pathsInRows(view, 0, len(view.Screen.Lines)) {
		at := surface.ParseLocation(path)
		// The view has more than the selection, and a path's name is not always spelled as it was printed.
		for line := range strings.Lines(text) {
			if _, after, found := strings.Cut(line, at.Path); found && (at.Line == 0 || strings.Contains(after, strconv.Itoa(at.Line))) {
				paths = append(paths, path)
				break
			}
		}
	}
	return Output(view.Surface, text, paths)
}

// Problem is an editor's diagnostic. The message starts with its severity.
func Problem(editor surface.Surface, at surface.Location, message string) Piece {
	return Piece{Kind: "An editor's diagnostic", From: editor, Text: message, Files: []surface.Location{at}, key: at.String() + "\n" + message}
}

// Hunk is a part of a file's diff against the last commit.
func Hunk(at surface.Location, lines []string) Piece {
	text := strings.Join(lines, "\n")
	// The numbers in its first line change with edits further up.
	_, body, _ := strings.Cut(text, "\n")
	return Piece{Kind: "An uncommitted change", Text: text, Files: []surface.Location{at}, key: at.Path + "\n" + body}
}

// Of is a node of any surface, or a whole one.
func Of(t target.Target) Piece {
	from := t.View.Surface
	if t.InTerminal() {
		return Output(from, t.Text(), pathsIn(t))
	}
	if at, ok := t.Node.Private.(surface.Location); ok {
		return Problem(from, at, t.Node.Value)
	}
	p := Piece{Kind: "Part of an app", From: from, Text: describe(t), Control: t, key: from.Instance + t.Identity()}
	if from.Kind == surface.KindPage {
		p.Kind = "Part of a web page"
	}
	return p
}

func pathsIn(t target.Target) []string {
	switch {
	case t.Node.Role == surface.RolePath:
		return []string{t.Node.Name}
	case t.IsRoot():
		return pathsInRows(t.View, 0, len(t.View.Screen.Lines))
	case t.Node.IsTarget() || len(t.Node.Spans) == 0:
		return nil
	default:
		return pathsInRows(t.View, t.Node.Spans[0].Row, t.Node.Spans[len(t.Node.Spans)-1].Row)
	}
}

// pathsInRows returns the paths that start on these rows of a terminal's view.
func pathsInRows(view *engine.View, first, last int) (paths []string) {
	for node := range view.Tree.All() {
		if node.Role == surface.RolePath && len(node.Spans) > 0 && node.Spans[0].Row >= first && node.Spans[0].Row <= last {
			paths = append(paths, node.Name)
		}
	}
	return paths
}

// describe is a node and what shows inside it, one to a line.
func describe(t target.Target) string {
	var text strings.Builder
	var add func(node *surface.Node, name string, depth int)
	add = func(node *surface.Node, name string, depth int) {
		if node == t.Node || node.Name != "" && node.Name != name || node.IsTarget() {
			fmt.Fprintln(&text, strings.Repeat("  ", depth)+line(node))
			name = node.Name
			depth++
		}
		for _, child := range node.Children {
			if !child.Is(surface.StateHidden) && !isSecret(node) {
				add(child, name, depth)
			}
		}
	}
	add(t.Node, "", 0)
	return text.String()
}

func line(node *surface.Node) string {
	words := []string{string(node.Role), plain.Quote(node.Name)}
	if len(node.States) > 0 {
		words = append(words, fmt.Sprint(node.States))
	}
	if node.URL != "" {
		words = append(words, plain.WithoutPassword(node.URL))
	}
	if node.Value != "" && !isSecret(node) {
		words = append(words, "value:", node.Value)
	}
	return strings.Join(words, " ")
}

// Folder is where the piece belongs, or "".
func (p Piece) Folder() string {
	if p.From.Cwd == "" && len(p.Files) > 0 {
		return filepath.Dir(p.Files[0].Path)
	}
	return p.From.Cwd
}

// IsEmpty reports that there is nothing to hand over.
func (p Piece) IsEmpty() bool { return strings.TrimSpace(p.Text) == "" }

// Program is what a person would call the program of a surface.
func Program(s surface.Surface) string { return cmp.Or(s.Program, s.App) }

// maker is the same for an agent's pane and for its thread.
func maker(agent surface.Surface) string { return strings.ToLower(Program(agent)) }
