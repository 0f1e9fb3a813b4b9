package main

import (
	"context"

	"github.com/action-tui/action/surface"
)

const boardID = "board:main"

// adapter shows a board as a tree, and delivers what the engine has checked.
type adapter struct{ board *board }

func (adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: "switchboard", Scheme: "board"}
}

func (adapter) describe() surface.Surface {
	return surface.Surface{ID: boardID, Kind: surface.KindWindow, App: "switchboard", Title: "Switchboard"}
}

func (a adapter) List(context.Context) ([]surface.Surface, error) {
	return []surface.Surface{a.describe()}, nil
}

func (a adapter) Observe(_ context.Context, s surface.Surface, _ surface.ObserveOptions) (*surface.Observation, error) {
	if s.ID != boardID {
		return nil, surface.Errorf(surface.SurfaceNotFound, "there is no %s", s.ID)
	}
	root := &surface.Node{Role: surface.RoleWindow, Name: "Switchboard"}
	parent := root
	for _, p := range a.board.list() {
		if p.section == "" {
			parent = root
		} else if parent == root || parent.Name != p.section {
			parent = &surface.Node{Role: surface.RoleGroup, Name: p.section}
			root.Children = append(root.Children, parent)
		}
		parent.Children = append(parent.Children, nodeOf(p))
	}
	return &surface.Observation{Surface: a.describe(), Tree: root, Source: surface.ChannelScript}, nil
}

func nodeOf(p part) *surface.Node {
	node := &surface.Node{Role: surface.RoleButton, Name: p.label, Handle: p.key, Actions: []surface.Verb{surface.Click}}
	if p.input {
		node.Role, node.Value, node.Actions = surface.RoleTextbox, p.text, []surface.Verb{surface.Fill, surface.Type}
	}
	if p.off {
		node.States = append(node.States, surface.StateDisabled)
	}
	if p.concealed {
		node.States = append(node.States, surface.StateHidden)
	}
	if p.locked {
		node.States = append(node.States, surface.StateReadOnly)
	}
	return node
}

func (a adapter) Act(_ context.Context, step surface.Step) (surface.Outcome, error) {
	var edit func(string) string
	switch step.Action.Verb {
	case surface.Fill:
		edit = func(string) string { return step.Action.Text }
	case surface.Type:
		edit = func(text string) string { return text + step.Action.Text }
	default:
	}
	if !a.board.use(step.Target.Handle, edit) {
		return surface.Outcome{}, surface.Errorf(surface.StaleRef, "%q has left the board", step.Target.Name)
	}
	return surface.Outcome{}, nil
}
