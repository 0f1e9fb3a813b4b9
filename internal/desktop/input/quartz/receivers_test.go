package quartz_test

import (
	"fmt"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

func TestChromiumGetsOnlyRealKeys(t *testing.T) {
	r := newRig(t)
	r.notes.Carry("Frameworks/Electron Framework.framework")
	r.Do(func() {
		r.window.Add(mactest.New("AXWebArea", nil))
		r.mail.Activate()
	})
	r.refuses(surface.PolicyDenied, "", keys("", "escape"))
	r.sends(withFocus(keys("", "escape")), "Notes real +53", "Notes real -53")
}

func TestAPanelThatAServiceDrawsIsFoundAndGetsKeys(t *testing.T) {
	r := newRig(t)
	service := r.LaunchPanelService()
	r.Do(func() {
		service.Name = "Service"
		r.window = mactest.Window("Open", mac.Rect{X: 50, Y: 80, W: 700, H: 400}, r.Button("Cancel"))
		r.window.With(mactest.Attrs{"AXIdentifier": "open-panel", "AXSubrole": "AXDialog", "AXModal": true})
		r.window.DrawnBy = service
		r.notes.Show(r.window)
		r.notes.Children[0], r.notes.Children[1] = r.window, r.notes.Children[0]
		r.mail.Activate()
	})
	r.sends(keys("", "escape"), "Service posted +53", "Service posted -53")
	// A key that may open a menu has to be real, and so needs the panel to be seen to have the focus.
	r.sends(withFocus(keys("", "f10")), "Service real +ƒ109", "Service real -ƒ109")

	desktop := ax.New(macos.New(macos.Options{Libraries: r.Paths, InputLock: r.Path + ".lock"}))
	defer desktop.Close()
	listed, err := desktop.List(t.Context())
	var panels []string
	for _, s := range listed {
		if s.Title == "Open" {
			panels = append(panels, s.App+" "+s.ID)
		}
	}
	if got, want := fmt.Sprint(panels), fmt.Sprintf("[Notes ax:%x]", r.window.WindowID); got != want || err != nil {
		t.Errorf("listed %s, want %s: %v", got, want, err)
	}
}
