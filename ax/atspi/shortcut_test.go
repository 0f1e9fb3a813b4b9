package atspi

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/surface"
)

func TestShortcutsAreSpelledAsKeys(t *testing.T) {
	for kit, bindings := range map[toolkit]map[string]string{
		gtk3: {
			"a;<Alt>f:a;<Primary><Shift>s": "ctrl+shift+s", ";;<Primary>Page_Down": "ctrl+pagedown", ";;<Primary>plus": "ctrl++",
			";;F11": "f11", "s;<Alt>f:s;": "", ";;<Hyper>x": "", "": "",
		},
		qt: {"Ctrl+Shift+S": "ctrl+shift+s", "Del": "delete", "Alt+Left": "alt+left", "Ctrl++": "ctrl++", "Alt+O": "", "Ctrl+K, Ctrl+D": ""},
	} {
		for binding, want := range bindings {
			if got := shortcutOf(binding, kit); got != want {
				t.Errorf("%q gave %q, want %q", binding, got, want)
			}
		}
	}
}

func TestAnyShortcutCanBePressed(t *testing.T) {
	pieces := rapid.SampledFrom([]string{";", "<Primary>", "<", "Ctrl", "+", "-", "S", "comma", "F1", "\x1b", "İ", " "})
	rapid.Check(t, func(t *rapid.T) {
		binding := strings.Join(rapid.SliceOfN(pieces, 0, 7).Draw(t, "pieces"), "")
		if shortcut := shortcutOf(binding, rapid.SampledFrom([]toolkit{gtk3, qt}).Draw(t, "toolkit")); shortcut != "" {
			if key, err := surface.ParseKey(shortcut); key.String() != shortcut {
				t.Fatalf("%q gave %q: %v", binding, shortcut, err)
			}
		}
	})
}

func TestAnAppWithoutATreeIsToldWhatItsToolkitNeeds(t *testing.T) {
	for mapped, want := range map[string]string{
		"/libgtk-3.so /libawt_xawt.so": javaSwitch, "/libgtk-3.so /libQt6Gui.so": qtSwitch, "/libgtk-3.so /libxul.so": firefoxSwitch,
		"/libgtk-3.so /resources.pak": chromiumSwitch, "/libgtk-4.so": gtkSwitch, "/libXaw.so": noToolkit,
	} {
		if got := switchFor([]byte(mapped), nil); got != want {
			t.Errorf("%s gave %q", mapped, got)
		}
	}
}
