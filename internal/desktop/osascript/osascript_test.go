package osascript_test

import (
	"context"
	_ "embed"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var (
	//go:embed testdata/app.cjs
	echoApp string
	//go:embed testdata/say.js
	say string
)

func start(t *testing.T) (*osatest.Fake, osascript.App) {
	t.Parallel()
	fake := osatest.Start(t, echoApp)
	return fake, osascript.App{Name: "Echo", Bundle: "test.echo", Program: fake.Program}
}

func TestTextStaysTextAndOffTheCommandLine(t *testing.T) {
	fake, app := start(t)
	texts := []string{"-e", `\`, `"); Application("x").quit(); ("`, "a\x00b\u2028\r\n`${x}` é 界 😀", strings.Repeat("long ", 400_000)}
	for seed := range 5 {
		texts = append(texts, rapid.StringN(40, 200, -1).Example(seed))
	}
	for i, text := range texts {
		var echoed string
		if err := app.Write(t.Context(), say, text, &echoed); err != nil {
			t.Fatal(err)
		}
		if got := fake.Received()[i].Text; got != text || echoed != text {
			t.Errorf("sent %.80q; the app got %.80q and answered %.80q", text, got, echoed)
		}
	}
	for _, run := range fake.Runs() {
		if run.Text != "-l JavaScript -" {
			t.Errorf("osascript's arguments were %.80q", run.Text)
		}
	}
}

func TestFailuresSayHowFarTheyGot(t *testing.T) {
	for name, c := range map[string]struct {
		state    osatest.State
		text     string
		code     surface.Code
		delivery surface.Delivery
		advice   string
		received int
	}{
		"quit just now":    {osatest.State{"quit": true}, "hunter2", surface.SurfaceNotFound, surface.NotDelivered, "never launches", 0},
		"denied":           {osatest.State{"denied": true}, "hunter2", surface.PermDenied, surface.NotDelivered, "Automation", 0},
		"refused":          {nil, "refuse", surface.StaleRef, surface.NotDelivered, "", 0},
		"failed afterward": {osatest.State{"fails": "say"}, "hunter2", surface.ActionFailed, surface.Uncertain, "Look at it", 1},
	} {
		t.Run(name, func(t *testing.T) {
			fake, app := start(t)
			fake.Set(c.state)
			err := surface.AsError(app.Write(t.Context(), say, c.text, nil))
			if err.Code != c.code || err.Delivery != c.delivery || !strings.Contains(err.Suggestion, c.advice) || strings.Contains(err.Message, "hunter2") {
				t.Errorf("got %+v", *err)
			}
			if got := fake.Received(); len(got) != c.received {
				t.Errorf("the app received %v", got)
			}
		})
	}
}

func TestSilenceMakesOnlyAWriteUncertain(t *testing.T) {
	fake, app := start(t)
	fake.Set(osatest.State{"hangs": "always"})
	for want, run := range map[surface.Delivery]func(context.Context, string, any, any) error{
		surface.NotDelivered: app.Read, surface.Uncertain: app.Write,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
		runs := len(fake.Runs())
		go func() {
			for ctx.Err() == nil && len(fake.Runs()) == runs {
				time.Sleep(10 * time.Millisecond)
			}
			cancel()
		}()
		err := surface.AsError(run(ctx, say, "x", nil))
		if err.Code != surface.AppUnresponsive || err.Delivery != want || !strings.Contains(err.Suggestion, "macOS is asking") {
			t.Errorf("got %+v, want %s", *err, want)
		}
	}
}

func TestAnAppThatIsNotRunningCostsNoProcess(t *testing.T) {
	app := osascript.App{Name: "Echo", Bundle: "test.echo", Process: "no-such-app"}
	// Had osascript been tried, it would be missing or would not know the bundle.
	if err := app.Read(t.Context(), say, "x", nil); surface.CodeOf(err) != surface.SurfaceNotFound {
		t.Errorf("got %v", err)
	}
}
