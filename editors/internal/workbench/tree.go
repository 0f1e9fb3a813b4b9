package workbench

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/surface"
)

// Abilities are the verbs that an editor offers on the active file's text and on a terminal.
type Abilities struct{ Text, Terminal []surface.Verb }

// Observe returns the state as an observation, whose Private is the state. A node's
// Private is its Tab, its Terminal, or for a diagnostic its surface.Location.
func (s *State) Observe(editor surface.Surface, can Abilities) *surface.Observation {
	editor = s.Describe(editor)
	root := &surface.Node{Role: surface.RoleWindow, Name: editor.Title}
	add := func(role surface.Role, name string, children []*surface.Node) {
		if len(children) > 0 {
			root.Children = append(root.Children, &surface.Node{Role: role, Name: name, Children: children})
		}
	}
	add("tablist", "Tabs", s.tabNodes())
	if s.Text != nil {
		root.Children = append(root.Children, &surface.Node{
			Role: surface.RoleTextbox, Name: "Editor", Value: *s.Text, Meaning: s.ActiveFile + s.Edition, Actions: can.Text,
			States: []surface.State{surface.StateMultiline, surface.StateFocused},
		})
	}
	add("list", "Diagnostics", s.diagnosticNodes())
	var terminals []*surface.Node
	for _, t := range s.Terminals {
		terminals = append(terminals, &surface.Node{Role: surface.RoleTerminal, Name: t.Name, Handle: t.ID, Meaning: t.ID, Actions: can.Terminal, Private: t})
	}
	add(surface.RoleGroup, "Terminals", terminals)
	return &surface.Observation{Surface: editor, Tree: root, Source: surface.ChannelEditor, Semantic: s.Semantic(), Private: s}
}

func (s *State) tabNodes() (nodes []*surface.Node) {
	for _, tab := range s.Tabs {
		node := &surface.Node{Role: "tab", Name: cmp.Or(s.Relative(tab.Path), tab.Label), Handle: tab.ID, Private: tab}
		if tab.ID != "" {
			node.Actions = []surface.Verb{surface.Click}
		}
		if tab.Active {
			node.States = []surface.State{surface.StateSelected}
		}
		if tab.Dirty {
			node.Value = "unsaved"
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (s *State) diagnosticNodes() (nodes []*surface.Node) {
	for _, d := range s.worstFirst() {
		place := surface.Location{Path: d.File, Line: d.Range.Start.Line, Column: d.Range.Start.Column}
		shown := place
		shown.Path = s.Relative(d.File)
		nodes = append(nodes, &surface.Node{
			Role: surface.RolePath, Name: shown.String(), Value: d.Severity + ": " + d.Message, Meaning: d.Message,
			Actions: []surface.Verb{surface.Click}, Private: place,
		})
	}
	for _, file := range s.Unanalysed {
		if file == s.ActiveFile {
			nodes = append(nodes, &surface.Node{Role: surface.RoleText, Name: s.Relative(file) + " may not have been analysed"})
		}
	}
	return nodes
}

func (s *State) worstFirst() []Diagnostic {
	rank := func(d Diagnostic) int {
		return slices.Index([]string{"error", "warning", "information", "hint"}, d.Severity)
	}
	return slices.SortedStableFunc(slices.Values(s.Diagnostics), func(a, b Diagnostic) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.File, b.File), a.Range.Start.Line-b.Range.Start.Line)
	})
}

// DiagnosticsKind is the kind of extraction that Items serves.
const DiagnosticsKind = "diagnostics"

// Items lists the diagnostics, and then each file that may not have been analysed.
// Under a tab it lists only that file's.
func (s *State) Items(under *surface.Node) []surface.Item {
	tab, narrowed := under.Private.(Tab)
	items := []surface.Item{}
	for _, d := range s.worstFirst() {
		if !narrowed || d.File == tab.Path {
			items = append(items, surface.Item{"file": d.File, "range": d.Range, "severity": d.Severity, "message": d.Message, "source": d.Source})
		}
	}
	for _, file := range s.Unanalysed {
		if !narrowed || file == tab.Path {
			items = append(items, surface.Item{"file": file, "severity": "unanalysed", "message": "nothing is known to have analysed this file"})
		}
	}
	return items
}
