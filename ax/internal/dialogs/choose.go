package dialogs

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// stepWait is how long a window gets to show the effect of one step.
const stepWait = 3 * time.Second

const pollInterval = 25 * time.Millisecond

// Job is a choice that has passed Check.
type Job struct {
	Target
	Backend   platform.Backend
	Overwrite bool
	// Press sends the picker's Shortcut. It is nil when there is none.
	Press func(context.Context) error
}

// choice is a job in progress. Its Picker is replaced each time the window is read.
type choice struct {
	Job
	*Picker
	warnings []string
}

// Choose enters the path in several steps, and reads each back before the next.
// Only the last step chooses anything, so a failure before it is NotDelivered.
func (p *Picker) Choose(ctx context.Context, job Job) (surface.Outcome, error) {
	c := &choice{Job: job, Picker: p}
	run := c.inDialog
	switch p.kit {
	case mac:
		run = c.onMac
	case thunar:
		run = c.inThunar
	default:
	}
	outcome, err := run(ctx)
	outcome.Warnings = append(c.warnings, outcome.Warnings...)
	return outcome, err
}

func (c *choice) inDialog(ctx context.Context) (surface.Outcome, error) {
	if c.Mode == Open && c.isFolder() && c.canWalk() {
		// Typing the path would replace the path bar with the location field for good.
		return verified("the dialog shows " + c.Path), c.walkTo(ctx, c.Path)
	}
	if err := c.checkFilter(ctx); err != nil {
		return surface.Outcome{}, err
	}
	var err error
	switch {
	case c.locator != nil:
		// This also moves the dialog's own focus to the field. GTK would prefer a focused list's selection.
		err = c.prepare(ctx, c.locator, platform.Operation{Do: platform.Locate})
	case c.Press != nil:
		err = c.Press(ctx)
	}
	if err != nil {
		return surface.Outcome{}, err
	}
	if !c.waitFor(ctx, func() bool { return c.field != nil }) {
		return surface.Outcome{}, c.failf("the dialog shows no field for a path")
	}
	if err := c.write(ctx, c.Path); err != nil {
		return surface.Outcome{}, err
	}
	if c.kit != qt {
		// Only 150 ms after the field changes does GTK drop the list's selection and enable its button.
		wait.Sleep(ctx, 250*time.Millisecond)
	}
	if c.kit == qt && c.Mode == Save {
		// While its field names a folder, a save dialog looks like an open dialog. So the earlier check may have been the wrong one.
		if err := c.checkSave(c.Target, c.Overwrite); err != nil {
			return surface.Outcome{}, err
		}
	}
	return c.submit(ctx)
}

// checkFilter looks for the file in the list, as a dialog takes a typed path whatever its filter.
func (c *choice) checkFilter(ctx context.Context) error {
	if passes, _ := matchFilter(c.Filter, c.Path); passes || c.Mode == Save || c.isFolder() {
		return nil
	}
	if !c.canWalk() {
		c.warnings = append(c.warnings, "the file could not be checked against the filter "+c.Filter)
		return nil
	}
	if err := c.walkTo(ctx, filepath.Dir(c.Path)); err != nil {
		return err
	}
	if c.awaitItem(ctx, c.Path) == nil {
		if ctx.Err() != nil {
			return c.failf("the dialog has not listed %q", c.Path)
		}
		return c.filtered(c.Path)
	}
	return nil
}

// canWalk reports whether the path bar and the list lead to the path. Hidden files may not be listed.
func (c *choice) canWalk() bool {
	return c.kit == gtk3 && len(c.crumbs) > 0 && !strings.Contains(c.Path, "/.")
}

// walkTo opens one folder after another. Typing the path would be quicker, but a folder dialog would take it as the answer.
func (c *choice) walkTo(ctx context.Context, folder string) error {
	for c.folder != folder {
		var step *element
		next := ""
		operation := platform.Operation{Do: platform.Toggle}
		for _, crumb := range c.crumbs {
			if crumb.folder == folder || isAncestor(crumb.folder, folder) {
				step = crumb.button
				next = crumb.folder
			}
		}
		if step != nil && next == c.folder {
			name, _, _ := strings.Cut(strings.TrimLeft(strings.TrimPrefix(folder, next), "/"), "/")
			step = nil
			next = filepath.Join(next, name)
			operation.Do = platform.Confirm
			if item := c.awaitItem(ctx, next); item != nil {
				step = item.element
			}
		}
		if step == nil {
			return c.failf("the dialog shows no way to %q", folder)
		}
		if err := c.prepare(ctx, step, operation); err != nil {
			return err
		}
		if !c.waitFor(ctx, func() bool { return c.folder == next }) {
			return c.failf("the dialog did not open %q", next)
		}
	}
	return nil
}

// inThunar types only folders into the location field, because a file's path would launch the file.
func (c *choice) inThunar(ctx context.Context) (surface.Outcome, error) {
	folder := c.Path
	if !c.isFolder() {
		folder = filepath.Dir(c.Path)
	}
	if err := c.write(ctx, strings.TrimSuffix(folder, "/")+"/"); err != nil {
		return surface.Outcome{}, err
	}
	if err := c.prepare(ctx, c.field, platform.Operation{Do: platform.Confirm}); err != nil {
		return surface.Outcome{}, err
	}
	if !c.waitFor(ctx, func() bool { return c.folder == folder }) {
		return surface.Outcome{}, c.failf("Thunar did not open %q", folder)
	}
	if c.isFolder() {
		return verified("the window shows " + folder), nil
	}
	return verified(c.Path + " is selected"), c.selectFile(ctx)
}

func (c *choice) selectFile(ctx context.Context) error {
	item := c.awaitItem(ctx, c.Path)
	switch {
	case item == nil:
		return surface.Errorf(surface.ElementNotFound, "the window has gone to the folder, but does not list %q", c.Path).
			Suggest("If it is a hidden file, switch hidden files on.")
	case item.Disabled:
		return c.filtered(c.Path)
	}
	if err := c.prepare(ctx, item.element, platform.Operation{Do: platform.Choose}); err != nil {
		return err
	}
	if !c.waitFor(ctx, func() bool {
		listing, _ := c.listNamed(ctx, c.Backend, filepath.Base(c.Path))
		item = listing.find(c.Path)
		return item != nil && item.Selected && !listing.selectsOther(c.Path)
	}) {
		return c.failf("the window did not select %q alone; it may not take that type of file", c.Path)
	}
	return nil
}

func (c *choice) awaitItem(ctx context.Context, path string) (item *Item) {
	c.waitFor(ctx, func() bool {
		listing, _ := c.listNamed(ctx, c.Backend, filepath.Base(path))
		item = listing.find(path)
		return item != nil
	})
	return item
}

// write sets the field and reads it back, since completion may have changed the name.
func (c *choice) write(ctx context.Context, text string) error {
	if c.field == nil {
		return c.failf("the dialog shows no field for a name")
	}
	if c.kit == qt {
		// Qt's button takes a selected file before the field's, and a field without the focus unselects only for this text.
		if err := c.prepare(ctx, c.field, platform.Operation{Do: platform.SetText, Text: "//"}); err != nil {
			return err
		}
	}
	// A Qt dialog for several files selects the file, and cuts the path to its name. It leaves the second entry alone.
	for range 2 {
		if err := c.prepare(ctx, c.field, platform.Operation{Do: platform.SetText, Text: text}); err != nil {
			return err
		}
		if c.waitFor(ctx, func() bool { return c.Name() == text }) {
			return nil
		}
		if c.field == nil || c.Name() != filepath.Base(text) {
			break
		}
	}
	return c.failf("the field holds %q instead of %q", c.Name(), text)
}

// prepare performs a step that chooses nothing yet. It is safe to repeat, so its failure is NotDelivered.
func (c *choice) prepare(ctx context.Context, e *element, operation platform.Operation) error {
	if !e.Can.Has(operation.Do) {
		return c.failf("the app offers no way to work its %s", e.Role)
	}
	if err := c.Backend.Perform(ctx, e, operation); err != nil {
		return surface.AsError(err).After(surface.NotDelivered)
	}
	return nil
}

// waitFor reads the picker again until the test holds.
func (c *choice) waitFor(ctx context.Context, holds func() bool) bool {
	return wait.Within(ctx, stepWait, pollInterval, func() bool { return c.reread(ctx) == nil && holds() })
}

// reread reads the picker again. One that has closed is SurfaceNotFound.
func (c *choice) reread(ctx context.Context) error {
	window, root, err := c.Backend.Read(ctx, c.window.ID)
	switch {
	case err != nil:
		return err
	case window.NoTree != "":
		return surface.Errorf(surface.AppUnresponsive, "%s", window.NoTree)
	}
	now := PickerIn(window, root)
	if now == nil || window.Instance != c.window.Instance {
		return surface.Errorf(surface.SurfaceNotFound, "the dialog has closed")
	}
	c.Picker = now
	return nil
}

func (c *choice) failf(format string, args ...any) error {
	return surface.Errorf(surface.ActionFailed, format, args...).Suggest("Look at the window; it may show another folder or name than before.")
}

func verified(detail string) surface.Outcome {
	return surface.Outcome{Verification: &surface.Evidence{Channel: surface.ChannelAX, Detail: detail}}
}
