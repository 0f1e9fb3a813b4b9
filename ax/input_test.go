package ax_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const (
	native, hid = surface.ChannelNative, surface.ChannelHID
	// foreign has more characters without a key than a keyboard has spare keys.
	foreign = `aZ1!~"<> éÉßñ€ Привет 日本語の文章を入力する 한국어 αβγδεζηθ 🚀`
)

func TestKeysReachGTK3(t *testing.T) {
	h := newInputTestRig(t).pad()
	h.by(native, keys("", "ctrl+s", "ctrl+shift+F5", "cmd+é"), "key <Primary>s", "key <Primary><Shift>F5", "key <Super>eacute")
	h.by(native, keys("First", "x", "É", "€", "Y", "BackSpace", "Enter"), "First=xÉ€")
	h.needs(surface.RiskFocus, keys("Second", "y"))
	h.needs(surface.RiskFocus, keys("", "alt+f"))
	h.by(hid, withFocus(keys("", "alt+f")), "key <Alt>f")
	h.by(hid, withFocus(keys("Second", "y", "Enter")), "Second=y")
	h.by(native, keys("Second", "z", "Enter"), "Second=yz")
}

func TestThePointerWorksGTK3(t *testing.T) {
	h := newInputTestRig(t).pad()
	h.needs(surface.RiskPointer, do(surface.Hover, "Help"))
	h.by(hid, clickAt("Pad", 10, 20), "down 10,20", "up 10,20")
	offset := h.node("Pad").Rect.Y - h.observe(surface.ObserveOptions{}).Tree.Rect.Y
	h.by(hid, clickAt("", 70, offset+5), "down 70,5", "up 70,5")
	h.rejects(surface.InvalidArgs, clickAt("Pad", 300, 20))
	h.by(hid, gesture("Pad", surface.Action{Verb: surface.Click, Double: true}), "down 150,50", "up 150,50", "down 150,50", "double", "up 150,50")
	h.by(hid, gesture("Pad", surface.Action{Verb: surface.Drag, At: &surface.Point{X: 5, Y: 5}, To: &surface.Point{X: 200, Y: 80}}), "down 5,5", "up 200,80")
	h.by(hid, drag("Card", "Done"), "dropped Card")
	h.rejects(surface.AmbiguousTarget, drag("Card", "button:"))
	if result := h.by(hid, gesture("Help", surface.Action{Verb: surface.Hover}), "enter Help", "leave Help"); result.Delivery != surface.Verified {
		t.Fatalf("the hover gave %+v", result)
	}

	h.delivers(gesture("Help", surface.Action{Verb: surface.Hover, Stay: true}), "enter Help")
	if at, _ := h.pointer(); !at.In(h.node("Help").Rect.Bounds()) {
		t.Fatalf("the pointer is at %v", at)
	}
	h.Run("xdotool", "mousemove", "1590", "10")
	h.logged("leave Help")
	h.verifies(gesture("Pad", surface.Action{Verb: surface.Click, Button: surface.RightButton}))
	h.delivers(withFocus(keys("", "Down", "Enter")), "menu Rename")
	h.leftNothingDown()
}

func TestInputDoesWhatGTK4Cannot(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk4")
	h.watch()
	h.needs(surface.RiskPointer, do(surface.Check, "Notify"))
	h.needs(surface.RiskFocus, submit("Release", "x"))
	for _, verb := range []surface.Verb{surface.Check, surface.Uncheck} {
		if result := h.by(hid, withPointer(do(verb, "Notify"))); result.Delivery != surface.Verified {
			t.Fatalf("%s gave %+v", verb, result)
		}
	}
	h.by(hid, withPointer(submit("Release", "é!")), "Release=é", "Release=é!", "submit Release")
	h.by(hid, withFocus(keys("Release", "Enter")), "submit Release")
	h.by(hid, withPointer(do(surface.Select, "combobox:Region", "Asia")))
	if value := h.node("combobox:Region").Value; value != "Asia" {
		t.Fatalf("the combobox shows %q", value)
	}
	if _, err := h.try(t.Context(), withFocus(do(surface.Select, "combobox:Region", "Mars"))); surface.CodeOf(err) != surface.ElementNotFound {
		t.Fatalf("got %v", err)
	}
	h.leftNoTrace()
}

func TestInputDoesWhatQtCannot(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt")
	h.watch()
	h.by(native, submit("Release", "A€"), "Release=A", "Release=A€")
	h.by(native, keys("Release", "ctrl+a", "b"), "Release=b")
	h.by(hid, withFocus(do(surface.Select, "Region", "Asia")), "Region=Asia")
	h.by(hid, withFocus(keys("Notify", "Space")), "Notify=True")
	h.by(hid, withFocus(submit("Release", "é")), "Release=bé")
	h.by(native, do(surface.Select, "listbox:", "Pear"), "fruit=Pear")
	if result := h.by(hid, withPointer(scroll("table:", surface.Bottom)), "scroll jobs"); result.Delivery != surface.Verified || h.node("job-39").Is(surface.StateOffscreen) {
		t.Fatalf("the wheel gave %+v", result)
	}
	h.by(native, do(surface.Select, "table:", "job-39"), "selected job-39", "selected job-39")
	h.rejects(surface.ActionNotSupported, withPointer(scroll("slider:", surface.Down)))
}

func (h *inputTestRig) awaitPage(field string) {
	h.aim(titled("Fixture"))
	h.logged("loaded")
	testrig.Until(h.t, "the page's tree", func() bool {
		fields, _ := h.observe(surface.ObserveOptions{}).Match(field)
		return len(fields) == 1
	})
	h.watch()
}

func (h *inputTestRig) typesIntoPage() {
	h.awaitPage("textbox:Release")
	h.needs(surface.RiskFocus, do(surface.Fill, "Release", "v2"))
	h.rejects(surface.InvalidArgs, withFocus(do(surface.Fill, "Release", "one\ttwo")))
	// The field reports its value when it loses the focus.
	h.by(hid, withFocus(do(surface.Fill, "Release", foreign)), "release="+foreign)
	h.by(native, do(surface.Fill, "Release", strings.ToUpper(foreign)), "release="+strings.ToUpper(foreign))
	h.by(native, do(surface.Fill, "Release", ""), "release=")
	h.by(native, submit("Release", "v3"), "release=v3")
	h.by(hid, gesture("group:Production > Delete", surface.Action{Verb: surface.Click, Double: true}), "click production", "click production")
}

func TestKeysFillChromium(t *testing.T) {
	h := newInputTestRig(t)
	h.startChromium("page.html")
	h.typesIntoPage()
}

func TestKeysFillFirefox(t *testing.T) {
	h := newInputTestRig(t)
	h.startFirefox("page.html")
	h.typesIntoPage()
	h.by(hid, withPointer(do(surface.Select, "Region", "Asia")), "region=Asia")
}

func TestKeysReachXfceTerminalInTheBackground(t *testing.T) {
	h := newInputTestRig(t)
	h.Spawn("xfce4-terminal", "--disable-server", "-T", "Shell", "-e", "sh -c "+testrig.Quote("stty raw -echo; exec cat > "+h.log))
	h.aim(titled("Shell"))
	testrig.Until(t, "the terminal's reader", func() bool { _, err := os.Stat(filepath.Clean(h.log)); return err == nil })
	h.watch()
	h.expected = foreign + "\r"
	h.by(native, submit("", foreign))
	h.expected += "\x03\x1b[A"
	h.by(native, keys("", "ctrl+c", "Up"))
}

func TestAWindowWithoutATreeTakesAnyText(t *testing.T) {
	h := newInputTestRig(t).xterm()
	h.needs(surface.RiskFocus, submit("", "x"))
	h.rejects(surface.InvalidArgs, withFocus(do(surface.Type, "", "rm\nls")))
	h.rejects(surface.InvalidArgs, withFocus(do(surface.Type, "", "\x1b")))
	h.expected = foreign + "\ta\rb\r"
	h.by(hid, withFocus(submit("", foreign+"\ta\r\nb")))
	h.expected += "\x03\x1b[A\x1b[Z"
	h.by(hid, withFocus(keys("", "ctrl+c", "Up", "shift+Tab")))
	h.by(hid, clickAt("", 5, 5))
	h.by(hid, withPointer(scroll("window:", surface.Up)))

	// Another layout, its second group in use, and Caps Lock on.
	h.Run("setxkbmap", "-layout", "fr,ru", "-option", "grp:sclk_toggle")
	const capsLock, scrollLock = 66, 78
	h.tap(capsLock, scrollLock)
	_, before := h.pointer()
	h.keymap = h.readKeymap()
	h.expected += foreign + "qw@"
	h.delivers(withFocus(do(surface.Type, "", foreign+"qw@")))
	const capsAndSecondGroup = 0x2002
	if _, after := h.pointer(); before != capsAndSecondGroup || after != before {
		t.Fatalf("the locks went from %#x to %#x", before, after)
	}
	h.tap(capsLock, scrollLock)
	h.leftNothingDown()
}
