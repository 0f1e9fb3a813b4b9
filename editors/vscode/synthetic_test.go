package vscode_test

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/editors/vscode"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// Everything in this file is synthetic: no desktop editor made these trees or files.

// syntheticDesktop answers no read while stall is locked.
type syntheticDesktop struct {
	*fake.Desktop
	stall sync.RWMutex
}

func (d *syntheticDesktop) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	d.stall.RLock()
	defer d.stall.RUnlock()
	return d.Adapter.Observe(ctx, s, options)
}

func (d *syntheticDesktop) window(id, app, title string) {
	at := func(x, y, w, h int, role surface.Role, name string, children ...*surface.Node) *surface.Node {
		node := fake.Node(role, name, children...)
		node.Rect = &surface.Rect{X: x, Y: y, W: w, H: h}
		return node
	}
	d.Put(surface.Observation{
		Surface: surface.Surface{ID: id, Kind: surface.KindWindow, App: app, Title: title}, Source: surface.ChannelAX, AX: surface.Present(nil),
		Tree: at(0, 0, 1200, 800, surface.RoleWindow, title, at(0, 0, 1200, 800, "application", "",
			at(50, 60, 250, 700, "tree", "Files Explorer", at(50, 60, 250, 22, "treeitem", "main.go")),
			at(300, 30, 600, 500, "main", "", at(300, 30, 600, 35, "tablist", "", at(300, 30, 100, 35, "tab", "main.go"))),
			at(320, 600, 8, 16, surface.RoleTextbox, "Terminal 1, bash\nUse Alt+F1 for help"),
			at(910, 100, 280, 40, surface.RoleText, "How can I help?"),
			at(910, 700, 280, 20, surface.RoleTextbox, "Chat Input (Agent)"),
			at(400, 10, 400, 24, surface.RoleTextbox, "Type the name of a command to run."),
			at(0, 780, 1200, 20, "status", ""),
		)),
	})
}

type syntheticRig struct {
	*engine.Engine
	desktop *syntheticDesktop
	sockets sockets.Folder
	home    string
}

func newSyntheticRig(t *testing.T) *syntheticRig {
	d := &syntheticRig{desktop: &syntheticDesktop{Desktop: fake.NewDesktop()}, home: testrig.Dir(t)}
	t.Setenv("HOME", d.home)
	t.Setenv("XDG_CONFIG_HOME", d.home+"/Library/Application Support")
	d.sockets = sockets.In(d.home)
	options := vscode.Options{SocketFolder: string(d.sockets), Desktop: d.desktop}
	d.Engine = engine.New(engine.Options{StateDir: d.home, Adapters: []surface.Adapter{d.desktop, vscode.New(options), vscode.NewCursor(options)}})
	return d
}

// companion gives every request the same answer, or none if that is empty.
func (d *syntheticRig) companion(t *testing.T, name, answer string) {
	listener, err := d.sockets.Listen(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	if answer == "" {
		return
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = json.NewDecoder(conn).Decode(new(any))
			fmt.Fprintln(conn, answer)
			_ = conn.Close()
		}
	}()
}

func cursorWithItsWindow(t *testing.T) *syntheticRig {
	d := newSyntheticRig(t)
	d.desktop.window("fake:shop", "Cursor", "● main.go — shop")
	d.companion(t, "cursor-7", `{"result": {"name": "shop", "trusted": true, "folders": ["/src/shop"], "active_file": "/src/shop/main.go", "text": "package main",
		"tabs": [{"id": "1", "path": "/src/shop/main.go", "active": true}], "terminals": [{"id": "1", "name": "bash"}, {"id": "2", "name": "ba"}]}}`)
	return d
}

var cursor = engine.Scope{Surface: "Cursor"}

func TestSyntheticWindowJoinsItsEditor(t *testing.T) {
	d := cursorWithItsWindow(t)
	if text, err := d.Read(t.Context(), cursor, "region:Chat"); err != nil || !strings.Contains(text, "How can I help?") || strings.Contains(text, "command") {
		t.Errorf("the chat reads %q, %v", text, err)
	}
	for _, target := range []string{"textbox:Chat Input*", "Type the name of a command*"} {
		if _, err := d.Act(t.Context(), engine.Request{Scope: cursor, Target: target, Action: surface.Action{Verb: surface.Fill, Text: "hello"}}); err != nil {
			t.Fatal(err)
		}
	}
	got := d.desktop.Received()
	if len(got) != 2 || got[0].Target.Name != "Chat Input (Agent)" || got[1].Observation.Surface.ID != "fake:shop" {
		t.Errorf("accessibility received %+v", got)
	}
	view, err := d.Observe(t.Context(), "fake:shop", surface.ObserveOptions{})
	if err != nil || view.Surface.Adapter != "cursor" || view.Semantic.Fields["editor"] != "cursor:7" {
		t.Errorf("the window is %+v, %v", view, err)
	}
	d.desktop.window("fake:other", "Cursor", "main.go — shopping")
	if _, err := d.Open(t.Context(), cursor, surface.ObserveOptions{}); surface.CodeOf(err) != surface.AmbiguousTarget {
		t.Errorf("with another workspace's window, got %v", err)
	}
}

func TestSyntheticWindowsRefusalIsPassedOn(t *testing.T) {
	d := cursorWithItsWindow(t)
	fill := surface.Action{Verb: surface.Fill, Text: "hello"}
	for _, request := range []engine.Request{
		{Scope: cursor, Target: "textbox:Chat Input*", Action: fill},
		{Scope: engine.Scope{Surface: "fake:shop"}, Target: "textbox:Chat Input*", Action: fill},
		{Scope: cursor, Action: surface.Action{Verb: surface.Focus}, Allow: []surface.Risk{surface.RiskFocus}},
	} {
		d.desktop.RequireRefusals(t, func() error {
			_, err := d.Act(t.Context(), request)
			return err
		})
	}
}

func TestSyntheticTerminalsTakeNothingFromAConfinedCaller(t *testing.T) {
	d := cursorWithItsWindow(t)
	for target, action := range map[string]surface.Action{
		"textbox:Terminal 1*": {Verb: surface.Type, Text: "y"}, "": {Verb: surface.Command, Text: "workbench.action.terminal.sendSequence"},
	} {
		_, err := d.Act(t.Context(), engine.Request{Scope: cursor, Target: target, Action: action, Confined: true, Allow: []surface.Risk{surface.RiskFocus}})
		if surface.CodeOf(err) != surface.PolicyDenied || len(d.desktop.Received()) > 0 {
			t.Errorf("%s gave %v", action.Text, err)
		}
	}
}

func TestSyntheticSlowWindowHoldsUpNothing(t *testing.T) {
	d := cursorWithItsWindow(t)
	d.desktop.stall.Lock()
	if text, err := d.Read(t.Context(), cursor, "Editor"); text != "package main" {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := d.Extract(t.Context(), cursor, "diagnostics", ""); err != nil {
		t.Error(err)
	}
	merged := func() bool {
		view, err := d.Open(t.Context(), cursor, surface.ObserveOptions{})
		return err == nil && view.Partial == "" && view.AX.Available()
	}
	if merged() {
		t.Error("a window that has not answered is merged")
	}
	d.desktop.stall.Unlock()
	testrig.Until(t, "the window in the live view", merged)
}

func TestSyntheticRegionsAreFramed(t *testing.T) {
	d := cursorWithItsWindow(t)
	view, err := d.Open(t.Context(), cursor, surface.ObserveOptions{All: true})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for node := range view.Tree.All() {
		placement, err := view.Place(t.Context(), node)
		got[string(node.Role)+":"+node.Name] += fmt.Sprint(placement.Rect.Bounds(), placement.Measured, surface.CodeOf(err))
	}
	for target, want := range map[string]string{
		"textbox:Editor": "(300,30)-(900,530) true", "tab:main.go": "(300,30)-(900,530) true", "terminal:bash": "(300,530)-(900,780) false",
		"region:Chat": "(900,30)-(1200,780) false", "treeitem:main.go": "(50,60)-(300,82) true", "terminal:ba": "(0,0)-(0,0) falseNOT_ACTIONABLE",
	} {
		if got[target] != want {
			t.Errorf("%s is at %s, want %s", target, got[target], want)
		}
	}
}

func TestSyntheticTroubledCompanionsAreListedWithTheirProblem(t *testing.T) {
	d := newSyntheticRig(t)
	d.companion(t, "vscode-1", "")
	d.companion(t, "vscode-2", `{"result": {"tabs": 3}}`)
	got := d.Surfaces(t.Context()).Surfaces
	if len(got) != 2 || got[0].Problem != "not responding" || got[1].Problem == "" {
		t.Errorf("got %+v", got)
	}
}

func TestSyntheticStateOnDisk(t *testing.T) {
	file := func(name string) string {
		return fmt.Sprintf(`{"id": "workbench.editors.files.fileEditorInput", "value": %q}`, `{"resourceJSON": {"scheme": "file", "path": "/src/my shop/`+name+`"}}`)
	}
	tabs := `{"editorpart.state": {"activeGroup": 1, "serializedGrid": {"root": {"type": "branch", "data": [
		{"type": "leaf", "data": {"id": 0, "mru": [0], "editors": [` + file("a.go") + `]}},
		{"type": "leaf", "data": {"id": 1, "mru": [2, 0, 1], "editors": [{"value": ""}, ` + file("b.go") + `, ` + file("c.go") + `]}}]}}}}`
	const workspace = `{"folder": "file:///src/my%20shop"}`
	for name, c := range map[string]struct{ workspace, twin, tabs, reason, active string }{
		"whole":             {workspace: workspace, tabs: tabs, reason: "s ago", active: "/src/my shop/c.go"},
		"unknown tabs":      {workspace: workspace, tabs: `{"editorpart.state.v2": {}}`, reason: "unknown form"},
		"damaged database":  {workspace: workspace, reason: "not a SQLite database"},
		"damaged workspace": {workspace: `{"fol`, tabs: tabs, reason: "unknown form: 1"},
		"two of one name":   {workspace: workspace, twin: `{"folder": "file:///old/my%20shop"}`, tabs: tabs, reason: "fits both"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newSyntheticRig(t)
			d.desktop.window("fake:shop", "Code", "c.go - my shop - Visual Studio Code")
			storage := filepath.Join(d.home, "Library/Application Support/Code/User/workspaceStorage")
			write(t, storage+"/1/workspace.json", c.workspace)
			if c.twin != "" {
				write(t, storage+"/2/workspace.json", c.twin)
				write(t, storage+"/2/state.vscdb", "")
			}
			if c.tabs == "" {
				write(t, storage+"/1/state.vscdb", "junk")
			} else {
				testrig.SQLite(t, storage+"/1/state.vscdb")(`CREATE TABLE ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
					INSERT INTO ItemTable VALUES ('memento/workbench.parts.editor', '` + c.tabs + `')`)
			}
			scope := engine.Scope{Surface: "Code"}
			view, err := d.Open(t.Context(), scope, surface.ObserveOptions{})
			if err != nil {
				t.Fatal(err)
			}
			got := view.Semantic
			if active, _ := got.Fields["active_file"].(string); active != c.active || got.Available() != (c.active != "") || !strings.Contains(got.Reason, c.reason) {
				t.Errorf("got %+v", got)
			}
			if _, err := d.Extract(t.Context(), scope, "diagnostics", ""); surface.CodeOf(err) != surface.ActionNotSupported {
				t.Errorf("diagnostics gave %v, which could pass for a clean project", err)
			}
			if _, err := d.Act(t.Context(), engine.Request{Scope: scope, Target: "Chat Input*", Action: surface.Action{Verb: surface.Fill, Text: "hi"}}); err != nil {
				t.Error(err)
			}
		})
	}
}
