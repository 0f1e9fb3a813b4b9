package overlay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// keyPoll is far shorter than the quickest tap of a key.
	keyPoll     = 5 * time.Millisecond
	bannerFrame = 33 * time.Millisecond
	// windowPoll is how soon an outline follows a window that is moved or covered.
	windowPoll = 80 * time.Millisecond
	// longestCard removes the card of an action that goes on, such as a long command.
	longestCard = 10 * time.Second
)

type server struct {
	screen   Screen
	requests <-chan request

	mark   *Mark
	serial uint64
	// drawn is what the outline was last drawn for, or nil to draw it anew.
	drawn *Stacking
	// cardEnds is zero while there is no card.
	cardEnds time.Time
}

// Serve is the child's side. It returns when its input ends, as it does with the parent.
// On macOS it must run on the main thread.
func Serve(ctx context.Context, in io.Reader, out io.Writer, open func() (Screen, error)) error {
	replies := json.NewEncoder(out)
	screen, err := open()
	if err != nil {
		return replies.Encode(reply{Failure: surface.AsError(err)})
	}
	defer screen.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{screen: screen, requests: readRequests(ctx, in, stop)}
	// The first reply is empty, and says that the screen is open.
	var answer reply
	for err == nil {
		if err := replies.Encode(answer); err != nil {
			return err
		}
		answer, err = s.next(ctx)
	}
	if ctx.Err() != nil {
		return nil
	}
	return replies.Encode(reply{Failure: surface.AsError(err)})
}

func readRequests(ctx context.Context, in io.Reader, ended func()) <-chan request {
	requests := make(chan request)
	go func() {
		defer ended()
		for lines := json.NewDecoder(in); ; {
			var r request
			if lines.Decode(&r) != nil {
				return
			}
			select {
			case requests <- r:
			case <-ctx.Done():
				return
			}
		}
	}()
	return requests
}

// next keeps the screen up to date until it has handled a request. With nothing shown it only waits.
func (s *server) next(ctx context.Context) (reply, error) {
	for {
		var tick <-chan time.Time
		if s.mark != nil || !s.cardEnds.IsZero() {
			tick = time.After(windowPoll)
		}
		select {
		case <-ctx.Done():
			return reply{}, ctx.Err()
		case r := <-s.requests:
			answer, err := s.handle(ctx, r)
			return answer, cmp.Or(err, s.refresh(s.mark, violet))
		case <-tick:
			if err := s.refresh(s.mark, violet); err != nil {
				return reply{}, err
			}
		}
	}
}

func (s *server) handle(ctx context.Context, r request) (answer reply, err error) {
	switch {
	case r.Outline != nil:
		s.mark = r.Outline
		s.serial = r.Serial
		s.drawn = nil
	case r.Warning != nil:
		answer.Cancelled, err = s.warn(ctx, *r.Warning)
	case r.Card != nil:
		err = s.showCard(*r.Card)
	case r.Test:
		answer.Report, err = s.test()
	case r.Serial == s.serial:
		s.mark = nil
		s.drawn = nil
	}
	return answer, err
}

func (s *server) refresh(mark *Mark, ink colour) error {
	if !s.cardEnds.IsZero() && time.Now().After(s.cardEnds) {
		s.cardEnds = time.Time{}
		if err := s.screen.Hide(CardLayer); err != nil {
			return err
		}
	}
	return cmp.Or(s.outline(mark, ink), s.screen.Flush())
}

// outline draws only where the target's own window shows, so that it never seems to point at another.
func (s *server) outline(mark *Mark, ink colour) error {
	if mark == nil {
		return s.screen.Hide(OutlineLayer)
	}
	now, err := s.screen.Stacking(mark.Window)
	if err != nil || s.drawn != nil && s.drawn.Rect == now.Rect && slices.Equal(s.drawn.Covers, now.Covers) {
		return err
	}
	s.drawn = &now
	monitors, _, err := s.screen.Monitors()
	if err != nil {
		return err
	}
	// A window that has moved holds the target in the same place. One that was resized may not.
	target := mark.Rect.Add(now.Rect.Min.Sub(mark.Frame.Min)).Intersect(now.Rect)
	monitor := slices.MaxFunc(monitors, func(a, b Monitor) int { return area(a.Rect.Intersect(target)) - area(b.Rect.Intersect(target)) })
	const rounding = 2
	resized := !now.Rect.Size().Sub(mark.Frame.Size()).In(image.Rect(-rounding, -rounding, rounding+1, rounding+1))
	if resized || !isPartlyVisible(target.Intersect(monitor.Rect), now.Covers) {
		return s.screen.Hide(OutlineLayer)
	}
	pixels, at := drawOutline(target, now, monitor, ink, mark.Estimated)
	return s.screen.Show(OutlineLayer, pixels, at)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// isPartlyVisible reports whether the covers leave any of r in sight.
func isPartlyVisible(r image.Rectangle, covers []image.Rectangle) bool {
	at := slices.IndexFunc(covers, r.Overlaps)
	if at < 0 {
		return !r.Empty()
	}
	hidden := covers[at].Intersect(r)
	return slices.ContainsFunc([]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, hidden.Min.Y), image.Rect(r.Min.X, hidden.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, hidden.Min.Y, hidden.Min.X, hidden.Max.Y), image.Rect(hidden.Max.X, hidden.Min.Y, r.Max.X, hidden.Max.Y),
	}, func(side image.Rectangle) bool { return isPartlyVisible(side, covers[at+1:]) })
}

// pointerMonitor returns the monitor that has the pointer, which is probably the one that the person looks at.
func (s *server) pointerMonitor() (Monitor, error) {
	monitors, pointer, err := s.screen.Monitors()
	if err != nil {
		return Monitor{}, err
	}
	return monitors[max(slices.IndexFunc(monitors, func(m Monitor) bool { return pointer.In(m.Rect) }), 0)], nil
}

func (s *server) warn(ctx context.Context, warning Warning) (cancelled bool, err error) {
	ends := time.Now().Add(warning.Countdown)
	monitor, err := s.pointerMonitor()
	if err != nil {
		return false, err
	}
	s.drawn = nil
	defer func() {
		s.drawn = nil
		err = errors.Join(err, s.screen.Hide(BannerLayer))
	}()
	b := newBanner(warning, monitor, s.screen.SeesKeys())
	var lastFrame time.Time
	ended := wait.Until(ctx, keyPoll, func() bool {
		left := time.Until(ends)
		cancelled, err = s.screen.EscapeDown()
		if cancelled || err != nil || left <= 0 {
			return true
		}
		if time.Since(lastFrame) >= bannerFrame {
			err = cmp.Or(s.screen.Show(BannerLayer, b.frame(left), b.at), s.refresh(warning.Mark, amber))
			lastFrame = time.Now()
		}
		return err != nil
	})
	if !ended {
		return false, ctx.Err()
	}
	return cancelled, err
}

func (s *server) showCard(card Card) error {
	monitor, err := s.pointerMonitor()
	if err != nil {
		return err
	}
	pixels, at := drawCard(card, monitor)
	s.cardEnds = time.Now().Add(CardLinger)
	if card.Delivery == "" {
		s.cardEnds = time.Now().Add(longestCard)
	}
	return s.screen.Show(CardLayer, pixels, at)
}

func (s *server) test() (string, error) {
	monitor, err := s.pointerMonitor()
	if err != nil {
		return "", err
	}
	dot, at := newCanvas(monitor, monitor.Usable.Min, 2, 2)
	dot.fill(box{0, 0, 2, 2, 0}, slate)
	_, keyErr := s.screen.EscapeDown()
	if err := cmp.Or(keyErr, s.screen.Show(BannerLayer, dot.RGBA, at), s.screen.Flush(), s.screen.Hide(BannerLayer)); err != nil {
		return "", err
	}
	cancel := "Esc cancels a warning"
	if !s.screen.SeesKeys() {
		cancel = "only Ctrl-C is sure to cancel a warning"
	}
	return fmt.Sprintf("draws on %d×%d at %.3g×; %s", monitor.Rect.Dx(), monitor.Rect.Dy(), monitor.Scale*monitor.Zoom, cancel), nil
}
