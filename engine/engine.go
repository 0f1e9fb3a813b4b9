// Package engine is the one route from a request to a surface: observe, resolve,
// check, authorize, act, verify, trace. An Engine is safe for concurrent use.
package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/action-tui/action/internal/state/marks"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
)

// Options configure an Engine.
type Options struct {
	Adapters []surface.Adapter
	// StateDir keeps sessions, with their snapshots and traces. It is required, and is made when first written to.
	StateDir string
	// OCR and VisionModel read pictures. Either may be nil.
	OCR         surface.OCR
	VisionModel surface.VisionModel
	// Announce is told before an allowed action takes the focus or the pointer.
	// An error cancels the action. Otherwise the target is resolved and checked again.
	Announce func(ctx context.Context, warning Warning) error
	// Preview is told before a background action. Unless it returns nil, the target
	// is then checked again too, and what it returns is told how the action ended.
	Preview func(ctx context.Context, about Warning) (ended func(surface.Delivery, error))
	// Modules, if set, adds fields, kinds of extraction and capture hints.
	Modules Modules
	// Trace serves the requests that do not set their own.
	Trace Tracing
	// Ended is told of every action's end, traced or not. The event holds no typed text
	// and no picture. The action's caller waits for it, so it must be quick.
	Ended func(surface.Event)
	// Supervisor, if set, can refuse any action, and approve one that policy denies.
	Supervisor Supervisor
	// Camera takes the pictures for Capture, and is closed with the engine.
	Camera surface.Camera
	// Recipes, if set, adds kinds of extraction and capture hints.
	Recipes Recipes
	// Permissions is set on a system that asks the person for them.
	Permissions surface.Permissions
}

// Engine holds the adapters and the state that commands share.
type Engine struct {
	// adapters are in order of falling priority.
	adapters []surface.Adapter
	store    *session.Store
	marks    marks.Folder
	announce func(context.Context, Warning) error
	preview  func(context.Context, Warning) func(surface.Delivery, error)
	tracing  Tracing
	log      trace.Log
	modules  Modules
	camera   surface.Camera
	ocr      surface.OCR
	model    surface.VisionModel

	supervisor  Supervisor
	recipes     Recipes
	permissions surface.Permissions

	mu sync.Mutex
	// acted is closed and replaced after each action, to wake followers.
	acted chan struct{}
}

// Scope says where a request applies. Every field is optional.
type Scope struct {
	// Surface is an id, or an app name, title or part of a URL.
	Surface string
	Session string
	// Terminal tells apart the callers that share a session. Each has its own latest snapshot and default surface.
	// With no Session, it defaults to the pane or terminal that this process runs in.
	Terminal string
	// Snapshot is where bare refs resolve, in place of the session's latest.
	Snapshot string
	// Grant, if set, is all that the request may do.
	Grant *Grant
}

func (s Scope) caller() session.Caller {
	return session.Caller{Session: s.Session, Terminal: s.Terminal}
}

// identified fixes a scope's session and terminal, since another process may move the current-session pointer.
func (e *Engine) identified(scope Scope) (Scope, error) {
	who, err := e.store.Identify(scope.caller())
	scope.Session = who.Session
	scope.Terminal = who.Terminal
	return scope, err
}

// New returns an engine. It does no I/O.
func New(options Options) *Engine {
	adapters := slices.Clone(options.Adapters)
	slices.SortStableFunc(adapters, func(a, b surface.Adapter) int {
		return cmp.Compare(b.Info().Priority, a.Info().Priority)
	})
	log := trace.Log{Store: session.NewStore(options.StateDir), Ended: options.Ended}
	if options.Supervisor != nil {
		log.Admit = options.Supervisor.Admit
	}
	return &Engine{
		adapters: adapters, store: log.Store, log: log, marks: marks.In(options.StateDir),
		modules: options.Modules, ocr: options.OCR, model: options.VisionModel, camera: options.Camera,
		announce: options.Announce, preview: options.Preview, tracing: options.Trace, acted: make(chan struct{}),
		supervisor: options.Supervisor, recipes: options.Recipes, permissions: options.Permissions,
	}
}

// Close ends the adapters' connections.
func (e *Engine) Close() error {
	var failures []error
	for _, closer := range adaptersThat[io.Closer](e) {
		failures = append(failures, closer.Close())
	}
	if closer, ok := e.camera.(io.Closer); ok {
		failures = append(failures, closer.Close())
	}
	return errors.Join(failures...)
}

// Diagnose has every adapter test its channels.
func (e *Engine) Diagnose(ctx context.Context) []surface.Finding {
	diagnosers := adaptersThat[surface.Diagnoser](e)
	findings := make([][]surface.Finding, len(diagnosers))
	var group sync.WaitGroup
	for i, diagnoser := range diagnosers {
		group.Go(func() {
			found, err := recovered(func() ([]surface.Finding, error) { return diagnoser.Diagnose(ctx), nil })
			if err != nil {
				found = []surface.Finding{surface.FindingOf(diagnoser.(surface.Adapter).Info().Name, err)}
			}
			findings[i] = found
		})
	}
	group.Wait()
	return slices.Concat(findings...)
}

func adaptersThat[T any](e *Engine) []T {
	var able []T
	for _, adapter := range e.adapters {
		if it, ok := adapter.(T); ok {
			able = append(able, it)
		}
	}
	return able
}

type lister interface {
	surface.Adapter
	surface.Lister
}

// owner returns the adapter that lists ids like this one, or nil.
func (e *Engine) owner(id string) surface.Adapter {
	scheme := surface.Scheme(id)
	for _, adapter := range adaptersThat[lister](e) {
		if scheme != "" && adapter.Info().Scheme == scheme {
			return adapter
		}
	}
	return nil
}

// takeover returns the adapter that outranks a surface's owner and matches it, or nil.
func (e *Engine) takeover(owner surface.Adapter, s surface.Surface) surface.Adapter {
	for _, adapter := range e.adapters {
		if adapter.Info().Priority <= owner.Info().Priority {
			break
		}
		if matcher, ok := adapter.(surface.Matcher); ok && matcher.Match(s) {
			return adapter
		}
	}
	return nil
}

// Observe reads the surface with this id. Open also takes a name.
func (e *Engine) Observe(ctx context.Context, id string, options surface.ObserveOptions) (*View, error) {
	owner := e.owner(id)
	if owner == nil {
		return nil, noSuchSurface(id)
	}
	observation, err := recovered(func() (*surface.Observation, error) { return owner.Observe(ctx, surface.Surface{ID: id}, options) })
	if err != nil {
		return nil, surface.AsError(err)
	}
	return e.viewOf(ctx, owner, observation, options)
}

func (e *Engine) viewOf(ctx context.Context, owner surface.Adapter, observation *surface.Observation, options surface.ObserveOptions) (*View, error) {
	adapter := e.takeover(owner, observation.Surface)
	if adapter == nil {
		adapter = owner
	} else if refiner, ok := adapter.(surface.Refiner); ok {
		refiner.Refine(observation)
	} else {
		own, err := adapter.Observe(ctx, observation.Surface, options)
		if err != nil {
			return nil, surface.AsError(err)
		}
		observation = own
	}
	observation.Surface.Adapter = adapter.Info().Name
	if options.Request && observation.ReadRequest != nil {
		observation.Request = observation.ReadRequest()
	}
	return newView(adapter, observation), nil
}
