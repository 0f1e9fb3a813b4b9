package apps

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// Window is a window as accessibility shows it.
type Window struct {
	*surface.Observation
	// Areas are its terminals, hidden tabs included.
	Areas []*surface.Node
}

// Windows reads the windows that fit. One that closes or freezes meanwhile is left out.
// A terminal's id limits it to that terminal's window.
func Windows(ctx context.Context, desktop surface.Desktop, id string, fits func(surface.Surface) bool) ([]Window, error) {
	if desktop == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "the text comes through accessibility, which is not available here").Suggest(useShellAdvice)
	}
	listed, err := candidates(ctx, desktop, id, fits)
	if err != nil {
		return nil, err
	}
	var windows []Window
	for _, s := range listed {
		observation, err := desktop.Observe(ctx, s, surface.ObserveOptions{})
		if err != nil && (id != "" || ctx.Err() != nil || surface.CodeOf(err) == surface.PermDenied) {
			return nil, err
		}
		if err != nil || !fits(observation.Surface) {
			continue
		}
		window := Window{Observation: observation}
		for node := range observation.Tree.All() {
			if node.Role == surface.RoleTerminal || node.NativeRole == "AXTextArea" {
				window.Areas = append(window.Areas, node)
			}
		}
		windows = append(windows, window)
	}
	return windows, nil
}

// candidates returns the windows that are worth reading.
func candidates(ctx context.Context, desktop surface.Desktop, id string, fits func(surface.Surface) bool) ([]surface.Surface, error) {
	if id != "" {
		window, _, _ := strings.Cut(id, "+")
		return []surface.Surface{{ID: desktop.Info().Scheme + ":" + window}}, nil
	}
	listed, err := desktop.List(ctx)
	return slices.DeleteFunc(listed, func(s surface.Surface) bool { return s.Problem != "" || !fits(s) }), err
}

// Terminals returns one terminal for each area.
func (w Window) Terminals() []*Terminal {
	var tabs []string
	for node := range w.Tree.All() {
		if node.Role == "tab" {
			tabs = append(tabs, node.Name)
		}
	}
	_, window, _ := strings.Cut(w.Surface.ID, ":")
	isBuiltIn := !w.isTerminalApp()
	terminals := make([]*Terminal, len(w.Areas))
	for i, area := range w.Areas {
		t := &Terminal{ID: window, App: w.Surface.App, Title: w.Surface.Title, Instance: w.Surface.Instance, Text: area.Value}
		t.View = &View{w.Observation, area}
		// Unlike a position, the handle does not pass to the next tab when one closes.
		if area.Handle != "" {
			t.ID += fmt.Sprintf("+%08x", crc32.ChecksumIEEE([]byte(area.Handle)))
		} else if i > 0 {
			t.ID += "+" + strconv.Itoa(i+1)
		}
		if len(tabs) == len(w.Areas) {
			t.Title = cmp.Or(tabs[i], t.Title)
		}
		if isBuiltIn {
			// Under the app's own name, it would match targets that are meant for the app's window.
			t.App = w.Surface.App + " terminal"
			t.Title = "Built-in terminal"
		}
		if !area.Is(surface.StateHidden) && (len(w.Areas) == 1 || area.Is(surface.StateFocused)) {
			t.Keyboard = w.Observation
		}
		terminals[i] = t
	}
	return terminals
}

// isTerminalApp tells a terminal app's window from that of an editor or a file manager that has a terminal in a panel.
func (w Window) isTerminalApp() bool {
	// Its terminals cover at least a third of it.
	const leastShare = 3
	covered := 0
	for _, area := range w.Areas {
		switch {
		case area.Is(surface.StateHidden):
		case area.Rect == nil || w.Tree.Rect == nil:
			return true
		default:
			covered += area.Rect.W * area.Rect.H
		}
	}
	for node := range w.Tree.All() {
		isDocument := node.Is(surface.StateMultiline) && node.Takes(surface.Fill) && !node.Is(surface.StateHidden)
		if isDocument && !slices.Contains(w.Areas, node) {
			return false
		}
	}
	return covered > 0 && covered*leastShare >= w.Tree.Rect.W*w.Tree.Rect.H
}
