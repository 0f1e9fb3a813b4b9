package engine_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// hasty gives up at once when little time is left, as adapters do to say why.
type hasty struct{ *fake.Adapter }

func (h hasty) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	if deadline, _ := ctx.Deadline(); time.Until(deadline) < time.Second {
		return nil, surface.Errorf(surface.AppUnresponsive, "no answer")
	}
	return h.Adapter.Observe(ctx, s, options)
}

func (hasty) Diagnose(context.Context) []surface.Finding { panic("bad index") }

func TestAFollowersDeadlineIsNotTheSurfacesFailure(t *testing.T) {
	app := fake.New()
	ctx, stop := context.WithTimeout(t.Context(), 900*time.Millisecond)
	defer stop()
	engineOf(t, hasty{app}).Follow(ctx, app.Window("App"), surface.ObserveOptions{}, func(_ *engine.View, err error) {
		if stop(); err != nil {
			t.Error(err)
		}
	})
}

func TestACrashInADiagnosisIsAFinding(t *testing.T) {
	if findings := engineOf(t, hasty{fake.New()}).Diagnose(t.Context()); len(findings) != 1 || findings[0].Health != surface.Broken {
		t.Errorf("%+v", findings)
	}
}

func TestWithoutAStateFolderNothingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	app := fake.New()
	scope := engine.Scope{Surface: app.Window("App", n("button", "Ship"))}
	_, err := engine.New(engine.Options{Adapters: []surface.Adapter{app}}).Snapshot(t.Context(), scope, engine.SnapshotOptions{})
	if written, _ := os.ReadDir("."); surface.CodeOf(err) != surface.InvalidArgs || len(written) > 0 {
		t.Errorf("%v, and it wrote %v", err, written)
	}
}
