package recipe

import (
	"context"
	"slices"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

// dialogs follows an action from its window into the dialogs that the window's own process opens.
type dialogs struct {
	window surface.Surface
	// before are the app's other windows as the action began.
	before []surface.Surface
	// entered are those that a target has named. The recipe's grant covers no others.
	entered []surface.Surface
}

// isDialogOf tells a dialog from the app's other main windows, which hold other documents.
func isDialogOf(window surface.Surface, view *engine.View) bool {
	s := view.Surface
	return window.SharesProcess(s) && (view.Tree.Role == surface.RoleDialog || view.Tree.Role == "alertdialog" || s.Is("modal") || s.Is(surface.FileDialog))
}

func (r *Recipe) checkDialog(t *Target) error {
	title := t.At.Get("dialog")
	switch {
	case title == nil:
	case r.Surface.Kind != surface.KindWindow:
		return title.Key.Errorf("only an app's window has dialogs").Suggest("Name a page's dialog in the selector, as in dialog: > button:OK.")
	case surface.FoldText(t.Dialog) == "":
		return title.Errorf("dialog needs a title").Suggest("A * stands for any run of characters.")
	case len(t.all()) == 0:
		t.Selectors = Selectors{{isRoot: true}}
	}
	return nil
}

func (r *Recipe) entersDialogs(action string) bool {
	return slices.ContainsFunc(r.Actions[action].Steps, func(step Step) bool {
		name := step.Target()
		if step.Do == extract {
			name = r.Extractions[step.Subject].Each
		}
		return r.Targets[name].Dialog != ""
	})
}

func holds(surfaces []surface.Surface, s surface.Surface) bool {
	return slices.ContainsFunc(surfaces, func(other surface.Surface) bool { return other.ID == s.ID && other.Instance == s.Instance })
}

func (d *dialogs) has(s surface.Surface) bool { return holds(d.entered, s) }

// siblings lists the other windows of the process.
func (d *dialogs) siblings(ctx context.Context, e *engine.Engine) []surface.Surface {
	return slices.DeleteFunc(e.Surfaces(ctx).Surfaces, func(s surface.Surface) bool { return !d.window.SharesProcess(s) })
}

// titled returns the dialogs that are this window's. One that was open before may be another window's, unless the app has no other.
func (d *dialogs) titled(ctx context.Context, e *engine.Engine, title string) ([]surface.Surface, error) {
	var fitting []surface.Surface
	for _, s := range d.siblings(ctx, e) {
		if !nameFits(title, s.Title) || holds(d.before, s) && len(d.before) > 1 {
			continue
		}
		if d.has(s) {
			fitting = append(fitting, s)
			continue
		}
		switch view, err := e.Observe(ctx, s.ID, surface.ObserveOptions{RootOnly: true}); {
		case surface.CodeOf(err) == surface.SurfaceNotFound:
		case err != nil:
			return nil, err
		case isDialogOf(d.window, view):
			fitting = append(fitting, s)
		}
	}
	// A listing that was cut short does not show that the dialog is gone.
	return fitting, ctx.Err()
}

// enter points the finder at the dialog with a title, or with none at the window. It reports whether that is open.
func (f *finder) enter(ctx context.Context, title string) (isOpen bool, err error) {
	if f.dialogs == nil {
		return title == "", nil
	}
	was := f.scope.Surface
	f.scope.Surface = f.dialogs.window.ID
	if title != "" || was != f.scope.Surface {
		f.view = nil
	}
	if title == "" {
		return true, nil
	}
	switch fitting, err := f.dialogs.titled(ctx, f.engine, title); {
	case err != nil, len(fitting) == 0:
		return false, err
	case len(fitting) > 1:
		return false, ambiguous.Surfaces(fitting, "%d dialogs are titled %.60q", len(fitting), title).Suggest("Close all but one.")
	default:
		f.scope.Surface = fitting[0].ID
		if !f.dialogs.has(fitting[0]) {
			f.dialogs.entered = append(f.dialogs.entered, fitting[0])
		}
		return true, nil
	}
}

// missing says why a target's dialog was not entered. It takes a nil receiver.
func (d *dialogs) missing(name, title string) error {
	failure := surface.Errorf(surface.ElementNotFound, "%s is in a dialog titled %.60q", name, title)
	if d == nil {
		return failure.Suggest("Only the recipe's actions go into dialogs.")
	}
	if len(d.before) > 1 && slices.ContainsFunc(d.before, func(s surface.Surface) bool { return nameFits(title, s.Title) }) {
		failure.Message += ", and the one that was open already may belong to another of the app's windows"
		return failure.Suggest("Close it, and let the action open it.")
	}
	failure.Message += ", which " + d.window.App + " has not opened"
	return failure.Suggest("`action-tui surfaces` lists what is open. The step's timeout allows more time.")
}
