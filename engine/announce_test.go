package engine_test

import (
	"context"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

type risky struct{ *fake.Adapter }

func (risky) Routes(surface.Step) []surface.Route {
	return []surface.Route{{Channel: surface.ChannelHID, Risk: surface.RiskPointer}}
}

func TestOnlyTheAnnouncedTargetIsActedOn(t *testing.T) {
	row := func(owner, handle string) *node { return n("row", "", text(owner), button("Delete", handle)) }
	for name, c := range map[string]struct {
		afterwards *node
		want       string
	}{
		"it is read again":  {row("Alice", "redrawn"), "redrawn"},
		"its row is reused": {row("Bob", "other"), string(surface.StaleRef)},
		"it is disabled":    {n("row", "", text("Alice"), fake.With(button("Delete", "off"), surface.StateDisabled)), string(surface.NotActionable)},
		"it has gone":       {text("Empty"), string(surface.ElementNotFound)},
	} {
		for _, hook := range []string{"warning", "preview"} {
			t.Run(name+" during the "+hook, func(t *testing.T) {
				r := newRig(t, row("Alice", "first"))
				change := func() { r.app.Window("App", c.afterwards) }
				options := engine.Options{
					Adapters: []surface.Adapter{risky{r.app}}, StateDir: t.TempDir(),
					Announce: func(context.Context, engine.Warning) error { change(); return nil },
					Preview: func(context.Context, engine.Warning) func(surface.Delivery, error) {
						change()
						return func(surface.Delivery, error) {}
					},
				}
				if hook == "preview" {
					options.Adapters = []surface.Adapter{r.app}
				}
				r.Engine = engine.New(options)
				request := r.request(surface.Click, "Delete", "")
				request.Allow = []surface.Risk{surface.RiskPointer}
				_, err := r.do(request)
				got := string(surface.CodeOf(err))
				if received := r.app.Received(); len(received) > 0 {
					got = received[0].Target.Handle
				}
				if got != c.want {
					t.Errorf("got %s (%v), want %s", got, err, c.want)
				}
			})
		}
	}
}

func TestAWarningMustEndBeforeTheTimeout(t *testing.T) {
	r := newRig(t, button("Go", "go"))
	var limit time.Time
	r.Engine = engine.New(engine.Options{
		Adapters: []surface.Adapter{risky{r.app}}, StateDir: t.TempDir(),
		Announce: func(_ context.Context, w engine.Warning) error {
			limit = w.Limit
			return surface.Errorf(surface.PolicyDenied, "cancelled")
		},
	})
	request, deadline := r.request(surface.Click, "Go", ""), time.Now().Add(time.Minute)
	request.Allow = []surface.Risk{surface.RiskPointer}
	ctx, cancel := context.WithDeadline(t.Context(), deadline)
	defer cancel()
	_, err := r.Act(ctx, request)
	if _ = refused(t, err, surface.PolicyDenied); len(r.app.Received()) > 0 || !limit.Before(deadline) || !limit.After(time.Now()) {
		t.Errorf("%d delivered, and the limit is %v before the deadline", len(r.app.Received()), deadline.Sub(limit))
	}
}
