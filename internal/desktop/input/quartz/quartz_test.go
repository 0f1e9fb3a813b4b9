package quartz_test

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const home = "move 1500,900"

var doubleClick = gesture("Card", surface.Action{Verb: surface.Click, Double: true})

func posted(strokes ...string) (events []string) {
	for _, stroke := range strokes {
		events = append(events, "Notes posted +"+stroke, "Notes posted -"+stroke)
	}
	return events
}

func TestKeysGoToTheProcessByThePersonsLayout(t *testing.T) {
	r := newRig(t)
	r.sends(keys("", "cmd+q", "ctrl+shift+Left", "F5", "shift+s"), posted("⌘12 q", "⇧⌃ƒ123", "ƒ96", "⇧1 S")...)
	r.sends(engine.Request{Target: "window:", Action: surface.Action{Verb: surface.Type, Text: "sD日🚀\tsssssssss", Enter: true}},
		posted(slices.Concat([]string{"1 s", "⇧2 D", "0 日", "0 🚀", "48"}, slices.Repeat([]string{"1 s"}, 9), []string{"36"})...)...)
	r.refuses(surface.InvalidArgs, "", withFocus(keys("Title", "a", "cmd+plus")))

	// The American key for cmd+a is cmd+q here.
	r.useLayout(azerty)
	r.sends(keys("", "cmd+a"), posted("⌘12 a")...)
	r.useLayout(russian)
	r.sends(keys("", "cmd+s", "s"), posted("⌘1 ы", "0 s")...)

	// The person switches layouts, and events do not show it.
	var choose func(name string)
	r.Func(t, &choose, "standin_layout_name")
	choose("com.apple.keylayout.French")
	r.refuses(surface.ActionFailed, "", keys("", "cmd+a"))
	r.useLayout(azerty)
	r.sends(keys("", "cmd+a"), posted("⌘12 a")...)
}

func TestRealKeysTakeTheFocusAndGiveItBack(t *testing.T) {
	r := newRig(t)
	r.refuses(surface.PolicyDenied, "policy", keys("Title", "cmd+shift+z"))
	r.sends(withFocus(keys("Title", "cmd+shift+z")),
		"Notes real +⇧56", "Notes real +⇧⌘55", "Notes real +⇧⌘6 z", "Notes real -⇧⌘6 z", "Notes real -⇧55", "Notes real -56")
}

func TestRealKeysStopWhenThePersonGoesElsewhere(t *testing.T) {
	r := newRig(t)
	calendar := r.Launch("Calendar", "test.calendar", mactest.Window("May", mac.Rect{W: 90, H: 90}))
	session, err := input.Begin(t.Context(), r.driver, r.target(), func(_ context.Context, window input.Window) error {
		r.Do(map[int]func(){r.notes.PID: r.notes.Activate, r.mail.PID: r.mail.Activate}[window.PID])
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(session.Claim(t.Context()), session.Activate(t.Context()), session.UseKeyboard(false, nil)); err != nil {
		t.Fatal(err)
	}
	sent, err := session.Type(t.Context(), []rune("s\td"), surface.Key{Name: "enter"}, func() (bool, error) { r.Do(calendar.Activate); return true, nil })
	session.End(t.Context(), 0)
	if sent != 2 || surface.AsError(err).Details["check"] != "focus" || surface.AsError(err).Delivery != surface.Delivered {
		t.Fatalf("got %d, %#v", sent, err)
	}
	if got := r.takeEvents(); !slices.Equal(got, []string{"Notes real +1 s", "Notes real -1 s", "Notes real +48", "Notes real -48"}) {
		t.Fatalf("got %q", got)
	}
	r.Do(func() {
		if r.Apps[0] != calendar {
			t.Errorf("the person was pulled to %s", r.Apps[0].Name)
		}
	})
}

func TestThePointerWorksAndGoesBack(t *testing.T) {
	r := newRig(t)
	r.refuses(surface.PolicyDenied, "policy", engine.Request{Target: "Card", Action: doubleClick.Action})
	r.sends(doubleClick, "move 300,110", "Notes down 300,110 x1", "Notes up 300,110 x1", "Notes down 300,110 x2", "Notes up 300,110 x2", home)
	r.sends(gesture("", surface.Action{Verb: surface.Click, Button: surface.RightButton, At: &surface.Point{X: 7, Y: 250}}),
		"move 107,350", "Notes right down 107,350 x1", "Notes right up 107,350 x1", home)
	r.sends(gesture("Done", surface.Action{Verb: surface.Hover}), "move 300,130", home)
	drag := gesture("Card", surface.Action{Verb: surface.Drag})
	drag.Destination = "Done"
	r.sends(drag, "move 300,110", "Notes down 300,110 x1", "Notes drag 300,130 x1", "Notes up 300,130 x1", home)
	r.sends(gesture("window:", surface.Action{Verb: surface.Scroll, Direction: surface.Down, Pages: 0.25}), "move 300,250", "Notes wheel -60,0", home)

	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && !strings.Contains(r.events(), "real 6") {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	_, err := r.try(ctx, drag)
	cancel()
	if got := r.takeEvents(); err == nil || !slices.Equal(got[2:], []string{"Notes drag 300,110 x1", "Notes up 300,110 x1", home}) {
		t.Fatalf("a cancelled drag gave %v after %q", err, got)
	}
	r.leftNoTrace()
}

func TestThePointerIsKeptOffWhatCoversTheTarget(t *testing.T) {
	r := newRig(t)
	link, err := r.driver.Open(t.Context(), r.target())
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	whole, part := r.Displays[0].Rect, mac.Rect{X: 250, Y: 90, W: 100, H: 100}
	sheet := mactest.Window("", part)
	dock := r.Launch("Dock", "test.dock", sheet)
	for _, c := range []struct {
		name         string
		layer        int
		drawn, solid mac.Rect
		want         input.Hit
	}{
		{"a floating panel", 3, part, part, input.OnOther},
		{"a notification", 23, part, part, input.OnOther},
		{"an overlay", 1000, part, part, input.OnWindow},
		{"the clear part of the Dock", 20, whole, mac.Rect{Y: 1000, W: 900, H: 60}, input.OnWindow},
		{"the Dock", 20, whole, part, input.OnOther},
	} {
		r.Do(func() {
			sheet.Layer, sheet.Rect = c.layer, c.drawn
			dock.Solid = &c.solid
			r.notes.Activate()
			dock.Activate()
		})
		if hit, err := link.At(image.Pt(300, 140)); hit != c.want || err != nil {
			t.Errorf("under %s: got %d, %v", c.name, hit, err)
		}
	}
}

func TestInputWaitsItsTurn(t *testing.T) {
	r := newRig(t)
	other, err := r.driver.Open(t.Context(), input.Window{})
	if err != nil {
		t.Fatal(err)
	}
	if locked, err := other.TryLock(); !locked {
		t.Fatal(err)
	}
	waits := func(check string) {
		t.Helper()
		testrig.Until(t, "a refusal for "+check, func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			_, err := r.try(ctx, doubleClick)
			if err == nil || r.events() != "" {
				t.Fatalf("got %v after %s", err, r.events())
			}
			return surface.AsError(err).Details["check"] == check
		})
	}
	waits("lock")
	other.Close()
	const enter, leftButton = 36, 128
	for _, code := range []int32{enter, leftButton} {
		r.hold(code, true)
		waits("held")
		r.hold(code, false)
	}
	r.sends(keys("", "Escape"), posted("53")...)

	for code, state := range map[surface.Code]*bool{surface.PermDenied: &r.Untrusted, surface.NotActionable: &r.Locked} {
		r.Do(func() { *state = true })
		if _, err := r.driver.Open(t.Context(), input.Window{}); surface.CodeOf(err) != code {
			t.Errorf("got %v, want %s", err, code)
		}
		r.Do(func() { *state = false })
	}
}

func TestAnAppThatActsInTheBackgroundDoesNotKeepTheKeyboard(t *testing.T) {
	r := newRig(t)
	click := engine.Request{Target: "Card", Action: surface.Action{Verb: surface.Click}}
	opens := func(layer int) {
		r.Do(func() {
			r.window.Children[0].On("AXPress", func() mactest.Code {
				opened := mactest.Window("Opened", mac.Rect{W: 200, H: 100})
				opened.Layer = layer
				r.notes.Show(opened)
				r.notes.Activate()
				return mactest.Success
			})
		})
	}
	opens(0)
	r.sends(click)

	const menuLayer = 101
	opens(menuLayer)
	if _, err := r.try(t.Context(), click); surface.CodeOf(err) != surface.PolicyDenied {
		t.Fatalf("a menu gave %v", err)
	}
	if got := r.takeEvents(); !slices.Equal(got, posted("53")) {
		t.Fatalf("the menu got %q", got)
	}
	r.leftNoTrace()
}

func TestEnterInATextAreaIsTheKey(t *testing.T) {
	r := newRig(t)
	chat := r.Field("AXTextArea", "Chat", mactest.Attrs{"AXTitle": "Chat"})
	r.Do(func() {
		r.window.Add(chat)
		chat.Setters["AXFocused"](true)
	})
	r.sends(engine.Request{Target: "Chat", Action: surface.Action{Verb: surface.Type, Text: "one\ntwo", Enter: true}}, posted("⌘ƒ125", "36")...)
	if log := testrig.Contents(r.LogFile); log != "Chat=one\ntwo\n" {
		t.Fatalf("the app logged %q", log)
	}
}
