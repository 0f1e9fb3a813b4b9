//go:build apps

package ax_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func (r *rig) configure(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.Dir, ".config", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func TestAppKeePassXCFollowsItsTreesAndShowsNoPassword(t *testing.T) {
	h := newInputTestRig(t)
	h.configure("keepassxc/keepassxc.ini", "[General]\nUpdateCheckMessageShown=true\nSingleInstance=false\n[GUI]\nCheckForUpdates=false\n")
	h.Run("sh", "-ec", `exec 2>/dev/null
		printf 'key\nkey\n' | keepassxc-cli db-create -q -p -t 100 trial.kdbx
		echo key | keepassxc-cli mkdir -q trial.kdbx Work
		for entry in Bank Mail; do printf 'key\nhunter2\n' | keepassxc-cli add -q -p -u user-$entry trial.kdbx Work/$entry; done
		echo key > key`)
	h.Spawn("sh", "-c", "exec keepassxc --pw-stdin trial.kdbx < key")
	h.aim(titled("trial.kdbx - KeePassXC"))
	h.watch()
	showsNoPassword := func() {
		if tree := string(must(json.Marshal(h.observe(surface.ObserveOptions{All: true}).Tree))); strings.Contains(tree, "hunter2") {
			t.Fatal("the password is in the tree")
		}
	}
	h.by(native, do(surface.Click, "cell:Work"))
	h.by(native, do(surface.Click, "cell:Mail"))
	showsNoPassword()
	h.by(surface.ChannelAX, do(surface.Click, "menuitem:Edit Entry…"))
	testrig.Until(t, "the entry's form", func() bool {
		for node := range h.observe(surface.ObserveOptions{}).Tree.All() {
			if node.Value == "user-Mail" && !node.Is(surface.StateHidden) && !node.Is(surface.StateReadOnly) {
				return true
			}
		}
		return false
	})
	showsNoPassword()
}

func TestAppSwingHasItsComboboxAndContextMenu(t *testing.T) {
	h := newInputTestRig(t)
	mute := h.Spawn("java", h.fixturePath("Swing.java"))
	h.listed(titled("Fixture"))
	// The advice is followed to the letter.
	_, advice, found := strings.Cut(fmt.Sprint(h.adapter.Diagnose(t.Context())), "JAVA_TOOL_OPTIONS='")
	if !found {
		t.Fatal("the diagnosis does not know Java")
	}
	mute.End()
	options, _, _ := strings.Cut(advice, "'")
	h.Env = append(h.Env, "JAVA_TOOL_OPTIONS="+options)
	h.app = h.Spawn("java", h.fixturePath("Swing.java"))
	h.log = h.app.Output
	h.aim(func(s surface.Surface) bool { return s.PID == h.app.PID })
	h.watch()
	h.by(surface.ChannelAX, do(surface.Select, "combobox:Colour", "Blue"), "colour Blue")
	h.verifies(rightClick("button:Report"))
	h.by(hid, withPointer(do(surface.Click, "Shred")), "shred")
}

func TestAppTextEditorRunsACommandOfItsMenu(t *testing.T) {
	h := newInputTestRig(t)
	h.app = h.Spawn("gnome-text-editor", "--standalone")
	h.aim(func(s surface.Surface) bool { return s.PID == h.app.PID })
	h.watch()
	h.verifies(withFocus(do(surface.Click, "button:Menu")))
	h.hasCommands("Menu/Save As… ctrl+shift+s")
	h.delivers(do(surface.Click, "Save As…"))
	h.aim(titled("Save As"))
	h.leftNoTrace()
}

func TestAppsUnderWeston(t *testing.T) {
	r := newRig(t)
	r.Env = append(r.Env, "DISPLAY=")
	r.Spawn("weston", "--backend=headless-backend.so", "--socket=wayland-trial", "--no-config", "--idle-time=0")
	testrig.Until(t, "Weston", func() bool { _, err := os.Stat(filepath.Join(r.Dir, "wayland-trial")); return err == nil })
	r.Env = append(r.Env, "WAYLAND_DISPLAY=wayland-trial", "QT_QPA_PLATFORM=wayland", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1")
	cli := testrig.CLI{T: t, Env: r.Env}
	start := func(fixture string) (on []string) {
		app := r.Spawn(r.Python("import gi, PyQt5"), r.fixturePath(fixture), r.log)
		return []string{"-s", r.listed(func(s surface.Surface) bool { return s.PID == app.PID }).ID, "--timeout", "20s"}
	}
	on := start("gtk4_late.py")
	for _, command := range [][]string{{"press", "ctrl+s"}, {"click", "button:Send", "--right"}, {"focus"}, {"capture", "--output", filepath.Join(r.Dir, "a.png")}} {
		failure := cli.Refused(surface.ActionNotSupported, append(command, on...)...)
		if !strings.Contains(failure.Message, "Wayland") || !strings.Contains(failure.Suggestion, "Reading works") {
			t.Errorf("%s gave %+v", command, failure)
		}
	}
	cli.OK(nil, append([]string{"type", "hello", "--into", "textbox:Message"}, on...)...)
	cli.OK(nil, append([]string{"click", "button:Send"}, on...)...)
	cli.OK(nil, append([]string{"click", "button:More", "--allow", "focus"}, on...)...)
	cli.OK(nil, append([]string{"click", "Archive"}, on...)...)
	on = start("qt_tree.py")
	for _, command := range [][]string{{"click", "cell:Shop"}, {"select", "tree:", "Shop"}} {
		if failure := cli.Refused(surface.ActionNotSupported, append(command, on...)...); !strings.Contains(failure.Suggestion, "XWayland") {
			t.Errorf("%s gave %+v", command, failure)
		}
	}
	cli.OK(nil, append([]string{"click", "Save"}, on...)...)
	r.logged("sent hello", "archive", "save")
}

func TestAppQtRowsAreSelectedInXWayland(t *testing.T) {
	r := newRig(t)
	log := filepath.Join(r.Dir, "weston.log")
	r.Spawn("weston", "--backend=headless-backend.so", "--xwayland", "--socket=wayland-trial", "--no-config", "--idle-time=0", "--log="+log)
	var display []string
	testrig.Until(t, "XWayland", func() bool {
		said, _ := os.ReadFile(log)
		display = regexp.MustCompile(`listening on display (:\d+)\n`).FindStringSubmatch(string(said))
		return display != nil
	})
	r.Env = append(r.Env, "DISPLAY="+display[1], "WAYLAND_DISPLAY=wayland-trial", "QT_QPA_PLATFORM=xcb")
	// Weston does not run at-spi2-core's script for XWayland, and without that Qt 5 often misses the bus.
	bus := r.Run("dbus-send", "--print-reply=literal", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress")
	r.Run("xprop", "-root", "-format", "AT_SPI_BUS", "8s", "-set", "AT_SPI_BUS", strings.TrimSpace(bus))
	r.connect(r.Env)
	r.fixture("qt_tree")
	testrig.CLI{T: t, Env: r.Env}.OK(nil, "click", "cell:Shop card", "-s", "Fixture", "--timeout", "20s")
	r.logged("current Shop card")
}
