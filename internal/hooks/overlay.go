package hooks

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/internal/sys/wait"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/surface"
)

// lookupTimeout is how long an action waits to learn where its target is, or how it looks.
const lookupTimeout = 400 * time.Millisecond

// ServeOverlay is the overlay's child process. On macOS it must run on the main thread.
func ServeOverlay(ctx context.Context, in io.Reader, out io.Writer) error {
	return overlay.Serve(ctx, in, out, openScreen)
}

// OverlayOptions configure an Overlay.
type OverlayOptions struct {
	// Announce is the front end's own warning, which the countdown follows. If it is nil there is no countdown.
	Announce  func(context.Context, engine.Warning) error
	Countdown time.Duration
	// Attended says that someone sees what Announce shows, so there is a countdown even with no screen.
	Attended bool
	// Preview shows background actions in a corner of the screen.
	Preview bool
	// Cockpit says that the front end shows terminals itself, and does not stay for a preview when it ends.
	Cockpit bool
	// Executable finds action-tui, which does the drawing.
	Executable func() (string, error)
	// Capture takes the pictures for previews.
	Capture func(context.Context, engine.CaptureRequest) (*engine.Capture, error)
}

// Overlay draws outlines, countdowns and previews on the screen.
type Overlay struct {
	client  *overlay.Client
	options OverlayOptions
	// previews counts those that are still showing the end of their action.
	previews sync.WaitGroup
}

// NewOverlay does no I/O. The child process starts when there is first something to draw.
func NewOverlay(options OverlayOptions) *Overlay {
	command := func() (*exec.Cmd, error) {
		if err := checkScreen(); err != nil {
			return nil, err
		}
		program, err := options.Executable()
		if err != nil {
			return nil, surface.Errorf(surface.PlatformNotSupported, "the overlay runs as action-tui, which was not found").Suggest("Put it on the PATH.")
		}
		return exec.Command(program, "overlay"), nil
	}
	return &Overlay{client: overlay.NewClient(command), options: options}
}

// Close lets the previews finish, and ends the child process.
func (o *Overlay) Close() {
	if !o.options.Cockpit {
		o.previews.Wait()
	}
	o.client.Close()
}

// Test checks that the overlay can draw, and describes the screen.
func (o *Overlay) Test(ctx context.Context) (string, error) { return o.client.Test(ctx) }

// HasScreen reports whether there may be a screen to draw on and to photograph. It does no I/O.
func HasScreen() bool { return checkScreen() == nil }

// Outline outlines a node on the screen until ctx ends, if it can be seen there.
func (o *Overlay) Outline(ctx context.Context, view *engine.View, node *surface.Node) {
	if mark := markOf(ctx, view, node); mark != nil {
		// The cockpit works without outlines, and the doctor reports why they fail.
		_ = o.client.Outline(ctx, *mark)
	}
}

func markOf(ctx context.Context, view *engine.View, node *surface.Node) *overlay.Mark {
	placement, err := view.Place(ctx, node)
	if err != nil || placement.Window.ID == 0 {
		return nil
	}
	return &overlay.Mark{Window: placement.Window.ID, Frame: placement.Window.Rect.Bounds(), Rect: placement.Rect.Bounds(), Estimated: !placement.Measured}
}

func captionOf(about engine.Warning) overlay.Caption {
	on := about.View.Surface
	caption := overlay.Caption{Verb: about.Verb, Role: about.Node.Role, Name: about.Node.Name, Surface: on.Title}
	if on.Place != "" || on.Title == "" {
		caption.Surface = strings.TrimSpace(on.Place + " " + on.App)
	}
	if about.Node == about.View.Tree {
		caption.Name = ""
	}
	return caption
}

// Announcer returns the hook for engine.Options.Announce, or nil if the front end gives no warnings.
func (o *Overlay) Announcer() func(context.Context, engine.Warning) error {
	if o.options.Announce == nil {
		return nil
	}
	return o.announce
}

func (o *Overlay) announce(ctx context.Context, about engine.Warning) error {
	if err := o.options.Announce(ctx, about); err != nil {
		return err
	}
	err := o.countDown(ctx, about)
	switch {
	case errors.Is(err, overlay.ErrCancelled) || errors.Is(ctx.Err(), context.Canceled):
		failure := surface.Errorf(surface.PolicyDenied, "taking the %s was cancelled", about.Risk).With("check", "policy").With("cancelled", true)
		if !o.options.Attended {
			failure = failure.Suggest("Ask the person at the screen before you try again.")
		}
		return failure
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return surface.Errorf(surface.ActionFailed, "%v, so a cancel could have been missed", err).Suggest("`action-tui doctor` tests it.")
	}
	return nil
}

func (o *Overlay) countDown(ctx context.Context, about engine.Warning) error {
	countdown := min(o.options.Countdown, time.Until(about.Limit))
	if countdown <= 0 {
		return nil
	}
	warning := overlay.Warning{Caption: captionOf(about), Risk: about.Risk, Countdown: countdown}
	if HasScreen() {
		placing, cancel := context.WithTimeout(ctx, min(lookupTimeout, countdown/4))
		defer cancel()
		warning.Mark = markOf(placing, about.View, about.Node)
	}
	err := o.client.Warn(ctx, warning, about.Limit)
	if err == nil || errors.Is(err, overlay.ErrCancelled) || errors.Is(err, overlay.ErrCutShort) {
		return err
	}
	// The banner could not be drawn. Waiting still helps someone who saw the warning in their terminal.
	if o.options.Attended {
		wait.Sleep(ctx, min(countdown, time.Until(about.Limit)))
	}
	return nil
}
