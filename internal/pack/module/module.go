// Package module runs TypeScript adapters. Each call gets a process of its own (package sandbox),
// which can only ask questions. They are answered here, through the engine and under a grant.
package module

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// Types declares the contract, for tsc.
//
//go:embed action-tui.d.ts
var Types string

// Module is one TypeScript adapter.
type Module struct {
	// Name begins its errors, as in `the adapter of "acme"`.
	Name string
	// Sources are the files that can be imported, by path. Entry is one of them.
	Entry   string
	Sources map[string]string
	// Folders are the absolute paths under which it may read, by name.
	Folders map[string]string
	// Executable finds action-tui.
	Executable func() (string, error)
}

// On is where a call runs.
type On struct {
	Engine *engine.Engine
	// Request is the pattern for every read and action. Its scope has the grant.
	Request engine.Request
	// View, if set, is used in place of the first read of the surface.
	View *engine.View
}

// Shape is what a module defines.
type Shape struct {
	Actions map[string]ActionShape `json:"actions"`
}

// ActionShape is what can be known of an action without running it.
type ActionShape struct {
	Values   []string `json:"values"`
	Verifies bool     `json:"verifies"`
}

// Describe loads the module with no access to anything.
func (m *Module) Describe(ctx context.Context) (shape Shape, err error) {
	err = m.call(ctx, &host{}, Call{Hook: "describe"}, &shape)
	return shape, err
}

// Observe returns the module's fields for a snapshot. They are nil if it has no observe.
func (m *Module) Observe(ctx context.Context, on On) (fields map[string]any, err error) {
	err = m.read(ctx, on, Call{Hook: "observe"}, &fields)
	return fields, err
}

// Extract returns the items of a kind. They are nil if the module has no such kind.
func (m *Module) Extract(ctx context.Context, on On, kind string) (items []surface.Item, err error) {
	err = m.read(ctx, on, Call{Hook: "extract", Name: kind}, &items)
	return items, err
}

// CaptureHint returns the frame for a node of on.View, or zero.
func (m *Module) CaptureHint(ctx context.Context, on On, node *surface.Node) (surface.Framing, error) {
	var hint struct{ Padding, Aspect float64 }
	if grant := on.Request.Grant; grant == nil || !slices.Contains(grant.Capabilities, engine.TakePictures) {
		return surface.Framing{}, nil
	}
	err := m.read(ctx, on, Call{Hook: "captureHint", Argument: foundOf(on.View, node)}, &hint)
	return surface.Framing{Padding: int(min(max(hint.Padding, 0), 1000)), Aspect: hint.Aspect}, err
}

func (m *Module) read(ctx context.Context, on On, call Call, result any) error {
	h, err := m.hostOn(ctx, on)
	if err != nil {
		return err
	}
	call.Surface = h.surface
	return m.call(ctx, h, call, result)
}

// Step is one action that a module asked for.
type Step struct {
	Verb surface.Verb `json:"verb"`
	*engine.Result
}

// Outcome reports an action of a module.
type Outcome struct {
	Surface  string           `json:"surface"`
	Steps    []Step           `json:"steps"`
	Delivery surface.Delivery `json:"delivery"`
	// Missed are the steps that failed, and that the module went on from.
	Missed []*surface.Error `json:"missed,omitempty"`
}

// Run runs an action and then its verify. A dry run ends at the first step, since the next may depend on it.
func (m *Module) Run(ctx context.Context, on On, name string, action ActionShape, values map[string]string) (*Outcome, error) {
	h, err := m.hostOn(ctx, on)
	if err != nil {
		return nil, err
	}
	h.mayAct = true
	h.values = values
	call := Call{Hook: "run", Name: name, Surface: h.surface, Argument: values}
	err = m.call(ctx, h, call, new(any))
	h.mayAct = false
	if errors.Is(err, errDryRun) {
		err = nil
	} else if h.uncertain != nil {
		err = h.uncertain
	} else if err == nil && action.Verifies && !on.Request.DryRun {
		err = m.verify(ctx, h, call)
	} else if err == nil && len(h.steps) == 0 && len(h.missed) > 0 {
		// The failure was caught, or lost in a promise that nothing awaited.
		err = h.missed[len(h.missed)-1]
	}
	if err != nil {
		return nil, h.after(err)
	}
	return &Outcome{Surface: h.surface.ID, Steps: h.steps, Delivery: h.delivery, Missed: h.missed}, nil
}

// Bind returns the values under the names that the action uses, whatever their letter case. It refuses those that are missing or unknown.
func (a ActionShape) Bind(action string, given map[string]string) (map[string]string, error) {
	values := map[string]string{}
	for name, text := range given {
		at := slices.IndexFunc(a.Values, func(own string) bool { return strings.EqualFold(own, name) })
		if at < 0 {
			return nil, surface.Errorf(surface.InvalidArgs, "%s takes no value %.40q", action, name).Suggest("It takes %s.", cmp.Or(strings.Join(a.Values, ", "), "none"))
		}
		values[a.Values[at]] = text
	}
	for _, name := range a.Values {
		if _, has := values[name]; !has {
			return nil, surface.Errorf(surface.InvalidArgs, "%s needs the value %q", action, name).Suggest("Add --value %s=TEXT.", name)
		}
	}
	return values, nil
}

func (m *Module) verify(ctx context.Context, h *host, call Call) error {
	call.Hook = "verify"
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		var holds bool
		h.view = nil
		err := m.call(ctx, h, call, &holds)
		switch {
		case err == nil && holds:
			h.delivery = surface.Verified
			return nil
		case err == nil, surface.CodeOf(err) == surface.ElementNotFound, ctx.Err() != nil:
		default:
			return err
		}
		if !wait.Sleep(ctx, pause) {
			return surface.Errorf(surface.VerifyFailed, "the verify of %s never held", call.Name)
		}
	}
}
