package tmux_test

import (
	"context"
	"regexp"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/tmux"
)

const raw = "stty raw -echo"

type rig struct {
	*testrig.Tmux
	t       *testing.T
	adapter surface.Adapter
	engine  *engine.Engine
}

// each runs a test on both versions of tmux.
func each(t *testing.T, test func(t *testing.T, r *rig)) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) { test(t, rigOn(t, server)) })
}

// newRig is for a test of what does not depend on the version of tmux. It runs beside others.
func newRig(t *testing.T) *rig {
	t.Parallel()
	return rigOn(t, testrig.StartTmux(t))
}

func rigOn(t *testing.T, server *testrig.Tmux) *rig {
	adapter := tmux.New(tmux.Options{
		Program: server.Program, Socket: server.Socket, Patterns: map[string]*regexp.Regexp{"ticket": regexp.MustCompile(`PROJ-\d+`)},
	})
	e := engine.New(engine.Options{Adapters: []surface.Adapter{adapter}, StateDir: t.TempDir()})
	return &rig{Tmux: server, t: t, adapter: adapter, engine: e}
}

func on(pane string) engine.Scope { return engine.Scope{Surface: "tmux:" + pane} }

func typing(text string) surface.Action { return surface.Action{Verb: surface.Type, Text: text} }

func submitting(text string) surface.Action {
	return surface.Action{Verb: surface.Type, Text: text, Enter: true}
}

func pressing(names ...string) surface.Action {
	action := surface.Action{Verb: surface.Press}
	for _, name := range names {
		key, err := surface.ParseKey(name)
		if err != nil {
			panic(err)
		}
		action.Keys = append(action.Keys, key)
	}
	return action
}

func (r *rig) context() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), testrig.Timeout)
	r.t.Cleanup(cancel)
	return ctx
}

func (r *rig) send(pane string, action surface.Action) *engine.Result {
	r.t.Helper()
	result, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: action})
	if err != nil {
		r.t.Fatal(err)
	}
	return result
}

func (r *rig) refuses(pane string, action surface.Action, code surface.Code, check any) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: action})
	r.wantRefusal(err, code, check)
}

func (r *rig) wantRefusal(err error, code surface.Code, check any) {
	r.t.Helper()
	if err == nil {
		r.t.Fatalf("succeeded, want %s", code)
	}
	if got := surface.AsError(err); got.Code != code || got.Delivery != surface.NotDelivered || got.Details["check"] != check {
		r.t.Fatalf("got %+v, want %s by the check %v", *got, code, check)
	}
}

func (r *rig) received(file, want string) {
	r.t.Helper()
	testrig.UntilEqual(r.t, want, func() string { return testrig.Contents(file) })
}

// untouched proves that nothing arrived, by sending a mark that must be the first thing to.
func (r *rig) untouched(pane, file string) {
	r.t.Helper()
	r.send(pane, typing("."))
	r.received(file, ".")
}

func (r *rig) observe(pane string) *engine.View {
	r.t.Helper()
	view, err := r.engine.Open(r.context(), on(pane), surface.ObserveOptions{Colour: true})
	if err != nil {
		r.t.Fatal(err)
	}
	return view
}
