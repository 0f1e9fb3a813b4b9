package ax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/engine"
	frameworks "github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestMacOSSuccessWithNoEffectIsNeverVerified(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d, inert, deaf := m.standIn, func() axCode { return mactest.Success }, func(any) axCode { return mactest.Success }
	m.show(
		d.Toggle("AXCheckBox", "Inert", 0).On("AXPress", inert), d.Button("Idle").On("AXPress", inert),
		d.Field("AXTextField", "", axAttrs{"AXDescription": "Deaf"}).OnSet("AXValue", deaf).OnSet("AXSelectedText", deaf),
		mactest.New("AXButton", axAttrs{"AXTitle": "Unlisted"}),
	)
	m.ends(surface.VerifyFailed, surface.Delivered, do(surface.Check, "Inert"))
	m.ends(surface.VerifyFailed, surface.Delivered, do(surface.Fill, "Deaf", "x"))
	m.ends(surface.VerifyFailed, surface.Delivered, submit("Deaf", "x"))
	m.refuses(surface.ActionNotSupported, do(surface.Click, "Unlisted"))
	if result := m.delivers(do(surface.Click, "Idle")); result.Delivery != surface.Delivered {
		t.Fatalf("a click that did nothing is %s", result.Delivery)
	}
}

func TestMacOSAnErrorAfterDeliveryIsNeverRetried(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	failing := func(name string, code axCode) *axNode {
		return d.Button(name).On("AXPress", func() axCode { d.Logf("click %s", name); return code })
	}
	box, field := d.Toggle("AXCheckBox", "Notify", 0), d.Field("AXTextArea", "Notes", axAttrs{"AXDescription": "Notes"})
	flip := box.Actions["AXPress"]
	box.On("AXPress", func() axCode { flip(); return mactest.CannotComplete })
	for name, set := range field.Setters {
		field.OnSet(name, func(value any) axCode { set(value); return mactest.AttributeUnsupported })
	}
	m.show(box, field, failing("Slow", mactest.NoReply), failing("Vague", mactest.Failure),
		d.Button("Declined").On("AXPress", func() axCode { return mactest.ActionUnsupported }))
	m.verifies(do(surface.Check, "Notify"), "Notify=True")
	m.verifies(do(surface.Fill, "Notes", "🚀"), "Notes=🚀")
	m.verifies(do(surface.Type, "Notes", "b"), "Notes=🚀b")
	m.ends(surface.AppUnresponsive, surface.Uncertain, do(surface.Click, "Slow"), "click Slow")
	m.ends(surface.ActionFailed, surface.Uncertain, do(surface.Click, "Vague"), "click Vague")
	m.ends(surface.ActionNotSupported, surface.NotDelivered, do(surface.Click, "Declined"))
}

func TestMacOSTellsAnAbsentAttributeFromAnUnknownOne(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	single, twin, loop := d.Button("Single"), d.Button("Delete"), mactest.New("AXGroup", nil)
	single.NoBatches = true
	loop.Attrs["AXChildren"] = []*axNode{loop, single}
	m.show(single, twin, d.Button("Delete"), loop, d.Button("Gone").With(axAttrs{"AXRole": mactest.InvalidElement}),
		mactest.New("AXStaticText", axAttrs{"AXValue": mactest.Styled("Styled é"), "AXHelp": mactest.Failure, "AXTitle": nil, "AXDescription": windowFrame}),
		mactest.New("AXLink", axAttrs{"AXTitle": "File", "AXURL": mactest.URL{Text: "file:///.file/id=1.2", Path: "file:///Users/me/a.txt"}}))
	m.delivers(do(surface.Click, "Single"), "click Single")
	m.node("Styled é")
	m.refuses(surface.AmbiguousTarget, do(surface.Click, "Delete"))
	// A name that timed out must not leave its twin looking unique.
	d.Do(func() { twin.Attrs["AXTitle"] = mactest.CannotComplete })
	m.frozen = true
	m.refuses(surface.AppUnresponsive, do(surface.Click, "Delete"))
}

func TestMacOSRefusesWhileItWouldGiveWrongAnswers(t *testing.T) {
	m := newStandIn(t)
	d := m.standIn
	m.show(d.Button("Delete"))
	for _, c := range []struct {
		flag             *bool
		code             surface.Code
		tmux, ssh, words string
	}{
		{&d.Locked, surface.NotActionable, "", "", "the screen is locked"},
		{&d.SwitchedAway, surface.NotActionable, "", "", "another user"},
		{&d.NoSession, surface.PlatformNotSupported, "", "", "login session"},
		{&d.Untrusted, surface.PermDenied, "", "", "Privacy & Security > Accessibility"},
		{&d.Untrusted, surface.PermDenied, "", "a b", "An ssh session"},
		{&d.Untrusted, surface.PermDenied, "/tmp/s,1,0", "a b", "doctor --fix"},
		{&d.Refusing, surface.PermDenied, "/tmp/s,1,0", "a b", "doctor --fix"},
	} {
		t.Setenv("TMUX", c.tmux)
		t.Setenv("SSH_CONNECTION", c.ssh)
		d.Do(func() { *c.flag = true })
		m.refuses(c.code, do(surface.Click, "Delete"))
		_, err := m.adapter.List(t.Context())
		if surface.CodeOf(err) != c.code {
			t.Fatalf("for %q the list gave %v", c.words, err)
		}
		for _, told := range []string{err.Error() + surface.AsError(err).Suggestion, fmt.Sprint(m.adapter.Diagnose(t.Context()))} {
			if !strings.Contains(told, c.words) {
				t.Errorf("want %q: %s", c.words, told)
			}
		}
		d.Do(func() { *c.flag = false })
	}
	m.delivers(do(surface.Click, "Delete"), "click Delete")
}

func TestMacOSSaysWhatCannotLoad(t *testing.T) {
	t.Parallel()
	for words, paths := range map[string]frameworks.Paths{
		"cannot load CoreFoundation": frameworks.AllIn(testrig.Dir(t) + "/missing"), "AXIsProcessTrusted": mactest.Build(t).Paths,
	} {
		adapter := ax.New(macos.New(macos.Options{Libraries: paths}))
		_, err := adapter.List(t.Context())
		if report := fmt.Sprint(adapter.Diagnose(t.Context())); surface.CodeOf(err) != surface.PlatformNotSupported || !strings.Contains(report, words) {
			t.Errorf("got %v and %s", err, report)
		}
	}
}

func TestMacOSGivesPointsOnEveryDisplay(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	// The last lies mostly on the plain display.
	for x, scale := range map[int]float64{100: 2, -1500: 1, -250: 1} {
		title := fmt.Sprint("At ", x, ".")
		app := d.Launch("Fixture", "", mactest.Window(title, frameworks.Rect{X: float64(x), Y: -20, W: 300, H: 200}, mactest.Text("a"), d.Button("Save")))
		m.aim(titled(title))
		view := m.observe(surface.ObserveOptions{})
		save, _ := view.Match("Save")
		if placement, err := view.Place(t.Context(), save[0]); err != nil || placement.Rect != (surface.Rect{X: x, W: 300, H: 20}) {
			t.Errorf("%s the button is at %+v, %v", title, placement.Rect, err)
		}
		if windows, err := windowserver.New(d.Paths).WindowsOf(t.Context(), []int{app.PID}); len(windows) != 1 || windows[0].Scale != scale {
			t.Errorf("%s the windows are %+v, %v", title, windows, err)
		}
	}
	if report := fmt.Sprint(m.adapter.Diagnose(t.Context())); !strings.Contains(report, "1728x1117 at 0,0, scale 2; 1920x1080 at -1920,-200, scale 1") {
		t.Error(report)
	}
}

func TestMacOSTellsTwinWindowsApartOrRefuses(t *testing.T) {
	t.Parallel()
	for private, d := range map[bool]*mactest.Desktop{true: mactest.StartDesktop(t), false: mactest.StartPublicDesktop(t)} {
		m := onDesktop(t, d)
		twin := func(line string) *axNode {
			return mactest.Window("Twin", windowFrame, d.Button("Which").On("AXPress", d.Logs(line)))
		}
		d.Launch("Twins", "", twin("first"), twin("second"))
		listed, _ := m.adapter.List(t.Context())
		for i, line := range []string{"first", "second"} {
			if m.scope.Surface = listed[i+1].ID; private {
				m.delivers(do(surface.Click, "Which"), line)
			} else {
				m.refuses(surface.AmbiguousTarget, do(surface.Click, "Which"))
			}
		}
		m.show(d.Button("Delete")).delivers(do(surface.Click, "Delete"), "click Delete")
		if report := fmt.Sprint(m.adapter.Diagnose(t.Context())); strings.Contains(report, "_AXUIElementGetWindow") == private {
			t.Error(report)
		}
	}
}

func TestMacOSMenusAndRefsStayWithTheirWindow(t *testing.T) {
	t.Parallel()
	m := newStandIn(t).fixture(3)
	d, view := m.standIn, m.observe(surface.ObserveOptions{})
	pinned := func(target string) engine.Request {
		nodes, _ := view.Match(target)
		return engine.Request{Pin: view.Pin(nodes[0]), Action: surface.Action{Verb: surface.Click}}
	}
	if found, _ := view.Match("Shut Down"); len(found) > 0 {
		t.Fatal("the Apple menu is in the tree")
	}
	second := mactest.Window("Second", windowFrame)
	d.Do(func() { m.shown.Show(second); second.Actions["AXRaise"]() })
	m.refuses(surface.StaleRef, pinned("Export"))

	m.quit()
	m.scope.Surface = ""
	m.refuses(surface.StaleRef, pinned("Delete"))
}

func TestMacOSASheetBlocksItsWindowAndADialogTheApp(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	m.show(d.Button("Delete"))
	d.Do(func() {
		m.shown.Show(mactest.Window("Second", windowFrame, mactest.Window("Sheet", windowFrame).With(axAttrs{"AXRole": "AXSheet"})))
	})
	m.delivers(do(surface.Click, "Delete"), "click Delete")
	d.Do(func() {
		m.shown.Show(mactest.Window("Really", windowFrame, d.Button("Yes")).With(axAttrs{"AXModal": true}))
	})
	m.blocks("covered", do(surface.Click, "Delete"))
	m.aim(titled("Really"))
	m.delivers(do(surface.Click, "Yes"), "click Yes")
}

// The stand-in fails a test that so much as asks for a secure field's value.
func TestMacOSNeverAsksForAPassword(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	secure := func(name string) *axNode {
		return d.Field("AXTextField", name, axAttrs{"AXDescription": name, "AXSubrole": "AXSecureTextField", "AXValue": "old-secret"})
	}
	token, row := secure("Token"), d.Row("Carol")
	row.Children[0].Add(secure("Key"))
	token.OnSet("AXValue", func(any) axCode { d.Logf("written"); return mactest.Failure })
	m.show(token, d.Button("").With(axAttrs{"AXTitleUIElement": token}), mactest.Table("AXTable", "Keys", nil, row), mactest.New("AXWebArea", nil, secure("Pin")))
	m.keepsSecrets()
	if result := m.delivers(do(surface.Fill, "Pin", "new-secret"), "Pin=new-secret"); result.Delivery != surface.Delivered {
		t.Fatalf("a write that cannot be read back is %s", result.Delivery)
	}
	m.ends(surface.ActionFailed, surface.Uncertain, do(surface.Fill, "textbox:Token", "new-secret"), "written")
}

func TestMacOSListsAnAppWithNoTree(t *testing.T) {
	t.Parallel()
	m := newStandIn(t).show()
	m.standIn.Do(func() { m.shown.Mute = true })
	m.listed(func(s surface.Surface) bool {
		return s.Is(surface.NoAccessibility) && s.ID == m.scope.Surface
	})
	if view := m.observe(surface.ObserveOptions{}); !strings.Contains(view.AX.Reason, "no accessibility tree") {
		t.Fatalf("ax is %+v", view.AX)
	}
}

func TestMacOSScrollsByActionsWhereThereIsNoScrollbar(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d, steps := m.standIn, mactest.New("AXGroup", axAttrs{"AXDescription": "Steps"})
	area := mactest.New("AXScrollArea", nil, steps)
	area.Rect.H = 100
	moveTo := func(to float64) axCode {
		area.Scrolled = max(0, min(to, 500))
		d.Logf("scroll steps")
		return mactest.AttributeUnsupported
	}
	area.On("AXScrollDownByPage", func() axCode { return moveTo(area.Scrolled + 90) }).On("AXScrollUpByPage", func() axCode { return moveTo(area.Scrolled - 90) })
	for i := range 30 {
		steps.Add(d.Button(fmt.Sprint("Step ", i)).On("AXScrollToVisible", func() axCode { return moveTo(float64(20 * i)) }))
	}
	m.show(area).scrollsToTheEnd("Steps", "Step 0", "Step 29", "scroll steps")
}
