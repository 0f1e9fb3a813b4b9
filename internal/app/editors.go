package app

import (
	"github.com/action-tui/action/editors/codex"
	"github.com/action-tui/action/editors/conductor"
	"github.com/action-tui/action/editors/neovim"
	"github.com/action-tui/action/editors/vscode"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

func (a *App) editors(panes surface.Panes, desktop surface.Desktop) []surface.Adapter {
	code := vscode.Options{SocketFolder: string(sockets.In(a.Folders.State)), Desktop: desktop}
	return []surface.Adapter{
		vscode.New(code), vscode.NewCursor(code),
		codex.New(codex.Options{Panes: panes, Desktop: desktop}),
		conductor.New(conductor.Options{Desktop: desktop}),
		neovim.New(neovim.Options{Panes: panes}),
	}
}
