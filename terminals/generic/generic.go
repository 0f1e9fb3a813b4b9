// Package generic is the adapter for terminals on Linux that publish their text
// through accessibility, such as xfce4-terminal and GNOME Terminal.
package generic

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/apps"
)

// Options connect the adapter to accessibility.
type Options struct {
	Desktop surface.Desktop
	// Patterns are the user's own kinds of target, by name.
	Patterns map[string]*regexp.Regexp
	// Rules are the user's own rules for the status.
	Rules *terminals.Rules
}

// New returns the adapter. It does no I/O.
func New(options Options) surface.Adapter {
	return apps.New(apps.Host{Scheme: "term", Source: surface.ChannelAX, Desktop: options.Desktop, Read: options.read, Patterns: options.Patterns, Rules: options.Rules})
}

func (o Options) read(ctx context.Context, id string) ([]*apps.Terminal, error) {
	// Only an app that has shells is worth the cost of reading its tree.
	windows, err := apps.Windows(ctx, o.Desktop, id, func(s surface.Surface) bool {
		return !s.Is(surface.NoAccessibility) && len(shellsOf(s.PID)) > 0
	})
	if err != nil && id == "" {
		// The accessibility adapter reports the same fault.
		return nil, nil
	}
	var terminals []*apps.Terminal
	for _, window := range windows {
		inWindow := window.Terminals()
		if len(inWindow) == 1 {
			addShell(inWindow[0], window.Surface)
		}
		terminals = append(terminals, inWindow...)
	}
	return terminals, err
}

// shellsOf returns the children of an app that have a terminal other than its own.
func shellsOf(pid int) []int {
	app, _ := process.Find(pid)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	var shells []int
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			if info, err := process.Find(child); err == nil && info.Foreground != 0 && info.Foreground != app.Foreground {
				shells = append(shells, child)
			}
		}
	}
	return shells
}

// addShell finds the device of a window's only terminal: that of the app's only
// shell, or of the only one whose WINDOWID names the window.
func addShell(t *apps.Terminal, window surface.Surface) {
	shells := shellsOf(window.PID)
	_, hex, _ := strings.Cut(window.ID, ":")
	if number, err := strconv.ParseUint(hex, 16, 64); err == nil && len(shells) > 1 {
		shells = slices.DeleteFunc(shells, func(shell int) bool { return !slices.Contains(process.Environ(shell), fmt.Sprint("WINDOWID=", number)) })
	}
	if len(shells) != 1 {
		return
	}
	if device, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/0", shells[0])); strings.HasPrefix(device, "/dev/pts/") {
		t.Device = device
		t.Cwd = process.Cwd(shells[0])
	}
}
