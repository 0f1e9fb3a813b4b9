package browser

import (
	"context"
	"fmt"
	"slices"
	"time"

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

// focusTerms say how one action stands with the person's focus.
type focusTerms struct {
	// mayTake is set if that is allowed, or the page's window has it already.
	mayTake bool
	// expected is set once the action has done something for which the browser takes it.
	expected bool
}

// focusToMind returns the window that is to have the focus after the step too, if any.
func (a *adapter) focusToMind(ctx context.Context, step surface.Step) string {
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

// giveFocusBack returns it to the window that had it before, if the page's browser has it now. A browser takes it
// for a dialog or a pop-up. Nothing can stop that, and the person's Enter would answer the dialog.
func (a *adapter) giveFocusBack(ctx context.Context, before string, page surface.Surface, expected bool) (warnings []string) {
	if before == "" || a.belongsTo(ctx, page.PID, before) {
		return nil
	}
	now, _ := a.FocusOwner(ctx)
	for until := time.Now().Add(within(ctx, dialogFocusWait)); expected && now == before && time.Now().Before(until) && wait.Sleep(ctx, 10*time.Millisecond); {
		now, _ = a.FocusOwner(ctx)
	}
	// If it is anywhere else, the person has moved it.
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

// raiseWindowOf waits for a window to take the title of the tab that was just selected in it.
func (a *adapter) raiseWindowOf(ctx context.Context, v *view) error {
	window, err := a.windowOf(ctx, v)
	for until := time.Now().Add(within(ctx, windowPatience)); err != nil && time.Now().Before(until) && wait.Sleep(ctx, retryPause); {
		window, err = a.windowOf(ctx, v)
	}
	if err != nil || a.options.Desktop == nil {
		return surface.Errorf(surface.ActionFailed, "the tab is selected, but no one window is known to show it").After(surface.Delivered).
			Suggest("Focus its window, which `action-tui surfaces` lists.")
	}
	return a.raise(ctx, a.surfaceID(window))
}
