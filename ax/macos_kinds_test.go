package ax_test

import (
	"fmt"
	"slices"
	"testing"

	frameworks "github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

// recordedWindow has the attributes that a real app's window was seen to have. Its contents are made up, and look like a question.
type recordedWindow struct {
	name, subrole, identifier, bundle string
	// lean is for an app that has no other window.
	modal, lean bool
	// buttons are the window's attributes that name one.
	buttons              []string
	layer, width, height int
	// want is the root's role, with " waiting" if it is listed so. It is empty for what should not be listed.
	want string
}

func (c recordedWindow) classify(m *standInRig) string {
	d := m.standIn
	window := mactest.Window(c.name, frameworks.Rect{X: 10, Y: 40, W: float64(c.width), H: float64(c.height)}, mactest.Text("Some words"), d.Button("OK"))
	window.With(axAttrs{"AXSubrole": c.subrole, "AXModal": c.modal, "AXIdentifier": c.identifier})
	window.Layer = c.layer
	for _, button := range c.buttons {
		window.Attrs[button] = window.Children[1]
	}
	app := d.Launch(c.name, c.bundle, window)
	d.Do(func() { app.Lean = c.lean })
	defer d.Do(app.Quit)
	listed, err := m.adapter.List(m.t.Context())
	at := slices.IndexFunc(listed, func(s surface.Surface) bool { return s.PID == app.PID && !s.Is(surface.NoAccessibility) })
	if err != nil || at < 0 {
		return ""
	}
	observation, err := m.adapter.Observe(m.t.Context(), listed[at], surface.ObserveOptions{})
	if err != nil {
		return err.Error()
	}
	if observation.Surface.Status == surface.StatusWaiting || observation.Surface.Is(surface.Alert) || observation.Surface.Is(surface.PermissionPrompt) {
		return fmt.Sprint(observation.Tree.Role, " waiting")
	}
	return string(observation.Tree.Role)
}

func TestMacOSTellsQuestionsFromLaunchersAndNotices(t *testing.T) {
	t.Parallel()
	const standard, dialog, system = "AXStandardWindow", "AXDialog", "AXSystemDialog"
	const accept, cancel, closer = "AXDefaultButton", "AXCancelButton", "AXCloseButton"
	m := newStandIn(t)
	for _, c := range []recordedWindow{
		{name: "a launcher", subrole: system, layer: 8, width: 750, height: 474, want: "window"},
		{name: "a build notice", subrole: system, layer: 101, width: 200, height: 200, want: "window"},
		{name: "a menu bar app", subrole: system, lean: true, layer: 101, width: 440, height: 700, want: "window"},
		{name: "a drop-down terminal", subrole: "AXUnknown", lean: true, layer: 100, width: 1800, height: 363, want: "window"},
		{name: "a browser without a title bar", subrole: dialog, width: 900, height: 1128, want: "window"},
		{name: "settings", subrole: dialog, buttons: []string{closer}, width: 959, height: 516, want: "window"},
		{name: "a sharing indicator", subrole: dialog, width: 379, height: 32, want: "window"},
		{name: "an inbox", subrole: standard, buttons: []string{closer, accept}, width: 900, height: 1124, want: "window"},
		{name: "a progress report", subrole: standard, buttons: []string{closer, cancel}, width: 378, height: 138, want: "window"},
		{name: "the Caps Lock mark", subrole: dialog, width: 84, height: 77},
		{name: "a tooltip", subrole: "AXUnknown", width: 69, height: 18},
		{name: "an alert", subrole: dialog, modal: true, buttons: []string{accept}, layer: 8, width: 260, height: 252, want: "dialog waiting"},
		{name: "a file panel", subrole: dialog, identifier: "open-panel", modal: true, layer: 8, width: 1177, height: 1124, want: "dialog"},
		{
			name: "a sign-in on another device", subrole: standard, bundle: "com.apple.FollowUpUI", buttons: []string{accept, cancel},
			lean: true, layer: 25, width: 480, height: 375, want: "dialog waiting",
		},
	} {
		if got := c.classify(m); got != c.want {
			t.Errorf("%s is %q, want %q", c.name, got, c.want)
		}
	}
}

func TestMacOSReadsNoMenusWhenTheRootIsEnough(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	m.show(d.Button("OK"))
	reads := 0
	item := d.MenuItem("Export").With(axAttrs{"AXTitle": func() any { reads++; return "Export" }})
	d.Do(func() { m.shown.Show(d.MenuBar(d.Menu("AXMenuBarItem", "File", item))) })
	for want, options := range []surface.ObserveOptions{{RootOnly: true}, {}} {
		m.observe(options)
		d.Do(func() {
			if min(reads, 1) != want {
				t.Errorf("with %+v the menu was read %d times", options, reads)
			}
		})
	}
}
