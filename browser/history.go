package browser

import (
	"context"

	"github.com/action-tui/action/surface"
)

// stepsOf returns how far a verb goes through a tab's history.
func stepsOf(verb surface.Verb) int {
	return map[surface.Verb]int{surface.Back: -1, surface.Forward: 1, surface.Reload: 0}[verb]
}

// traverse goes back or forward, or reloads, and waits for the page.
func (v *view) traverse(ctx context.Context, verb surface.Verb) (surface.Outcome, error) {
	return outcomeOfLoad(awaitLoad(ctx, v.driver, v.tab.ID, v.driver.Traverse(ctx, v.tab.ID, stepsOf(verb))))
}
