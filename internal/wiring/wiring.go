// Package wiring carries what the command gives its cockpit past ui's options, so that none of it is promised.
package wiring

import (
	"context"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/surface"
)

// Cockpit joins a cockpit to the rest of Action. Every field is optional.
type Cockpit struct {
	// Fit is told how many cells the shown surface has, whenever that changes.
	Fit func(id string, cols, rows int)
	// Outline marks the selection on the screen until ctx ends. It may block.
	Outline func(ctx context.Context, view *engine.View, node *surface.Node)
	// OpenURL opens a page without taking the focus, and returns its surface.
	OpenURL func(ctx context.Context, url string) (surface.Surface, error)
	// Thumbnails shows a picture of the selection among its details, in a terminal with 256 colours or more.
	Thumbnails bool
	// CommandFlags are added to each equivalent command, as "--ssh", "host" must be.
	CommandFlags []string
	// SocketFolder is where the cockpit listens for the actions and questions of other processes.
	SocketFolder string
	// PauseFile exists while their actions are paused.
	PauseFile string
	// Recipes names targets and adds actions, and keeps what is recorded.
	Recipes *recipe.Library
	// Packs adds the actions of TypeScript adapters to those of Recipes.
	Packs *pack.Store
}

// Sealed is a Cockpit that another module cannot look into.
type Sealed struct{ cockpit Cockpit }

// Seal hides the fields.
func Seal(cockpit Cockpit) Sealed { return Sealed{cockpit} }

// Unseal undoes Seal.
func Unseal(sealed Sealed) Cockpit { return sealed.cockpit }
