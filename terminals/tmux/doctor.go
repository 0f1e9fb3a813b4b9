package tmux

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// Diagnose reads the user's server, and types into a throwaway one.
func (a *adapter) Diagnose(ctx context.Context) []surface.Finding {
	r, err := a.client.run(ctx, nil, "-V")
	if err != nil {
		return []surface.Finding{surface.FindingOf("tmux", err)}
	}
	server := surface.Finding{Name: "tmux server", Health: surface.Healthy}
	observations, err := a.ObserveAll(ctx)
	if err != nil {
		server = surface.FindingOf(server.Name, err)
	} else {
		server.Detail = fmt.Sprintf("%s; panes read: %d", strings.TrimSpace(r.out), len(observations))
	}
	if a.client.remote != "" {
		return []surface.Finding{server}
	}
	input := surface.Finding{Name: "tmux input", Health: surface.Healthy, Detail: "text reached a pane on a private server intact"}
	if err := a.tryTyping(ctx); err != nil {
		input = surface.Finding{Name: input.Name, Health: surface.Broken, Detail: surface.AsError(err).Message, Fix: "Install tmux 3.2 or later."}
	}
	findings := []surface.Finding{server, input}
	for _, observation := range observations {
		if finding, isAgent := a.frameOf(observation.Private.(*pane)).DiagnoseAgent(); isAgent {
			findings = append(findings, finding)
		}
	}
	return findings
}

func (a *adapter) tryTyping(ctx context.Context) error {
	const sample = "héllo #{x} $HOME;"
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	dir, err := os.MkdirTemp("", "action")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	scratch := &client{program: a.client.program, socket: filepath.Join(dir, "tmux")}
	// The pane ends by itself, and its server with it, if this process is killed first.
	start := exec.CommandContext(ctx, scratch.program, "-u", "-f", os.DevNull, "-S", scratch.socket, "new-session", "-d", "sleep", "10")
	if output, err := start.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot start a private server: %w: %s", err, output)
	}
	defer func() { _, _ = scratch.run(ctx, nil, "kill-server") }()
	p, err := scratch.capture(ctx, "%0", false)
	if err == nil {
		err = scratch.paste(ctx, p, sample, false)
	}
	for err == nil && p.page.Screen.Text != sample {
		if !wait.Sleep(ctx, 15*time.Millisecond) {
			return fmt.Errorf("typed %q and saw %q", sample, p.page.Screen.Text)
		}
		p, err = scratch.capture(ctx, "%0", false)
	}
	return err
}
