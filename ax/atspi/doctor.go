package atspi

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// enableCommand never sets ScreenReaderEnabled, which would start a screen reader.
const enableCommand = "busctl --user set-property org.a11y.Bus /org/a11y/bus org.a11y.Status IsEnabled b true"

func (b *backend) Diagnose(ctx context.Context) []surface.Finding {
	if _, err := b.connect(ctx); err != nil {
		failure := surface.AsError(err)
		finding := surface.Finding{Name: "accessibility", Health: surface.Absent, Detail: failure.Message, Fix: failure.Suggestion}
		if !b.isGraphical() {
			return []surface.Finding{finding}
		}
		finding.Health = surface.Broken
		return []surface.Finding{b.diagnoseDisplay(ctx), finding}
	}
	findings := append([]surface.Finding{b.diagnoseDisplay(ctx)}, b.diagnoseApps(ctx)...)
	status, err := b.askLauncher(ctx, "org.freedesktop.DBus.Properties.Get", "org.a11y.Status", "IsEnabled")
	if err == nil && len(status) > 0 && !at[bool](status, 0) {
		findings = append(findings, surface.Finding{
			Name: "accessibility switch", Health: surface.Absent, Detail: "off, so browsers and Electron apps publish no tree",
			Fix: "Run `" + enableCommand + "`, then restart them.",
		})
	}
	return findings
}

func (b *backend) diagnoseDisplay(ctx context.Context) surface.Finding {
	finding := surface.Finding{Name: "display", Health: surface.Healthy}
	windows, err := b.screen.Windows(ctx)
	_, focusErr := b.screen.Active(ctx)
	switch {
	case b.getenv("WAYLAND_DISPLAY") != "":
		finding.Health = surface.Absent
		finding.Detail = "Wayland keeps the keyboard, the pointer, the focus and pictures of its windows from other programs"
		finding.Fix = input.WorksUnderWayland + " For the rest, log in to an X11 session."
	case b.getenv("DISPLAY") == "":
		finding.Health = surface.Absent
		finding.Detail = "no X11: trees and actions work, but not focus or screen positions"
	case err != nil:
		finding.Health = surface.Broken
		finding.Detail = err.Error()
		finding.Fix = "Set DISPLAY and XAUTHORITY as in your desktop session. An old tmux pane keeps old values: `tmux show-environment` has the current ones."
	case focusErr != nil && len(windows) == 0:
		finding.Health = surface.Absent
		finding.Detail = focusErr.Error()
		finding.Fix = "Run a window manager, so that Action can tell where the focus is."
	default:
		finding.Detail = fmt.Sprintf("X11 %s, %s", b.getenv("DISPLAY"), plain.Count(len(windows), "window"))
	}
	return finding
}

func (b *backend) diagnoseApps(ctx context.Context) []surface.Finding {
	windows, err := b.Windows(ctx)
	if err != nil {
		return []surface.Finding{{
			Name: "accessibility", Health: surface.Broken, Detail: surface.AsError(err).Message,
			Fix: "Log out and in again to restart at-spi2-registryd.",
		}}
	}
	var readable int
	var silent []string
	// treeless holds apps by what they need.
	treeless := map[string][]string{}
	for _, window := range windows {
		switch {
		case window.Frozen:
			silent = append(silent, window.App)
		case window.NoTree != "":
			fix := howToGetTree(window.PID)
			treeless[fix] = append(treeless[fix], window.App)
		default:
			readable++
		}
	}
	findings := []surface.Finding{{
		Name: "accessibility", Health: surface.Healthy, Detail: "AT-SPI answers, " + plain.Count(readable, "window") + " with a tree",
	}}
	for _, fix := range slices.Sorted(maps.Keys(treeless)) {
		findings = append(findings, surface.Finding{Name: "app trees", Health: surface.Absent, Detail: "none from " + listOf(treeless[fix]), Fix: fix})
	}
	if b.getenv("WAYLAND_DISPLAY") != "" {
		findings = append(findings, surface.Finding{
			Name: "app trees", Health: surface.Absent, Detail: "Wayland does not list windows, so an app without a tree is missing from `action-tui surfaces`", Fix: anySwitch,
		})
	}
	if len(silent) > 0 {
		findings = append(findings, surface.Finding{
			Name: "app replies", Health: surface.Absent, Detail: "none from " + listOf(silent), Fix: "Wait for the app, or restart it.",
		})
	}
	return findings
}

func listOf(names []string) string {
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
