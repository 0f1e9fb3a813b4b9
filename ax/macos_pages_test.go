package ax_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

// showBrowser shows a window whose page has a button, and a tree only once the app has been woken.
func (m *standInRig) showBrowser(launch func(*mactest.Desktop, func(awake func() bool) *axNode) *mactest.App) {
	m.shown = launch(m.standIn, func(awake func() bool) *axNode {
		page := mactest.New("AXWebArea", axAttrs{"AXTitle": "Page", "AXURL": mactest.URL{Text: "https://example.com/"}}, m.standIn.Button("Merge"))
		holder := mactest.New("AXGroup", nil, page)
		holder.Attrs["AXChildren"] = func() any { return map[bool][]*axNode{true: {page}}[awake()] }
		return mactest.Window("Fixture", windowFrame, m.standIn.Button("Reload"), holder)
	})
	m.aim(titled("Fixture"))
}

func TestMacOSWakesFirefoxOnlyToReadIt(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	m.showBrowser((*mactest.Desktop).LaunchFirefox)
	m.observe(surface.ObserveOptions{RootOnly: true})
	m.logged()
	m.delivers(do(surface.Click, "Merge"), "woken", "click Merge")
}

func TestMacOSSwitchesOnAnElectronTree(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	m.showBrowser((*mactest.Desktop).LaunchElectron)
	m.delivers(do(surface.Click, "Merge"), "AXManualAccessibility=true", "click Merge")
	if toolkit := m.observe(surface.ObserveOptions{}).AX.Fields["toolkit"].(string); !strings.Contains(toolkit, "AXManualAccessibility") {
		t.Errorf("the change is not reported: %q", toolkit)
	}
}

func TestMacOSWaitsForChromeOnlyOnce(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	m.showBrowser((*mactest.Desktop).LaunchChrome)
	ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
	defer cancel()
	if _, err := m.engine.Observe(ctx, m.scope.Surface, surface.ObserveOptions{}); err == nil {
		t.Error("a window without its page was given for whole")
	}
	m.observe(surface.ObserveOptions{})
	m.logged("AXEnhancedUserInterface=true")
	// The next command is another process, and finds the switch on.
	if err := m.adapter.Close(); err != nil {
		t.Fatal(err)
	}
	m.reconnect()
	m.delivers(do(surface.Click, "Merge"), "click Merge")
}

func TestMacOSDoesNotTrustAPagesEchoAndNoticesItComeForward(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	field := m.standIn.Field("AXTextField", "", axAttrs{"AXDescription": "Release"})
	field.OnSet("AXValue", func(text any) axCode {
		field.Attrs["AXValue"] = text
		field.App().Activate()
		return mactest.Success
	})
	m.show(mactest.New("AXWebArea", nil, field))
	if result := m.delivers(do(surface.Fill, "Release", "v2")); result.Delivery != surface.Delivered || !result.FocusMoved || len(result.Warnings) != 2 {
		t.Fatalf("got %+v", result)
	}
}
