package ax_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

func TestMacOSSwitchesOnAChromiumTree(t *testing.T) {
	t.Parallel()
	for framework, obeyed := range map[string]string{"Electron": "AXManualAccessibility", "Google Chrome": "AXEnhancedUserInterface"} {
		t.Run(framework, func(t *testing.T) {
			t.Parallel()
			m := newStandIn(t)
			d := m.standIn
			page := mactest.New("AXWebArea", axAttrs{"AXTitle": "Page", "AXURL": mactest.URL{Text: "https://example.com/"}}, d.Button("Merge"))
			holder, due := mactest.New("AXGroup", nil, page), time.Time{}
			holder.Attrs["AXChildren"] = func() any {
				return map[bool][]*axNode{true: {page}}[!due.IsZero() && time.Now().After(due)]
			}
			m.show(holder)
			if err := os.MkdirAll(filepath.Join(m.shown.Folder, "Contents", "Frameworks", framework+" Framework.framework"), 0o700); err != nil {
				t.Fatal(err)
			}
			d.Do(func() {
				m.shown.OnSet("AXManualAccessibility", func(any) axCode { return mactest.AttributeUnsupported }).OnSet(obeyed, func(on any) axCode {
					m.shown.Attrs[obeyed], due = on, time.Now().Add(200*time.Millisecond)
					d.Logf("%s=%v", obeyed, on)
					return map[string]axCode{"Google Chrome": mactest.NotImplemented}[framework]
				})
			})
			m.delivers(do(surface.Click, "Merge"), obeyed+"=true", "click Merge")
			if toolkit := m.observe(surface.ObserveOptions{}).AX.Fields["toolkit"].(string); !strings.Contains(toolkit, obeyed) {
				t.Errorf("the change is not reported: %q", toolkit)
			}
			if err := m.adapter.Close(); err != nil {
				t.Fatal(err)
			}
			// Only VoiceOver's switch changes how the app behaves, so only that is put back.
			m.logged(map[string][]string{"Google Chrome": {obeyed + "=false"}}[framework]...)
		})
	}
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
