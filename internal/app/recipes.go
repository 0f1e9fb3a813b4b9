package app

import "github.com/action-tui/action/internal/pack/recipe"

// Recipes returns the library of installed recipes. It reads nothing yet.
func (a *App) Recipes() *recipe.Library {
	return &recipe.Library{Folder: a.Folders.Recipes(), Packs: a.Packs().Sources}
}
