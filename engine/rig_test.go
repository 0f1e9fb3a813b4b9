package engine_test

import (
	"context"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

type node = surface.Node

var n = fake.Node

// button gives the node a handle, by which a test knows which one was clicked.
func button(name, handle string) *node {
	b := n("button", name)
	b.Handle = handle
	return b
}

func text(name string) *node { return n("text", name) }

type rig struct {
	*engine.Engine
	app *fake.Adapter
	on  engine.Scope
}

func newRig(t testing.TB, nodes ...*node) *rig {
	app := fake.New()
	return &rig{Engine: engineOf(t, app), app: app, on: engine.Scope{Surface: app.Window("App", nodes...)}}
}

func engineOf(t testing.TB, adapters ...surface.Adapter) *engine.Engine {
	return engine.New(engine.Options{Adapters: adapters, StateDir: t.TempDir()})
}

// do acts with no time to wait, so that refusals come at once.
func (r *rig) do(request engine.Request) (*engine.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	return r.Act(ctx, request)
}

func (r *rig) request(verb surface.Verb, target, text string) engine.Request {
	return engine.Request{Scope: r.on, Target: target, Action: surface.Action{Verb: verb, Text: text}}
}

// click returns the handle that received the click, or else the error's code.
func (r *rig) click(target string) string {
	before := len(r.app.Received())
	r.app.OnAct = func(surface.Step) (surface.Outcome, error) { return surface.Outcome{Unverifiable: true}, nil }
	_, err := r.do(r.request(surface.Click, target, ""))
	if received := r.app.Received(); len(received) > before {
		return received[before].Target.Handle
	}
	return string(surface.CodeOf(err))
}

// refs takes a snapshot and returns the refs by handle.
func (r *rig) refs(t interface{ Fatal(...any) }) map[string]string {
	snapshot, err := r.Snapshot(context.Background(), r.on, engine.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	refs := map[string]string{}
	for node := range snapshot.Tree.All() {
		if node.Ref != "" {
			refs[node.Handle] = node.Ref
		}
	}
	return refs
}

func (r *rig) view(t interface{ Fatal(...any) }) *engine.View {
	view, err := r.Observe(context.Background(), r.on.Surface, surface.ObserveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func refused(t *testing.T, err error, code surface.Code) *surface.Error {
	t.Helper()
	if err == nil {
		t.Fatalf("succeeded, want %s", code)
	}
	failure := surface.AsError(err)
	if failure.Code != code || failure.Delivery != surface.NotDelivered {
		t.Fatalf("got %v, %s; want %s, not delivered", failure, failure.Delivery, code)
	}
	return failure
}
