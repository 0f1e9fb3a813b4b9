package ax

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// openMenu brings the window forward first. A menu grabs the keyboard, and must
// not do so while the person's own window looks as if it had the focus.
func (in *inputAction) openMenu(ctx context.Context) (surface.Outcome, error) {
	element, operation, err := translate(in.Step)
	if err != nil {
		return surface.Outcome{}, err
	}
	if err := in.session.Activate(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := in.backend.Perform(ctx, element, operation); err != nil {
		return surface.Outcome{}, err
	}
	return in.leaveMenuOpen(ctx, true), nil
}

// leaveMenuOpen deals with a menu that the action has opened, and returns a verified outcome if there is one.
// If the menu survives without the keyboard, the person gets that back. Otherwise its window keeps the focus,
// since moving the focus would close the menu or leave its grab in place.
func (in *inputAction) leaveMenuOpen(ctx context.Context, expected bool) surface.Outcome {
	if in.Route == postRoute {
		// The person still has the focus, and inBackground closes any menu.
		return surface.Outcome{}
	}
	limit := time.Duration(0)
	if expected {
		limit = focusWait
	}
	if in.session.Settle(ctx) != nil || !wait.Within(ctx, limit, pollInterval, in.session.MenuOpen) {
		return surface.Outcome{}
	}
	const answer = "answer it with `press KEYS --allow focus`, or close it with `press Escape --allow focus`"
	outcome := verified(in.Route.Channel, "a menu is open")
	if quirksOf(in.Step).MenusStay {
		in.session.FreeKeyboard()
		outcome.Warnings = []string{"the menu stays open; " + answer}
	} else {
		in.session.KeepFocus()
		outcome.Warnings = []string{"the open menu's window keeps the focus; " + answer}
	}
	return outcome
}
