package macos

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

// panelService draws file panels, in one process for each app. The app lists a panel among its own windows,
// while the window server may give it to the service.
const panelService = "com.apple.appkit.xpc.openAndSavePanelService"

func isPanel(values axapi.Values) bool {
	return values.Text("AXRole") == "AXSheet" || strings.HasSuffix(values.Text("AXIdentifier"), "-panel")
}

// borrowedWindow returns the only window of a panel service that fits, and notes that the service works for this app.
func (a *app) borrowedWindow(fits func(windowserver.Window) bool) (windowserver.Window, bool) {
	drawn, _ := a.backend.screen.OnScreen()
	drawn = slices.DeleteFunc(drawn, func(w windowserver.Window) bool { return !fits(w) || a.backend.appOf(a.api, w).bundle != panelService })
	if len(drawn) != 1 {
		return windowserver.Window{}, false
	}
	a.backend.appOf(a.api, drawn[0]).host.Store(a)
	return drawn[0], true
}

// hostOfPanel returns the app that a panel service works for. The first time, that takes asking every app.
func (b *backend) hostOfPanel(ctx context.Context, service *app, id string) (*app, error) {
	if host := service.host.Load(); host != nil {
		return host, nil
	}
	windows, err := b.allWindows(ctx)
	if err != nil {
		return nil, err
	}
	windows = slices.DeleteFunc(windows, func(w *window) bool { return w.ID != id })
	if len(windows) == 0 {
		return nil, noWindow(id)
	}
	if len(windows) > 1 {
		service.host.Store(nil)
		return nil, surface.Errorf(surface.AmbiguousTarget, "the file panels of %d apps cannot be told apart", len(windows)).Suggest("Move one of them.")
	}
	return windows[0].app, nil
}

// HostOf implements quartz.Hosts, for the panels that have been read.
func (b *backend) HostOf(pid int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	if service := b.apps[pid]; service != nil {
		if host := service.host.Load(); host != nil {
			return host.pid
		}
	}
	return pid
}
