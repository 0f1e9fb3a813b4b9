package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/surface"
)

// Tracing adds to what a session's manifest asks for. With the zero value, the manifest decides.
type Tracing struct {
	// File takes the events, in place of the session's trace.
	File string
	// Strict refuses to start what cannot be traced.
	Strict bool
	// Text keeps typed text, though never a password.
	Text bool
	// Captures keeps pictures of the surface before and after an action.
	Captures bool
	// Within is the operation that an action belongs to. Its first action takes its place in the trace.
	Within *Span
}

// Span is an operation that has begun.
type Span struct {
	engine  *Engine
	tracing Tracing
	// stored is false when the event goes only to Options.Ended.
	stored  bool
	event   surface.Event
	release func()
	// typed is kept out of whatever an adapter says.
	typed string
	// replaced is set once an action has taken the operation's place, and failed once one has failed.
	replaced, failed atomic.Bool
}

// StateDir returns the folder that holds its sessions.
func (e *Engine) StateDir() string { return e.stateDir }

// Begin holds a session and starts the event for an operation, which Act does by itself. The
// event gives the Session and Command, and may give a Surface, Target, Argument, URL and DryRun.
func (e *Engine) Begin(event surface.Event, tracing Tracing, acts bool) (*Span, error) {
	var err error
	if event.Session, err = e.store.Resolve(event.Session); err != nil {
		return nil, err
	}
	event.ID, event.Time, event.PID = newEventID(), time.Now().UTC(), os.Getpid()
	if acts {
		event.Delivery = surface.NotDelivered
	}
	span := &Span{engine: e, event: event, release: e.store.Hold(event.Session)}
	manifest, err := e.store.Manifest(event.Session)
	span.stored = tracing.File != "" || manifest.Traces()
	if manifest.Traces() {
		tracing.Text, tracing.Captures = tracing.Text || manifest.TraceText, tracing.Captures || manifest.TraceCaptures
	}
	span.tracing = tracing
	switch outer := tracing.Within; {
	case outer != nil && !outer.replaced.Swap(true):
		span.event.ID, err = outer.event.ID, nil
	case span.stored && (acts || tracing.Strict):
		err = span.writeStart()
	case err == nil && tracing.Strict:
		err = surface.Errorf(surface.InvalidArgs, "session %q is not tracing, and --trace-strict needs a trace", event.Session).
			Suggest("Add --trace FILE, or run `action-tui session start`.")
	}
	if err != nil && tracing.Strict {
		span.stored = false
		span.End("", err)
		return nil, err
	}
	if err := span.admit(); err != nil {
		span.End("", err)
		return nil, err
	}
	return span, nil
}

func newEventID() string { return strings.ToLower(rand.Text()[:12]) }

// writeStart proves that the trace can be written, and leaves a record should the process be killed.
func (s *Span) writeStart() error {
	event := scrubbed(s.event)
	if event.Unfinished = true; event.Delivery != "" && !event.DryRun {
		event.Delivery = surface.Uncertain
	}
	return s.write(event)
}

func (s *Span) write(event surface.Event) error {
	if !s.stored {
		return nil
	}
	if err := s.engine.store.Append(s.tracing.File, event); err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot write the trace: %v", err).With("check", "trace").
			Suggest("Make room for it, or name another file with --trace.")
	}
	return nil
}

// End completes the event and releases the session. The id, unless empty, is the surface that was reached.
func (s *Span) End(id string, err error) {
	s.event.Surface = cmp.Or(id, s.event.Surface)
	if s.replaced.Load() {
		if err == nil || s.failed.Load() {
			s.release()
			return
		}
		// It failed after its actions, which have their own events.
		s.event.ID = newEventID()
	}
	if s.event.Delivery != "" && err == nil && !s.event.DryRun {
		s.event.Delivery = surface.Delivered
	}
	_ = s.finish(err, nil)
}

// finish returns the trace's own failure.
func (s *Span) finish(err error, captures *surface.Captures) error {
	defer s.release()
	event := s.event
	event.OK, event.Duration = err == nil, float64(time.Since(event.Time).Microseconds())/1000
	if err != nil {
		failure := surface.AsError(err)
		event.Code, event.Detail = failure.Code, messageOf(failure, s.typed)
		if event.Delivery != "" {
			event.Delivery = failure.Delivery
		}
		if outer := s.tracing.Within; outer != nil {
			outer.failed.Store(true)
		}
	}
	event = scrubbed(event)
	stored := event
	stored.Captures = captures
	err = s.write(stored)
	if event.Text = ""; s.engine.ended != nil && event.Delivery != "" {
		s.engine.ended(event)
	}
	return err
}

// actTraced is the whole of an action, between its two lines in the trace.
func (e *Engine) actTraced(ctx context.Context, request Request) (*Result, error) {
	span, err := e.Begin(eventOf(request), cmp.Or(request.Trace, e.tracing), true)
	if err != nil {
		return nil, err
	}
	// Another process may move the current-session pointer meanwhile.
	request.Session = span.event.Session
	var last *plan
	request.planned, span.typed = func(p *plan) { last = p }, typedText(request.Action)
	var captures *surface.Captures
	if span.stored && span.tracing.Captures && !request.DryRun {
		captures = e.pictureBefore(ctx, request)
	}
	request.admit = func(p *plan, result *Result) error {
		span.noteTarget(p, result)
		return span.admit()
	}
	result, err := e.actAsking(ctx, request, span, func() *plan { return last })
	if last != nil {
		span.noteTarget(last, result)
	}
	if captures != nil && (err == nil || surface.AsError(err).Delivery != surface.NotDelivered) {
		e.pictureAfter(ctx, span.event.Surface, captures)
	}
	span.noteOutcome(result, err)
	// The action has happened, so even a strict trace must not make it look as if it had not.
	if failure := span.finish(err, captures); failure != nil && err == nil {
		result.Warnings = append(result.Warnings, surface.AsError(failure).Message)
	}
	return result, err
}

// noteTarget records how far the last plan got.
func (s *Span) noteTarget(p *plan, result *Result) {
	s.event.Surface, s.event.On = p.view.Surface.ID, &p.view.Surface
	if p.step.Target == nil {
		return
	}
	if result != nil && result.Delivery != surface.NotDelivered && s.tracing.Text && !mayBePassword(p) {
		s.event.Text = s.typed
	}
	switch {
	case p.at == 0:
		// The root's name is a title, which often repeats a command line or an address.
	case result != nil:
		s.event.Selector = result.Target.Selector
	case s.stored || s.engine.ended != nil || s.engine.supervisor != nil:
		s.event.Selector = p.view.matchAt(p.at, 1, "").Candidate().Selector
	}
}

func (s *Span) noteOutcome(result *Result, err error) {
	if result == nil {
		s.event.Risk, _ = surface.AsError(err).Details["risk"].(surface.Risk)
		return
	}
	s.event.Channel, s.event.Risk, s.event.Delivery, s.event.ExitCode = result.Channel, result.Risk, result.Delivery, result.ExitCode
	// Vision quotes the text that it looked for.
	if seen := result.Verification; seen != nil && seen.Channel != ChannelVision {
		detail := seen.Detail
		if s.event.Command == string(surface.Command) {
			// An editor quotes what its command printed.
			detail = quotation().ReplaceAllString(detail, `"…"`)
		}
		s.event.Detail = without(detail, s.typed)
	}
}
