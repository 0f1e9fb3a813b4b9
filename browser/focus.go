package browser

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// dialogFocusWait is how long after a dialog opens or closes its window may still ask for the focus.
const dialogFocusWait = 400 * time.Millisecond

// FocusOwner implements surface.FocusSensor.
func (a *adapter) FocusOwner(ctx context.Context) (string, error) {
	if a.options.Desktop == nil {
		return "", nil
	}
	return a.options.Desktop.FocusOwner(ctx)
}

// focusState is what one action may do, and has done, to the desktop's focus.
type focusState struct {
	// mayTake is set if taking the focus is allowed, or the page's window has it already.
	mayTake bool
	// expected is set once the action has done something that makes the browser take the focus.
	expected bool
}

// focusToKeep returns the window that has the focus now and should still have it after the step, or "".
func (a *adapter) focusToKeep(ctx context.Context, step surface.Step) string {
	if viewOf(step.Observation).tab.Headless || step.Action.Verb == surface.Focus {
		return ""
	}
	owner, _ := a.FocusOwner(ctx)
	return owner
}

// isShownIn reports whether the window with this surface id has the tab selected.
func (a *adapter) isShownIn(ctx context.Context, v *view, id string) bool {
	if id == "" {
		return false
	}
	window, err := a.windowOf(ctx, v)
	return err == nil && a.surfaceID(window) == id
}

// giveFocusBack returns the focus to the window that had it before, if the page's browser has it now. A browser takes
// it for a dialog or a pop-up. Nothing can stop that, and the person's next Enter would answer the dialog.
func (a *adapter) giveFocusBack(ctx context.Context, before string, page surface.Surface, expected bool) (warnings []string) {
	if before == "" || a.belongsTo(ctx, page.PID, before) {
		return nil
	}
	var now string
	wait.Within(ctx, driver.CapWait(ctx, dialogFocusWait), 10*time.Millisecond, func() bool {
		now, _ = a.FocusOwner(ctx)
		return !expected || now != before
	})
	// If any other window has the focus, the person has moved it there.
	if now == before || !a.belongsTo(ctx, page.PID, now) || a.raise(ctx, before) != nil {
		return nil
	}
	return []string{page.App + " took the focus for a moment, and it was given back"}
}

// belongsTo reports whether the window with this surface id is one of a process's.
func (a *adapter) belongsTo(ctx context.Context, pid int, id string) bool {
	if a.options.Windows == nil {
		return false
	}
	windows, _ := a.options.Windows.WindowsOf(ctx, []int{pid})
	return slices.ContainsFunc(windows, func(w surface.NativeWindow) bool { return a.surfaceID(w) == id })
}

func (a *adapter) surfaceID(window surface.NativeWindow) string {
	return fmt.Sprintf("%s:%x", a.options.Desktop.Info().Scheme, window.ID)
}

func (a *adapter) raise(ctx context.Context, id string) error {
	_, err := forward.Focus(ctx, a.options.Desktop, id, surface.Caller{})
	return err
}

// raiseWindowOf raises the window of a tab that was just selected. It finds the window by its title, which takes a
// moment to change.
func (a *adapter) raiseWindowOf(ctx context.Context, v *view) error {
	var window surface.NativeWindow
	var err error
	wait.Within(ctx, driver.CapWait(ctx, windowTimeout), retryPause, func() bool {
		window, err = a.windowOf(ctx, v)
		return err == nil
	})
	if err != nil || a.options.Desktop == nil {
		return surface.Errorf(surface.ActionFailed, "the tab is selected, but no one window is known to show it").After(surface.Delivered).
			Suggest("Focus its window, which `action-tui surfaces` lists.")
	}
	return a.raise(ctx, a.surfaceID(window))
}
