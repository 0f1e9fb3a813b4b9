package app

import (
	"github.com/action-tui/action/editors/neovim"
	"github.com/action-tui/action/surface"
)

func (a *App) editors(panes surface.Panes, _ surface.Desktop) []surface.Adapter {
	return []surface.Adapter{
		neovim.New(neovim.Options{Panes: panes}),
	}
}
