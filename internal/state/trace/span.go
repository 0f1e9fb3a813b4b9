// Package trace leaves one event for each operation, and keeps secrets out of it.
package trace

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/surface"
)

// Options add to what a session's manifest asks for. They convert to and from engine.Tracing, which describes them.
type Options struct {
	File                   string
	Strict, Text, Captures bool
}

// Log is where events go.
type Log struct {
	Store *session.Store
	// Admit, if set, can refuse an operation that acts. Ended, if set, is told of its end, traced or not.
	Admit func(surface.Event) error
	Ended func(surface.Event)
}

// Span is an operation that has begun.
type Span struct {
	Event surface.Event
	// Typed is kept out of whatever an adapter says.
	Typed string

	// marks recognise what earlier commands of the session have typed.
	marks []session.Mark
	// concealed are more texts to keep out of the stored event.
	concealed []string

	log     Log
	options Options
	outer   *Span
	// stored is false when the event goes only to Log.Ended.
	stored  bool
	release func()
	// An operation such as a recipe runs actions of its own. The first takes over its event, which sets replaced.
	// failed is set once one of them has failed.
	replaced, failed atomic.Bool
}

type spanKey struct{}

// Enclose returns the context for the operation's own actions. The first of them takes its place in the trace.
func (s *Span) Enclose(ctx context.Context) context.Context {
	return context.WithValue(ctx, spanKey{}, s)
}

// Begin holds a session and starts the event for an operation. The event gives the
// Session and Command, and may give a Surface, Target, Argument, URL and DryRun.
func (l Log) Begin(ctx context.Context, event surface.Event, options Options, acts bool) (*Span, error) {
	if options.File != "" {
		if err := export.CheckTrace(options.File); err != nil {
			return nil, err
		}
	}
	var err error
	event.Session, err = l.Store.Resolve(event.Session)
	if err != nil {
		return nil, err
	}
	event.ID = newEventID()
	event.Time = time.Now().UTC()
	event.PID = os.Getpid()
	if acts {
		event.Delivery = surface.NotDelivered
	}
	span := &Span{log: l, Event: event, release: l.Store.Hold(event.Session)}
	span.outer, _ = ctx.Value(spanKey{}).(*Span)
	manifest, err := l.Store.Manifest(event.Session)
	span.stored = options.File != "" || manifest.Traces()
	if manifest.Traces() {
		options.Text = options.Text || manifest.TraceText
		options.Captures = options.Captures || manifest.TraceCaptures
	}
	span.options = options
	if span.stored {
		span.marks = l.Store.Marks(event.Session)
	}
	switch {
	case span.outer != nil && !span.outer.replaced.Swap(true):
		span.Event.ID = span.outer.Event.ID
		err = nil
	case span.stored && (acts || options.Strict):
		err = span.writeStart()
	case err == nil && options.Strict:
		err = surface.Errorf(surface.InvalidArgs, "session %q is not tracing, and --trace-strict needs a trace", event.Session).
			Suggest("Add --trace FILE, or run `action-tui session start`.")
	}
	if err != nil && options.Strict {
		span.stored = false
		span.End("", err)
		return nil, err
	}
	if err := span.Admit(); err != nil {
		span.End("", err)
		return nil, err
	}
	return span, nil
}

func newEventID() string { return strings.ToLower(rand.Text()[:12]) }

// IsRead reports whether the event goes anywhere.
func (s *Span) IsRead() bool { return s.stored || s.log.Ended != nil || s.log.Admit != nil }

// IsStored reports whether the event goes to a file.
func (s *Span) IsStored() bool { return s.stored }

// Conceal keeps texts out of the stored event, wherever a name repeats them.
func (s *Span) Conceal(texts ...string) { s.concealed = texts }

// KeepsText reports whether the event may hold what is typed.
func (s *Span) KeepsText() bool { return s.options.Text }

// KeepsCaptures reports whether pictures from before and after would be stored.
func (s *Span) KeepsCaptures() bool { return s.stored && s.options.Captures }

// Admit asks whether an action that is under way may go on.
func (s *Span) Admit() error {
	if s.log.Admit == nil || s.Event.Delivery == "" || s.Event.DryRun {
		return nil
	}
	return s.log.Admit(s.SoFar())
}

// SoFar returns the event for a person who watches. It holds no typed text but a command, which the terminal will show.
func (s *Span) SoFar() surface.Event {
	event := Scrubbed(s.Event)
	event.Unfinished = true
	event.Text = ""
	if event.Command == string(surface.Run) {
		event.Text = s.Typed
	}
	return event
}

// writeStart proves that the trace can be written, and leaves a record should the process be killed.
func (s *Span) writeStart() error {
	event := Scrubbed(s.Event)
	event.Unfinished = true
	if event.Delivery != "" && !event.DryRun {
		event.Delivery = surface.Uncertain
	}
	return s.write(event)
}

func (s *Span) write(event surface.Event) error {
	if !s.stored {
		return nil
	}
	if err := s.log.Store.Append(s.options.File, s.withoutEchoes(event)); err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot write the trace: %v", err).With("check", "trace").
			Suggest("Make room for it, or name another file with --trace.")
	}
	return nil
}

// End completes an operation's event and releases the session. The id, unless empty, is the surface that was reached.
func (s *Span) End(id string, err error) {
	s.Event.Surface = cmp.Or(id, s.Event.Surface)
	if s.replaced.Load() {
		if err == nil || s.failed.Load() {
			s.release()
			return
		}
		// It failed after its actions, which have their own events.
		s.Event.ID = newEventID()
	}
	if s.Event.Delivery != "" && err == nil && !s.Event.DryRun {
		s.Event.Delivery = surface.Delivered
	}
	_ = s.Finish(err, nil)
}

// Finish is End for an action, which has put its outcome in the event. It returns the trace's own failure.
func (s *Span) Finish(err error, captures *surface.Captures) error {
	defer s.release()
	event := s.Event
	event.OK = err == nil
	event.Duration = float64(time.Since(event.Time).Microseconds()) / 1000
	if err != nil {
		failure := surface.AsError(err)
		event.Code = failure.Code
		event.Detail = messageOf(failure, s.Typed)
		if event.Delivery != "" {
			event.Delivery = failure.Delivery
		}
		if s.outer != nil {
			s.outer.failed.Store(true)
		}
	}
	s.markTyped(event)
	event = Scrubbed(event)
	stored := event
	stored.Captures = captures
	err = s.write(stored)
	event.Text = ""
	if s.log.Ended != nil && event.Delivery != "" {
		s.log.Ended(event)
	}
	return err
}
