package app

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/browser/sites"
	"github.com/action-tui/action/editors/codex"
	"github.com/action-tui/action/editors/conductor"
	"github.com/action-tui/action/editors/neovim"
	"github.com/action-tui/action/editors/vscode"
	"github.com/action-tui/action/internal/attention"
	"github.com/action-tui/action/internal/desktop/cover"
	"github.com/action-tui/action/internal/doctor"
	"github.com/action-tui/action/terminals/shell"
	"github.com/action-tui/action/terminals/tmux"

	"github.com/action-tui/action/surface"
)

// platform is what differs between Linux and macOS.
type platform struct {
	desktop *ax.Adapter
	camera  surface.Camera
	windows surface.WindowSystem
	// terminals are the adapters for terminal apps, which need no tmux.
	terminals []surface.Adapter
	// permissions is nil on a system that has none.
	permissions surface.Permissions
	unlocked    func(context.Context) error
	selfTest    func(context.Context, *doctor.Doctor) ([]surface.Finding, error)
}

func (a *App) newBrowser(system platform, options Options) browser.Adapter {
	return browser.New(browser.Options{
		SocketFolder: a.SocketFolder(), ProfileFolder: filepath.Join(a.Folders.State, "browsers"),
		Executable: options.Executable, Desktop: system.desktop, Windows: system.windows, Camofox: a.Config.Camofox,
	})
}

func (a *App) builtInAdapters(system platform, pages browser.Adapter, options Options) []surface.Adapter {
	desktop := system.desktop
	panes := tmux.New(tmux.Options{
		Socket: options.TmuxSocket, SSH: options.SSH, SocketFolder: a.SocketFolder(), Patterns: a.Config.Patterns, Rules: a.Config.Rules,
		Windows: system.windows, Desktop: desktop, Unhurried: options.Unhurried,
	})
	a.Panes = panes.(surface.PaneManager)
	shells := shell.New(shell.Options{SocketFolder: a.SocketFolder(), Patterns: a.Config.Patterns, Rules: a.Config.Rules})
	code := vscode.Options{SocketFolder: a.SocketFolder(), Desktop: desktop}
	editors := []surface.Adapter{
		vscode.New(code),
		vscode.NewCursor(code),
		codex.New(codex.Options{Panes: panes, Desktop: desktop}),
		conductor.New(conductor.Options{Desktop: desktop}),
		neovim.New(neovim.Options{Panes: panes}),
	}
	return slices.Concat(
		[]surface.Adapter{panes, shells, pages, desktop, ax.NewFiles(desktop), ax.NewDialogs(desktop)},
		sites.New(pages),
		system.terminals,
		editors,
	)
}

// Watcher returns the watcher of the tmux server with this socket. The name is that of its own socket.
func (a *App) Watcher(tmuxSocket, name string) *attention.Watcher {
	return &attention.Watcher{
		Source: a.Attention, Tmux: tmux.NewNotifier(tmux.Options{Socket: tmuxSocket}), Settings: a.Config.Alerts, Desktop: a.focus, Name: name,
	}
}

// Window returns the tmux window of a pane, as the named client shows it.
func (a *App) Window(tmuxSocket, pane, client string) cover.Host {
	return tmux.NewWindow(tmux.Options{Socket: tmuxSocket, Patterns: a.Config.Patterns}, pane, client)
}

// withOwn adds the caller's adapters to Action's, unless one could never be reached or would hide another.
func withOwn(adapters, own []surface.Adapter) ([]surface.Adapter, error) {
	for _, adapter := range own {
		if adapter == nil {
			return nil, surface.Errorf(surface.InvalidArgs, "an adapter is nil")
		}
		info := adapter.Info()
		_, lists := adapter.(surface.Lister)
		_, matches := adapter.(surface.Matcher)
		switch {
		case info.Name == "":
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %T has no name", adapter)
		case !lists && !matches:
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %q is neither a surface.Lister nor a surface.Matcher", info.Name)
		case lists && (info.Scheme == "" || strings.Contains(info.Scheme, ":")):
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %q has the scheme %q", info.Name, info.Scheme).Suggest("Use a word with no colon.")
		case lists && slices.ContainsFunc(adapters, func(other surface.Adapter) bool { return other.Info().Scheme == info.Scheme }):
			return nil, surface.Errorf(surface.InvalidArgs, "the scheme %q is taken", info.Scheme).
				Suggest("Choose another, or make %q a surface.Matcher to take over that adapter's surfaces.", info.Name)
		}
		adapters = append(adapters, adapter)
	}
	return adapters, nil
}
