package ax

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
)

// openMenu brings the window forward first. A menu grabs the keyboard, and must
// not do so while the person's own window looks as if it had the focus.
func (e *errand) openMenu(ctx context.Context) (surface.Outcome, error) {
	element, operation, err := translate(e.Step)
	if err != nil {
		return surface.Outcome{}, err
	}
	if err := e.session.Activate(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := e.backend.Perform(ctx, element, operation); err != nil {
		return surface.Outcome{}, err
	}
	return e.leaveMenuOpen(ctx, true), nil
}

// leaveMenuOpen gives the keyboard back if a menu has opened that can do without it. Any
// other menu's window keeps the focus, as moving that would close the menu or strand its grab.
func (e *errand) leaveMenuOpen(ctx context.Context, expected bool) surface.Outcome {
	if e.Route == posting {
		// The focus is with the person, whose guard deals with a menu.
		return surface.Outcome{}
	}
	wait := time.Duration(0)
	if expected {
		wait = aimWait
	}
	if e.session.Settle(ctx) != nil || !poll(ctx, wait, e.session.MenuOpen) {
		return surface.Outcome{}
	}
	const answer = "answer it with `press KEYS --allow focus`, or close it with `press Escape --allow focus`"
	outcome := seen(e.Route.Channel, "a menu is open")
	if habitsOf(e.Step).MenusStay {
		e.session.FreeKeyboard()
		outcome.Warnings = []string{"the menu stays open; " + answer}
	} else {
		e.session.KeepFocus()
		outcome.Warnings = []string{"the open menu's window keeps the focus; " + answer}
	}
	return outcome
}
