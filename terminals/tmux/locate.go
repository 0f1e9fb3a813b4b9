package tmux

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// locate returns the pane id for an exact tmux target. tmux is not asked to do
// this, because it matches names by prefix and pattern, and reads them as commands.
func (c *client) locate(ctx context.Context, target string) (string, error) {
	if isID(target, '%') {
		return target, nil
	}
	panes, err := c.listPanes(ctx)
	if err != nil {
		return "", err
	}
	matches := distinct(slices.DeleteFunc(panes, func(p *pane) bool { return !p.matchesTarget(target) }))
	switch len(matches) {
	case 0:
		return "", noSuchPaneError(target)
	case 1:
		return matches[0].id, nil
	}
	var ids []string
	for _, p := range matches {
		ids = append(ids, scheme+":"+p.id)
	}
	return "", surface.Errorf(surface.AmbiguousTarget, "%d panes match the tmux target %q", len(matches), target).
		Suggest("Use one of %s.", strings.Join(ids, ", "))
}

// matchesTarget reads SESSION, SESSION:WINDOW, SESSION:WINDOW.PANE and @WINDOW[.PANE].
func (p *pane) matchesTarget(target string) bool {
	session, rest, hasWindow := strings.Cut(target, ":")
	if !hasWindow && strings.HasPrefix(target, "@") {
		rest = target
	} else if session != p.sessionID && session != p.session && session != "="+p.session {
		return false
	}
	names := []string{p.windowID, p.windowIndex, "=" + p.windowIndex, p.window, "=" + p.window}
	if p.windowActive {
		names = append(names, "")
	}
	return slices.ContainsFunc(names, func(window string) bool {
		return rest == window && p.active || rest == window+"."+p.index || rest == window+"."+p.id
	})
}

func noSuchPaneError(target string) error {
	return surface.Errorf(surface.SurfaceNotFound, "tmux has no pane %q", target).Suggest("`action-tui surfaces` lists the panes.")
}
