package app

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/surface"
)

const (
	defaultCountdown, longestCountdown = 1500 * time.Millisecond, time.Minute
	// glance is how long an action waits to learn where its target is, or how it looks.
	glance = 400 * time.Millisecond
	// overtime is how far past its timeout a command may go to show a preview.
	overtime = 700 * time.Millisecond
)

// OverlayConfig is the [overlay] table. Its zero value is the defaults.
type OverlayConfig struct {
	NoOutline, NoThumbnail, Preview bool
	countdown                       *time.Duration
}

func overlayConfig(value any) (OverlayConfig, error) {
	// Zero needs no unit, so people write it without quotes.
	if table, ok := value.(map[string]any); ok {
		for key, setting := range table {
			if strings.EqualFold(key, "countdown") && setting == int64(0) {
				table[key] = "0"
			}
		}
	}
	outline := true
	thumbnail := true
	preview := false
	text := defaultCountdown.String()
	err := readTable("overlay", value, map[string]any{"outline": &outline, "thumbnail": &thumbnail, "preview": &preview, "countdown": &text})
	if err != nil {
		return OverlayConfig{}, err
	}
	countdown, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || countdown < 0 || countdown > longestCountdown {
		return OverlayConfig{}, invalid(`overlay.countdown must be a time from 0 to a minute, such as "1.5s"`)
	}
	return OverlayConfig{NoOutline: !outline, NoThumbnail: !thumbnail, Preview: preview, countdown: &countdown}, nil
}

// Countdown is how long a warning shows.
func (c OverlayConfig) Countdown() time.Duration {
	if c.countdown == nil {
		return defaultCountdown
	}
	return *c.countdown
}

// LeastTimeout makes room for a countdown that the person has lengthened.
func (c OverlayConfig) LeastTimeout() time.Duration { return c.Countdown() + 500*time.Millisecond }

// ServeOverlay is the overlay's child process. On macOS it must run on the main thread.
func ServeOverlay(ctx context.Context, in io.Reader, out io.Writer) error {
	return overlay.Serve(ctx, in, out, openScreen)
}

// stage is the overlay as the engine and the cockpit use it.
type stage struct {
	*overlay.Client
	app     *App
	options Options
	// lingering counts the previews that have not yet been seen for long enough.
	lingering sync.WaitGroup
}

func (a *App) newStage(options Options) *stage {
	return &stage{app: a, options: options, Client: overlay.NewClient(func() (*exec.Cmd, error) {
		if err := lacksScreen(); err != nil {
			return nil, err
		}
		program, err := a.executable()
		if err != nil {
			return nil, surface.Errorf(surface.PlatformNotSupported, "the overlay runs as action-tui, which was not found").Suggest("Put it on the PATH.")
		}
		return exec.Command(program, "overlay"), nil
	})}
}

func (s *stage) close() {
	if !s.options.Cockpit {
		s.lingering.Wait()
	}
	s.Close()
}

// HasScreen reports whether there may be a screen to draw on and to photograph. It does no I/O.
func HasScreen() bool { return lacksScreen() == nil }

// Outline outlines a node on the screen until ctx ends, if it can be seen there.
func (a *App) Outline(ctx context.Context, view *engine.View, node *surface.Node) {
	if mark := a.stage.markOf(ctx, view, node); mark != nil {
		// The cockpit is of use without. The doctor says what is wrong.
		_ = a.stage.Outline(ctx, *mark)
	}
}

func (s *stage) markOf(ctx context.Context, view *engine.View, node *surface.Node) *overlay.Mark {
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

// announcer follows the front end's own warning with a countdown.
func (s *stage) announcer() func(context.Context, engine.Warning) error {
	if s.options.Announce == nil {
		return nil
	}
	return func(ctx context.Context, about engine.Warning) error {
		if err := s.options.Announce(ctx, about); err != nil {
			return err
		}
		err := s.countDown(ctx, about)
		switch {
		case errors.Is(err, overlay.ErrCancelled) || errors.Is(ctx.Err(), context.Canceled):
			failure := surface.Errorf(surface.PolicyDenied, "taking the %s was cancelled", about.Risk).With("check", "policy").With("cancelled", true)
			if !s.options.Attended {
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
}

func (s *stage) countDown(ctx context.Context, about engine.Warning) error {
	countdown := min(s.app.Config.Overlay.Countdown(), time.Until(about.Limit))
	if countdown <= 0 {
		return nil
	}
	warning := overlay.Warning{Caption: captionOf(about), Risk: about.Risk, Countdown: countdown}
	if HasScreen() {
		placing, cancel := context.WithTimeout(ctx, min(glance, countdown/4))
		defer cancel()
		warning.Mark = s.markOf(placing, about.View, about.Node)
	}
	if err := s.Warn(ctx, warning, about.Limit); err == nil || errors.Is(err, overlay.ErrCancelled) || errors.Is(err, overlay.ErrCutShort) {
		return err
	}
	// With no banner, only someone at the terminal has anything to cancel.
	if s.options.Attended {
		select {
		case <-ctx.Done():
		case <-time.After(min(countdown, time.Until(about.Limit))):
		}
	}
	return nil
}

// previewer is nil unless the preview is asked for, so that it costs other commands nothing.
func (s *stage) previewer() func(context.Context, engine.Warning) func(surface.Delivery, error) {
	if !s.options.Preview && !s.app.Config.Overlay.Preview || !HasScreen() {
		return nil
	}
	return s.preview
}

func (s *stage) preview(ctx context.Context, about engine.Warning) func(surface.Delivery, error) {
	if s.options.Cockpit && about.View.Screen != nil {
		// The cockpit shows the pane itself, and sends it each key as an action.
		return nil
	}
	card := overlay.Card{Caption: captionOf(about)}
	before, cancel := context.WithTimeout(ctx, min(glance, time.Until(about.Limit)/2))
	defer cancel()
	s.photograph(before, about, &card)
	// The action need not wait for the card.
	shown := make(chan struct{})
	go func(card overlay.Card) {
		defer close(shown)
		_ = s.Preview(ctx, card)
	}(card)
	return func(delivery surface.Delivery, err error) {
		card.Delivery = delivery
		card.Failed = err != nil
		if card.Failed {
			card.Delivery = surface.AsError(err).Delivery
		}
		if ctx.Err() != nil {
			return
		}
		s.lingering.Go(func() {
			ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), about.Limit.Add(overtime))
			defer cancel()
			<-shown
			s.conclude(ctx, about, card)
		})
	}
}

// conclude shows how the action ended, and returns when that has been seen.
func (s *stage) conclude(ctx context.Context, about engine.Warning, card overlay.Card) {
	// An app draws a change a little after it reports it.
	const repaint = 150 * time.Millisecond
	for _, wait := range []time.Duration{repaint, overlay.CardLinger} {
		if s.Preview(ctx, card) != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if wait == repaint {
			after, cancel := context.WithTimeout(ctx, glance)
			s.photograph(after, about, &card)
			cancel()
		}
	}
}

// photograph leaves the card as it is for a password field, and for a target that has gone.
func (s *stage) photograph(ctx context.Context, about engine.Warning, card *overlay.Card) {
	if about.Node.Is(surface.StateSecure) {
		return
	}
	request := engine.CaptureRequest{Scope: engine.Scope{Surface: about.View.Surface.ID}, Hinted: true}
	if about.Node != about.View.Tree {
		request.Pin = about.View.Pin(about.Node)
	}
	taken, err := s.app.Engine.Capture(ctx, request)
	if err != nil {
		return
	}
	part := taken.Image.Bounds()
	if screen := about.View.Screen; request.Pin == nil && screen != nil && screen.Cursor != nil {
		part = overlay.NearCursor(part.Size(), taken.Scale, *screen)
	}
	card.Picture = image.NewRGBA(image.Rectangle{Max: part.Size()})
	card.Target = image.Rectangle{}
	draw.Draw(card.Picture, card.Picture.Rect, taken.Image, part.Min, draw.Src)
	if request.Pin != nil {
		card.Target = overlay.Scaled(taken.TargetRect.Bounds().Sub(taken.Rect.Bounds().Min), taken.Scale)
	}
}

func (s *stage) diagnose(ctx context.Context) surface.Finding {
	report, err := s.Test(ctx)
	if err != nil {
		return surface.FindingOf("overlay", err)
	}
	return surface.Finding{Name: "overlay", Health: surface.Healthy, Detail: report}
}
