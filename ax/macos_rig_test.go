package ax_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/engine"
	frameworks "github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

type (
	axNode  = mactest.Node
	axAttrs = mactest.Attrs
	axCode  = mactest.Code
)

var windowFrame = frameworks.Rect{X: 100, Y: 40, W: 600, H: 1000}

// standInRig is a real engine and the macOS backend on the stand-in, where another app has the focus.
type standInRig struct {
	*rig
	user, shown *mactest.App
	status      *axNode
}

func newStandIn(t *testing.T) *standInRig { return onDesktop(t, mactest.StartDesktop(t)) }

func onDesktop(t *testing.T, d *mactest.Desktop) *standInRig {
	m := &standInRig{rig: &rig{t: t, Desktop: &testrig.Desktop{Dir: filepath.Dir(d.Path)}, standIn: d, log: d.LogFile}}
	m.subject = m
	m.user = d.Launch("Notes", "com.apple.Notes", mactest.Window("elsewhere", frameworks.Rect{X: 900, Y: 40, W: 300, H: 200}))
	// What the test still holds would count as leaked.
	t.Cleanup(func() { m.adapter, m.engine = nil, nil })
	m.reconnect()
	return m
}

// show starts an app with one window, and aims at it.
func (m *standInRig) show(children ...*axNode) *standInRig {
	m.shown = m.standIn.Launch("Fixture", "dev.example.fixture", mactest.Window("Fixture", windowFrame, children...))
	m.aim(titled("Fixture"))
	return m
}

func (m *standInRig) newBackend() ax.Backend {
	return macos.New(macos.Options{Libraries: m.standIn.Paths, InputLock: m.standIn.Path + ".lock"})
}

func (m *standInRig) window() *axNode { return m.shown.Children[0] }

func (m *standInRig) reconnect()           { m.open(m.newBackend()) }
func (m *standInRig) userIsTyping() typist { return m }
func (m *standInRig) resume()              { m.standIn.Do(func() { m.shown.Hung, m.shown.Stopped = false, false }) }
func (m *standInRig) minimize()            { m.standIn.Do(func() { m.window().Attrs["AXMinimized"] = true }) }
func (m *standInRig) quit()                { m.standIn.Do(m.shown.Quit) }

func (m *standInRig) freeze(stopped bool) {
	m.standIn.Do(func() { m.shown.Hung, m.shown.Stopped = !stopped, stopped })
}

func (m *standInRig) deploy() {
	m.standIn.Do(func() {
		m.status.Attrs["AXValue"] = "Deployed"
		m.shown.Notify("AXValueChanged")
	})
}

func (m *standInRig) front() (app *mactest.App) {
	m.standIn.Do(func() { app = m.standIn.Apps[0] })
	return app
}

func (m *standInRig) hasFocus() bool { return m.front() == m.shown }

func (m *standInRig) Undisturbed() {
	m.t.Helper()
	if front := m.front(); front != m.user {
		m.t.Fatalf("the focus moved to %s", front.Name)
	}
}

func (m *standInRig) startOther() func() bool {
	clicks := make(chan bool, 9)
	ok := m.standIn.Button("OK").On("AXPress", func() axCode { clicks <- true; return mactest.Success })
	m.standIn.Launch("Other", "dev.example.other", mactest.Window("Other", frameworks.Rect{W: 200, H: 100}, ok))
	return func() bool { return len(clicks) == 1 }
}

// ends runs an action that must fail in this way, and waits for the lines that the app logs all the same.
func (m *standInRig) ends(code surface.Code, delivery surface.Delivery, request engine.Request, lines ...string) {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), testrig.Timeout)
	defer cancel()
	request.Scope = m.scope
	if _, err := m.engine.Act(ctx, request); surface.CodeOf(err) != code || surface.AsError(err).Delivery != delivery {
		m.t.Fatalf("%s %s: got %#v; want %s, %s", request.Action.Verb, request.Target, err, code, delivery)
	}
	m.logged(lines...)
}

// fixture is testdata/gtk3.py as AppKit would show it.
func (m *standInRig) fixture(rows int) *standInRig {
	d := m.standIn
	field := func(name string, attrs axAttrs) *axNode {
		return d.Field("AXTextField", name, axAttrs{"AXDescription": name}).With(attrs)
	}
	disabled := axAttrs{"AXEnabled": false}
	caption, serial, trap := mactest.Text("Release"), field("Serial", axAttrs{"AXValue": "A-1"}), field("Trap", nil)
	delete(serial.Setters, "AXValue")
	trap.OnSet("AXValue", func(any) axCode { d.Logf("hanging"); trap.App().Hung = true; return mactest.NoReply })
	notes := d.Field("AXTextArea", "Notes", axAttrs{"AXDescription": "Notes"})
	notes.OnSet("AXSelectedText", func(text any) axCode {
		notes.Attrs["AXValue"] = text
		return d.Logs("Notes='" + strings.ReplaceAll(text.(string), "\n", `\n`) + "'")()
	})
	steps := mactest.New("AXGroup", axAttrs{"AXDescription": "Steps"})
	for i := range 30 {
		steps.Add(d.Button(fmt.Sprint("Step ", i)))
	}
	jobs := make([]*axNode, rows)
	for i := range jobs {
		jobs[i] = d.Row(fmt.Sprint("job-", i), fmt.Sprint("owner-", i%7))
	}
	m.status = mactest.Text("Idle")
	m.show(
		mactest.New("AXGroup", axAttrs{"AXTitle": "Staging"}, d.Button("Delete")),
		caption, d.Field("AXTextField", "Release", axAttrs{"AXTitleUIElement": caption}), trap,
		d.Field("AXTextField", "Filter", axAttrs{"AXPlaceholderValue": "Filter"}), field("Locked", disabled), serial,
		field("Token", axAttrs{"AXSubrole": "AXSecureTextField", "AXValue": "fixture-secret"}), notes,
		d.Toggle("AXCheckBox", "Notify", 0), mactest.New("AXRadioGroup", nil, d.Toggle("AXRadioButton", "Small", 1), d.Toggle("AXRadioButton", "Large", 0)),
		d.Button("Ship").With(disabled), dropButton(d), m.status,
		regionPopUp(d), d.Number("AXSlider", "Volume", 0, 100), d.Number("AXIncrementor", "Copies", 1, 9), tabView(d),
		mactest.New("AXList", axAttrs{"AXDescription": "Fruit"}, mactest.Text("Apple"), mactest.Text("Pear")).
			Selects("AXSelectedChildren", func(item *axNode) { d.Logf("fruit=%s", item.Attrs["AXValue"]) }),
		folderOutline(d), d.ScrollArea("steps", 100, steps),
		d.ScrollArea("jobs", 140, mactest.Table("AXTable", "Jobs", func(row *axNode) { d.Logf("selected job-%d", row.Attrs["AXIndex"]) }, jobs...)),
	)
	autosave := d.MenuItem("Autosave")
	autosave.On("AXPress", func() axCode { autosave.Attrs["AXMenuItemMarkChar"] = "✓"; return d.Logs("Autosave=True")() })
	d.Do(func() {
		m.shown.Show(d.MenuBar(d.Menu("AXMenuBarItem", "File", d.MenuItem("Export"), d.MenuItem(""), d.MenuItem("Publish").With(disabled), autosave)))
	})
	return m
}

// dropButton opens a sheet, and like a handler that runs a modal loop it never answers.
func dropButton(d *mactest.Desktop) *axNode {
	drop := d.Button("Drop")
	return drop.On("AXPress", func() axCode {
		yes := d.Button("Yes").With(axAttrs{"AXIdentifier": "action-button-1"})
		sheet := mactest.Window("Really", frameworks.Rect{X: 200, Y: 60, W: 300, H: 100}, mactest.Text("Drop the database?"), yes).With(axAttrs{"AXRole": "AXSheet"})
		yes.On("AXPress", func() axCode { sheet.Remove(); d.Logf("confirmed=True"); return mactest.InvalidElement })
		drop.Parent.Add(sheet)
		drop.App().Show()
		return mactest.NoReply
	})
}

func regionPopUp(d *mactest.Desktop) *axNode {
	popUp := d.Menu("AXPopUpButton", "Europe").With(axAttrs{"AXDescription": "Region", "AXValue": "Europe"})
	menu := popUp.Children[0]
	for _, region := range []string{"Europe", "Asia", "Africa"} {
		menu.Add(d.MenuItem(region).With(axAttrs{"AXMenuItemMarkChar": func() any {
			return map[bool]string{true: "✓"}[popUp.Attrs["AXValue"] == region]
		}}).On("AXPress", func() axCode {
			popUp.With(axAttrs{"AXTitle": region, "AXValue": region})
			return d.Logs("Region=" + region)()
		}))
	}
	return popUp
}

func tabView(d *mactest.Desktop) *axNode {
	page, general, advanced := d.Button("Apply"), d.Toggle("AXRadioButton", "General", 1), d.Toggle("AXRadioButton", "Advanced", 0)
	view := mactest.New("AXTabGroup", nil, general, advanced, page)
	advanced.On("AXPress", func() axCode {
		general.Attrs["AXValue"], advanced.Attrs["AXValue"] = 0, 1
		next := d.Button("Reset")
		next.Rect = page.Rect
		page.Remove()
		view.Add(next)
		return d.Logs("page=1")()
	})
	return view
}

func folderOutline(d *mactest.Desktop) *axNode {
	src := d.Row("src")
	outline := mactest.Table("AXOutline", "Folders", func(*axNode) {}, src)
	src.Children[0].Add(mactest.New("AXDisclosureTriangle", axAttrs{"AXValue": 0}).On("AXPress", func() axCode {
		src.Attrs["AXDisclosing"] = true
		outline.Add(d.Row("main.go"))
		return d.Logs("expanded")()
	}))
	return outline
}
