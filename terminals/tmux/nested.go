package tmux

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/terminals/internal/console"
)

// nestedTimeout keeps an inner server that hangs from holding up a listing.
const nestedTimeout = 500 * time.Millisecond

// nestedPane is the active pane of a client that runs inside another pane.
type nestedPane struct {
	pane *pane
	// statusRows is the height of a status line that stands above the panes.
	statusRows int
	// takesKeys is false after the prefix key.
	takesKeys bool
}

// paneFinder sees through a tmux client that runs in the outer pane.
func (a *adapter) paneFinder(outer *pane) console.PaneFinder {
	return func(client int, device string) *console.InnerPane {
		nested := a.screens.nestedIn(outer, device, func() *nestedPane { return a.client.captureNested(client, device) })
		if nested == nil {
			return nil
		}
		inner := *nested.pane
		inner.inspect()
		frame := a.plainFrameOf(&inner)
		own := a.surfaceOf(&inner)
		frame.Surface = a.surfaceOf(outer)
		frame.Surface.App = own.App
		frame.Surface.Title = own.Title
		frame.Surface.PID = own.PID
		// The outer screen also changes with the clock in the status line, and with the other windows' names.
		frame.Active = a.screens.isActive(outer) && time.Since(time.Unix(int64(inner.activity), 0)) < activeFor+time.Second
		frame.Brief = outer.brief
		return &console.InnerPane{Frame: frame, Left: inner.left, Top: inner.top + nested.statusRows, Covered: nested.isCovered(outer)}
	}
}

// isCovered goes by the cursor, which tmux's own prompts, menus and popups take from the pane.
func (n *nestedPane) isCovered(outer *pane) bool {
	inner := n.pane
	if !n.takesKeys || inner.mode != "" || inner.inputOff || inner.synchronized || inner.cursorShown != outer.cursorShown {
		return true
	}
	return inner.cursorShown && (outer.cursorX != inner.left+inner.cursorX || outer.cursorY != n.statusRows+inner.top+inner.cursorY)
}

// captureNested returns nil if the client's server cannot be asked.
func (c *client) captureNested(pid int, device string) *nestedPane {
	ctx, cancel := context.WithTimeout(context.Background(), nestedTimeout)
	defer cancel()
	server := newClient(Options{Program: c.program, Socket: clientSocket(pid)})
	r, _ := server.query(ctx, "list-clients -F '#{client_tty} #{pane_id} #{status-position} #{status} #{==:#{client_key_table},#{key-table}}'\n")
	for line := range strings.Lines(r.out) {
		fields := strings.Fields(line)
		if len(fields) != 5 || fields[0] != device || !isID(fields[1], '%') {
			continue
		}
		inner, err := server.capture(ctx, fields[1], false)
		if err != nil {
			return nil
		}
		nested := &nestedPane{pane: inner, takesKeys: fields[4] == "1"}
		if fields[2] == "top" {
			nested.statusRows, _ = strconv.Atoi(strings.NewReplacer("on", "1", "off", "0").Replace(fields[3]))
		}
		return nested
	}
	return nil
}
