package tmux

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

// paste hands bytes to one pane. Unlike send-keys, a paste is exact, never reaches the siblings of a synchronized pane,
// and gets past copy mode without moving it. The buffer has a name of its own, so the user's buffers stay as they are.
//
// The server checks the pane in the same command as the paste, for two reasons: a pane id is reused after a restart,
// and pasting into a dead pane crashes tmux 3.3a.
func (c *client) paste(ctx context.Context, p *pane, data string, bracketed bool) error {
	if data == "" {
		return nil
	}
	buffer := "action-" + newMark()
	flags := "-dr"
	have := "#{pane_id}.#{pid}.#{start_time}.#{pane_pid}.#{pane_dead}#{pane_input_off}"
	want := p.id + "." + p.processes() + ".00"
	if bracketed {
		flags += "p"
		have += "#{pane_in_mode}"
		want += "0"
	}
	if p.escapesPastes() {
		flags += "S"
	}
	r, err := c.runWhole(ctx, data, "load-buffer", "-b", buffer, "-", ";",
		"if-shell", "-F", "-t", p.id, "#{==:"+have+","+want+"}",
		fmt.Sprintf("paste-buffer %s -b %[2]s -t %s ; display-message -p %[2]s-sent", flags, buffer, p.id),
		fmt.Sprintf("delete-buffer -b %[1]s ; display-message -p %[1]s-refused", buffer))
	switch {
	case strings.Contains(r.out, buffer+"-sent"):
		return nil
	case strings.Contains(r.out, buffer+"-refused"):
		return c.whyRefused(ctx, p, bracketed)
	}
	// The text may be a secret, and must not stay behind in the buffer.
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), 50*time.Millisecond)
	defer cancel()
	_, _ = c.run(cleanup, nil, "delete-buffer", "-b", buffer)
	if err != nil {
		return err
	}
	return surface.Errorf(surface.ActionFailed, "tmux did not confirm the input: %s", r.stderr).After(surface.Uncertain)
}

// escapesPastes reports tmux 3.7 and later, which alter control bytes unless given -S.
func (p *pane) escapesPastes() bool { return p.bracketedPaste != "" }

func (c *client) whyRefused(ctx context.Context, p *pane, bracketed bool) error {
	now, err := c.capture(ctx, p.id, false)
	if err != nil {
		return err
	}
	if now.instance() != p.instance() {
		return restartedError(p)
	}
	if err := now.accepts(bracketed); err != nil {
		return err
	}
	return surface.Refusef("stable", "pane %s changed just as the input was sent", p.id).Suggest("Try again.")
}

func restartedError(p *pane) *surface.Error {
	return surface.Errorf(surface.StaleRef, "pane %s has been restarted, and runs another program", p.id).Suggest("Look at it again first.")
}
