package ax_test

import (
	"context"
	"fmt"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// panel is a synthetic file panel or Finder window on the stand-in, built from what other tools report of them.
// It hides extensions, greys out .md files, and lists a hidden file only after Go to Folder has named it.
type panel struct {
	// kind and view are the identifiers of the window and of its files.
	kind, view string
	// adds is an extension that the app appends to a name.
	adds string
	// deaf ignores keys, as a panel of another process does.
	deaf bool

	desktop                  *mactest.Desktop
	app                      *mactest.App
	window, name             *mactest.Node
	folder, selected, chosen string
	keys                     int
}

var panelRect = mac.Rect{X: 100, Y: 100, W: 600, H: 500}

func withID(id string, node *mactest.Node) *mactest.Node {
	return node.With(mactest.Attrs{"AXIdentifier": id})
}

func (p *panel) button(title, id string, press func()) *mactest.Node {
	return withID(id, p.desktop.Button(title)).On("AXPress", func() mactest.Code { press(); return mactest.Success })
}

// show goes to a folder, which makes every element anew.
func (p *panel) show(folder, selected string) {
	if p.folder, p.selected = folder, selected; !p.offers(selected) {
		p.selected = ""
	}
	parts := []*mactest.Node{p.desktop.ScrollArea("files", 300, withID(p.view, p.files()))}
	if p.kind != "FinderWindow" {
		where := mactest.New("AXPopUpButton", mactest.Attrs{"AXValue": filepath.Base(folder)})
		parts = append(parts, withID("where popup", where), p.button("Öffnen", "OKButton", p.accept))
	}
	if p.kind == "save-panel" {
		parts = append(parts, p.name)
	}
	for len(p.window.Children) > 0 {
		p.window.Children[0].Remove()
	}
	p.window.With(mactest.Attrs{"AXTitle": filepath.Base(folder)}).Add(mactest.Window("", panelRect, parts...).Children...)
}

func (p *panel) files() *mactest.Node {
	switch p.view {
	case "ListView":
		return mactest.Table("AXOutline", "list view", p.pick, p.items(p.folder, "AXRow")...)
	case "IconView":
		return mactest.New("AXList", nil, p.items(p.folder, "AXGroup")...).Selects("AXSelectedChildren", p.pick)
	}
	browser := mactest.New("AXBrowser", nil)
	for _, folder := range []string{filepath.Dir(p.folder), p.folder} {
		browser.Add(mactest.New("AXList", nil, p.items(folder, "AXGroup")...).Selects("AXSelectedChildren", p.pick))
	}
	return browser
}

func (p *panel) items(folder, role string) (items []*mactest.Node) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		if strings.HasPrefix(name, ".") && path != p.selected {
			continue
		}
		label := mactest.New("AXTextField", mactest.Attrs{
			"AXValue":   strings.TrimSuffix(name, filepath.Ext(name)),
			"AXURL":     mactest.URL{Text: "file:///.file/id=1.2", Path: (&url.URL{Scheme: "file", Path: path}).String()},
			"AXEnabled": p.offers(path),
		}).On("AXOpen", func() mactest.Code { p.chosen = path; return mactest.Success })
		if role == "AXRow" {
			label = mactest.New("AXCell", nil, label)
		}
		items = append(items, mactest.New(role, mactest.Attrs{"AXSelected": path == p.selected || path == p.folder, "path": path}, label))
	}
	return items
}

func (p *panel) offers(path string) bool {
	return p.kind != "open-panel" || !strings.HasSuffix(path, ".md")
}

func (p *panel) pick(item *mactest.Node) {
	if p.selected = item.Attrs["path"].(string); !p.offers(p.selected) {
		p.selected, item.Attrs["AXSelected"] = "", false
	}
}

func (p *panel) sheet(parts ...*mactest.Node) *mactest.Node {
	sheet := mactest.Window("", mac.Rect{X: 200, Y: 130, W: 400, H: 200}, parts...).With(mactest.Attrs{"AXRole": "AXSheet", "AXSubrole": ""})
	p.window.Add(sheet)
	p.app.Show()
	return sheet
}

func (p *panel) goToFolder() {
	field := withID("PathTextField", p.desktop.Field("AXTextField", "path", nil))
	p.sheet(field.On("AXConfirm", func() mactest.Code {
		path := field.Attrs["AXValue"].(string)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			p.show(filepath.Dir(path), path)
		} else if err == nil {
			p.show(path, "")
		}
		return mactest.Success
	}))
}

func (p *panel) accept() {
	name := p.name.Attrs["AXValue"].(string) + p.adds
	path := filepath.Join(p.folder, name)
	save := func() { p.finish(path); _ = os.WriteFile(path, []byte("saved"), 0o600) }
	switch _, err := os.Stat(path); {
	case p.kind == "open-panel" && p.selected == "":
		p.finish(p.folder)
	case p.kind == "open-panel":
		p.finish(p.selected)
	case err == nil:
		p.sheet(mactest.Text("“"+name+"” already exists. Do you want to replace it?"),
			p.button("Replace", "action-button-1", save), p.button("Cancel", "action-button-2", func() { p.show(p.folder, "") }))
	default:
		save()
	}
}

func (p *panel) finish(path string) {
	p.chosen = path
	p.window.Remove()
}

// outcome returns what the app was given, and how many keys it got.
func (p *panel) outcome() (chosen string, keys int) {
	p.desktop.Do(func() { chosen, keys = p.chosen, p.keys })
	return chosen, keys
}

// panelKeys posts keys to the panel.
type panelKeys struct {
	input.Driver
	input.Link
	to *panel
}

func (k panelKeys) Posts(string) bool                                      { return true }
func (k panelKeys) Real() error                                            { return nil }
func (k panelKeys) Open(context.Context, input.Window) (input.Link, error) { return k, nil }
func (k panelKeys) Keyboard(bool) (input.Keyboard, error)                  { return k, nil }
func (k panelKeys) Settle(context.Context) error                           { return nil }
func (k panelKeys) MenuOpen() (bool, error)                                { return false, nil }
func (k panelKeys) FreeKeyboard() (bool, error)                            { return false, nil }
func (k panelKeys) Front() (input.Window, error)                           { return input.Window{}, nil }
func (k panelKeys) Pointer() (image.Point, error)                          { return image.Point{}, nil }
func (k panelKeys) TryLock() (bool, error)                                 { return true, nil }
func (k panelKeys) Held() (bool, error)                                    { return false, nil }
func (k panelKeys) Check(surface.Key) error                                { return nil }
func (k panelKeys) Type(context.Context, []rune) (int, error)              { return 0, os.ErrInvalid }
func (k panelKeys) Close()                                                 {}

func (k panelKeys) Press(_ context.Context, key surface.Key) error {
	k.to.desktop.Do(func() {
		if k.to.keys++; key == (surface.Key{Name: "g", Cmd: true, Shift: true}) && !k.to.deaf {
			k.to.goToFolder()
		}
	})
	return nil
}

// launch starts the panel's app behind the person's own, and returns a rig that is aimed at its window.
func (p *panel) launch(t *testing.T, bundle string, fill func(r *rig)) *rig {
	t.Helper()
	p.desktop = mactest.StartDesktop(t)
	p.desktop.Launch("Notes", "com.example.notes", mactest.Window("elsewhere", mac.Rect{X: 800, Y: 100, W: 300, H: 300}))
	r := &rig{t: t, Desktop: &testrig.Desktop{Dir: t.TempDir()}}
	r.adapter = ax.New(withInput(macos.New(macos.Options{Libraries: p.desktop.Paths, InputLock: p.desktop.Path + ".lock"}), panelKeys{to: p}))
	t.Cleanup(func() {
		_ = r.adapter.Close()
		// Elements are released once nothing holds them.
		*r = rig{}
	})
	r.engine = systemEngine(t, r.adapter)
	p.window = withID(p.kind, mactest.Window("", panelRect))
	fill(r)
	p.app = p.desktop.Launch("App", bundle, p.window)
	r.scope = engine.Scope{Surface: fmt.Sprintf("ax:%x", p.window.WindowID), Session: "default"}
	return r
}

// open shows the synthetic files.
func (p *panel) open(t *testing.T) *rig {
	t.Helper()
	bundle := "com.example.editor"
	if p.kind == "FinderWindow" {
		bundle = "com.apple.finder"
	}
	return p.launch(t, bundle, func(r *rig) {
		makeFiles(t, r.doc(""))
		if err := os.Mkdir(r.doc("../empty"), 0o700); err != nil {
			t.Fatal(err)
		}
		p.name = withID("saveAsNameTextField", p.desktop.Field("AXTextField", "name", nil))
		p.window.Attrs["AXModal"] = p.kind != "FinderWindow"
		p.show(r.doc(""), "")
	})
}
