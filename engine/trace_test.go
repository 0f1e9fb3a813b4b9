package engine_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestNoSecretReachesTheTraceOrTheHook(t *testing.T) {
	for _, keepText := range []bool{false, true} {
		pad := n("terminal", "Pad")
		r := newRig(t, field("Tag", ""), fake.With(field("Key", ""), surface.StateSecure), field("API token", ""), pad)
		var told []surface.Event
		r.Engine = engine.New(engine.Options{
			Adapters: []surface.Adapter{r.app}, StateDir: t.TempDir(), Ended: func(event surface.Event) { told = append(told, event) },
		})
		press := r.request(surface.Press, "Pad", "")
		press.Action.Keys = []surface.Key{{Name: "ж"}, {Name: "ж", Shift: true}, {Name: "c", Ctrl: true}}
		requests := []engine.Request{
			r.request(surface.Fill, "Tag", "plainé"), r.request(surface.Fill, "Key", "hunter2"), r.request(surface.Fill, "API token", "hunter2"),
			r.request(surface.Fill, "Missing", "hunter2"), r.request(surface.Run, "", "login hunter2"), r.request(surface.Accept, "", "hunter2"), press,
			r.request(surface.Click, "link:https://me:hunter2@example.test/a?k=hunter2", ""),
		}
		for _, url := range []string{
			"https://me:hunter2@example.test/a?k=hunter2#hunter2", "me:hunter2@example.test/a", "https://me:hunter2/x@example.test/a",
			"https://me:x@hunter2@example.test/a?to=a@hunter2", "example.test/a?hunter2", "https://me:x?hunter2@example.test/a",
		} {
			requests = append(requests, r.request(surface.Goto, "", url))
		}
		file := filepath.Join(t.TempDir(), "trace")
		for _, request := range append(requests, r.request(surface.Goto, "", "DATA:text/html,hunter2")) {
			request.Trace = engine.Tracing{File: file, Text: keepText}
			_, _ = r.do(request)
		}
		hooked, _ := json.Marshal(told)
		stored := testrig.Contents(file)
		if strings.Contains(stored+string(hooked), "hunter2") || strings.Contains(stored, "ж") || strings.Contains(string(hooked), "plain") {
			t.Fatalf("a secret was kept:\n%s\n%s", stored, hooked)
		}
		trace, err := session.ReadTrace(file)
		if err != nil || len(trace.Events) != len(requests)+1 || len(told) != len(trace.Events) {
			t.Fatal(len(trace.Events), len(told), err)
		}
		if first := trace.Events[0]; first.TextLength != 6 || (first.Text == "plainé") != keepText || first.Delivery != surface.Verified {
			t.Errorf("%+v", first)
		}
		for _, event := range trace.Events[8:len(requests)] {
			if !strings.HasSuffix(event.URL, "example.test/a") {
				t.Errorf("the URL became %q", event.URL)
			}
		}
	}
}

func TestAnActionIsOnRecordBeforeItIsDelivered(t *testing.T) {
	r, state := newRig(t, n("button", "Ship")), t.TempDir()
	r.Engine = engine.New(engine.Options{Adapters: []surface.Adapter{r.app}, StateDir: state})
	if _, err := session.NewStore(state).Start(session.Manifest{Trace: true}, true); err != nil {
		t.Fatal(err)
	}
	var during session.Trace
	r.app.OnAct = func(surface.Step) (outcome surface.Outcome, err error) {
		during, err = session.NewStore(state).Trace("")
		return outcome, err
	}
	_, _ = r.do(r.request(surface.Click, "Ship", ""))
	after, _ := session.NewStore(state).Trace("")
	if len(during.Events) != 1 || !during.Events[0].Unfinished || during.Events[0].Delivery != surface.Uncertain {
		t.Errorf("during: %+v", during)
	}
	if len(after.Events) != 1 || !after.Events[0].OK || after.Events[0].Selector != "button:Ship" {
		t.Errorf("after: %+v", after)
	}
}

func TestOnlyAStrictTraceStopsAnAction(t *testing.T) {
	r := newRig(t, n("button", "Ship"))
	request := r.request(surface.Click, "Ship", "")
	for file, code := range map[string]surface.Code{"": surface.InvalidArgs, t.TempDir(): surface.ActionFailed} {
		request.Trace = engine.Tracing{File: file, Strict: true}
		_, err := r.do(request)
		_ = refused(t, err, code)
	}
	request.Trace = engine.Tracing{File: t.TempDir()}
	if result, err := r.do(request); err != nil || len(result.Warnings) != 1 || len(r.app.Received()) != 1 {
		t.Fatal(result, err, r.app.Received())
	}
}

func TestARefusalIsTracedWithItsTarget(t *testing.T) {
	r, file := newRig(t, fake.With(button("Ship", "ship"), surface.StateDisabled)), filepath.Join(t.TempDir(), "trace")
	r.Engine = engine.New(engine.Options{Adapters: []surface.Adapter{r.app}, StateDir: t.TempDir(), Trace: engine.Tracing{File: file}})
	_, _ = r.do(engine.Request{Target: r.refs(t)["ship"], Action: surface.Action{Verb: surface.Click}})
	trace, err := session.ReadTrace(file)
	if err != nil {
		t.Fatal(err)
	}
	if event := trace.Events[0]; event.Code != surface.NotActionable || event.Surface != r.on.Surface || event.Selector != "button:Ship" {
		t.Fatalf("%+v", event)
	}
}
