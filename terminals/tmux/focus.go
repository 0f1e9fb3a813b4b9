package tmux

import (
	"context"
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// focus makes the pane active, and shows its session to the client that was last in use.
func (a *adapter) focus(ctx context.Context, p *pane) (*surface.Evidence, error) {
	client, session, err := a.client.lastUsedClient(ctx)
	if err != nil {
		return nil, err
	}
	panes, err := a.client.listPanes(ctx)
	if err != nil {
		return nil, err
	}
	target := p
	for _, linked := range panes {
		if linked.id == p.id && linked.instance() != p.instance() {
			return nil, restartedError(p)
		}
		if linked.id == p.id && linked.sessionID == session {
			target = linked
		}
	}
	place := target.sessionID + ":" + target.windowID + "." + target.id
	args := []string{"select-window", "-t", place, ";", "select-pane", "-t", place}
	if client != "" && session != target.sessionID {
		// -E leaves the session's environment alone.
		args = append(args, ";", "switch-client", "-E", "-c", client, "-t", place)
	}
	r, err := a.client.run(ctx, nil, append(args, ";", "display-message", "-p", "-t", target.sessionID+":", "#{pane_id}")...)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(r.out) != p.id {
		return nil, surface.Errorf(surface.ActionFailed, "tmux did not switch to pane %s: %s", p.id, r.stderr).After(surface.Uncertain)
	}
	return &surface.Evidence{Channel: surface.ChannelTmux, Detail: "it is the active pane"}, nil
}

func (c *client) lastUsedClient(ctx context.Context) (name, session string, err error) {
	r, err := c.query(ctx, "list-clients -F '#{client_activity} #{session_id} #{client_name}'\n")
	latest := -1
	for line := range strings.Lines(r.out) {
		if fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3); len(fields) == 3 {
			if activity, _ := strconv.Atoi(fields[0]); activity > latest {
				latest = activity
				session = fields[1]
				name = fields[2]
			}
		}
	}
	return name, session, err
}
