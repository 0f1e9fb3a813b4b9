// Package workbench is what all editors have in common: one description of
// their state, and the tree, fields and diagnostics that are made from it.
package workbench

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Position counts lines and characters from 1.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Range ends before End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// String spells its start.
func (r Range) String() string { return fmt.Sprintf("%d:%d", r.Start.Line, r.Start.Column) }

// Selection is empty where there is only a cursor.
type Selection struct {
	Range
	Text string `json:"text"`
}

// Tab is an open file. Path is empty for one that has none.
type Tab struct {
	// ID is the editor's own name for it, and is empty for a tab that cannot be shown.
	ID     string `json:"id"`
	Label  string `json:"label"`
	Path   string `json:"path,omitempty"`
	Active bool   `json:"active,omitempty"`
	Dirty  bool   `json:"dirty,omitempty"`
}

// Diagnostic has the severity error, warning, information or hint.
type Diagnostic struct {
	File     string `json:"file"`
	Range    Range  `json:"range"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Source   string `json:"source,omitempty"`
}

// Terminal is one inside the editor.
type Terminal struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Cwd  string `json:"cwd,omitempty"`
}

// State is an editor's window. Paths are absolute.
type State struct {
	// Folders are the roots of the workspace.
	Folders     []string     `json:"folders"`
	ActiveFile  string       `json:"active_file"`
	Selection   *Selection   `json:"selection"`
	Tabs        []Tab        `json:"tabs"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Unanalysed are the open files that no checker is known to have seen. Their lack of diagnostics proves nothing.
	Unanalysed []string   `json:"unanalysed"`
	Terminals  []Terminal `json:"terminals"`
	// Text is the active file as the editor holds it. It is nil when it was not asked for, or is over 1 MiB.
	Text *string `json:"text"`
	// Edition, where it is known, changes whenever anyone but Action changes Text.
	Edition string `json:"edition"`
}

// Workspace is the first folder, or "".
func (s *State) Workspace() string {
	if len(s.Folders) == 0 {
		return ""
	}
	return s.Folders[0]
}

// Describe fills in what the state says of the surface.
func (s *State) Describe(editor surface.Surface) surface.Surface {
	editor.Kind = surface.KindEditor
	editor.Cwd = s.Workspace()
	editor.Title = editor.App
	if len(s.Folders) > 1 {
		editor.Folders = s.Folders
	}
	if s.ActiveFile != "" {
		editor.Title = filepath.Base(s.ActiveFile) + " - " + editor.App
	}
	if errors := s.errorCount(); errors > 0 {
		editor.Conditions = append(editor.Conditions, surface.Condition(plain.Count(errors, "error")))
	}
	return editor
}

func (s *State) errorCount() (n int) {
	for _, d := range s.Diagnostics {
		if d.Severity == "error" {
			n++
		}
	}
	return n
}

// Semantic returns the fields of a snapshot. No list is null.
func (s *State) Semantic() surface.Section {
	return surface.Present(map[string]any{
		"workspace": s.Workspace(), "folders": nonNil(s.Folders), "active_file": s.ActiveFile, "selection": s.Selection, "tabs": nonNil(s.Tabs),
		"diagnostics": nonNil(s.Diagnostics), "unanalysed": nonNil(s.Unanalysed), "terminals": nonNil(s.Terminals),
	})
}

func nonNil[T any](items []T) []T { return append([]T{}, items...) }

// Relative shortens a path that is inside the workspace.
func (s *State) Relative(path string) string {
	if rest, ok := strings.CutPrefix(path, s.Workspace()+"/"); ok && s.Workspace() != "" {
		return rest
	}
	return path
}

// Opened verifies an Open against this state. A line past the end of the file gives a warning, not an error.
func (s *State) Opened(l surface.Location) (surface.Outcome, error) {
	if !SameFile(s.ActiveFile, l.Path) {
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the editor was told to open %s, but does not show it", l.Path).After(surface.Delivered)
	}
	var outcome surface.Outcome
	shown := surface.Location{Path: s.Relative(s.ActiveFile)}
	if l.Line > 0 && s.Selection != nil {
		shown.Line = s.Selection.Start.Line
	}
	if shown.Line != l.Line {
		outcome.Warnings = []string{fmt.Sprintf("the cursor is not on line %d; the file may be shorter", l.Line)}
	}
	outcome.Verification = &surface.Evidence{Channel: surface.ChannelEditor, Detail: "the editor shows " + shown.String()}
	return outcome, nil
}

// SameFile looks through symbolic links.
func SameFile(a, b string) bool {
	realA, errA := filepath.EvalSymlinks(a)
	realB, errB := filepath.EvalSymlinks(b)
	return a != "" && (a == b || errA == nil && errB == nil && realA == realB)
}

// ChangeSince returns the first difference from an earlier state, or nil. It verifies commands, whose own result proves nothing.
func (s *State) ChangeSince(before *State) *surface.Evidence {
	var detail string
	switch {
	case s.ActiveFile != before.ActiveFile:
		detail = fmt.Sprintf("active file: %q -> %q", s.Relative(before.ActiveFile), s.Relative(s.ActiveFile))
	case s.Text != nil && before.Text != nil && *s.Text != *before.Text:
		detail = "the text changed"
	case len(s.Tabs) != len(before.Tabs):
		detail = fmt.Sprintf("tabs: %d -> %d", len(before.Tabs), len(s.Tabs))
	case s.unsaved() != before.unsaved():
		detail = fmt.Sprintf("unsaved files: %d -> %d", before.unsaved(), s.unsaved())
	case !slices.Equal(s.Tabs, before.Tabs):
		detail = "the tabs changed"
	case len(s.Terminals) != len(before.Terminals):
		detail = fmt.Sprintf("terminals: %d -> %d", len(before.Terminals), len(s.Terminals))
	case s.Selection != nil && before.Selection != nil && s.Selection.Range != before.Selection.Range:
		detail = "the selection moved"
	default:
		return nil
	}
	return &surface.Evidence{Channel: surface.ChannelEditor, Detail: detail}
}

func (s *State) unsaved() (n int) {
	for _, tab := range s.Tabs {
		if tab.Dirty {
			n++
		}
	}
	return n
}
