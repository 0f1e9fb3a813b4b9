package module_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

type rig struct {
	*module.Module
	app *fake.Adapter
	on  module.On
}

// newRig runs an adapter, with every capability there is, on a surface of the kind.
func newRig(t *testing.T, kind surface.Kind, source string) *rig {
	app, binary := fake.New(), testrig.Binary(t)
	id := app.Window("Shop", fake.Node("button", "Buy"), fake.Node("textbox", "Note"))
	app.Edit(id, func(o *surface.Observation) { o.Surface.Kind = kind })
	grant := &engine.Grant{
		Holder: "the pack", Covers: func(surface.Surface) bool { return true }, Verbs: []surface.Verb{surface.Click, surface.Fill},
		Capabilities: []engine.Capability{engine.UseDOM, engine.ActAX, engine.TypeInTerminal, engine.NativeInput},
	}
	return &rig{
		Module: &module.Module{
			Name: "the adapter", Entry: "main.ts", Executable: func() (string, error) { return binary, nil },
			Sources: map[string]string{"main.ts": source, "lib/sum.ts": "type N = number;\n\nexport const sum = (a: N, b: N) => {\n  if (a < 0) throw new RangeError('negative');\n  return a + b;\n};"},
		},
		app: app,
		on: module.On{
			Engine:  engine.New(engine.Options{Adapters: []surface.Adapter{app}, StateDir: t.TempDir()}),
			Request: engine.Request{Scope: engine.Scope{Surface: id, Grant: grant}},
		},
	}
}

// observed returns the fields as JSON, or the error.
func (r *rig) observed(t *testing.T) string {
	fields, err := r.Observe(t.Context(), r.on)
	if err != nil {
		return err.Error()
	}
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

func observing(body string) string {
	return "import { sum } from './lib/sum';\ninterface Unused {}\nexport default { async observe(page: any) {\n" + body + "\n} };"
}

func TestWhatAModuleReadsAndHowItFails(t *testing.T) {
	for source, want := range map[string]string{
		observing(`return { n: sum(await 1, 2), buy: page.find("button:")[0].selector, title: page.tree().name }`):              `{"buy":"button:Buy","n":3,"title":"Shop"}`,
		observing(`return { absent: ["fetch", "process", "std", "os", "setTimeout", "hostAsk"].some((g) => g in globalThis) }`): `{"absent":false}`,
		observing(`sum(-1, 0)`):                                             "lib/sum.ts:4: RangeError: negative",
		observing(`page.nothing()`):                                         "main.ts:4: TypeError",
		observing(`let = = 1`):                                              "main.ts:4:",
		observing(`await import("node:fs")`):                                "failed",
		observing(`require("../../etc/passwd")`):                            "not a file of the pack",
		observing(`return 7`):                                               "wrong type",
		observing(`await new Promise(() => {})`):                            "nothing will settle",
		observing(`const f = (): any => [f()]; f()`):                        "stack overflow",
		observing(`page.text("Sell")`):                                      "ELEMENT_NOT_FOUND",
		observing(`page.click("Buy")`):                                      "POLICY_DENIED",
		observing(`return { a: "x".repeat(17 << 20) }`):                     "was stopped",
		observing(`new Uint8Array(100 << 20)`):                              "64 MiB",
		observing(`"x".repeat(200 << 20)`):                                  "64 MiB",
		observing(`for (const a = []; ; ) a.push(new Uint8Array(1 << 20))`): "64 MiB",
		`export const other = 1`:                                            "must export an object",
		`export default { match: () => false }`:                             "SURFACE_NOT_FOUND",
	} {
		r := newRig(t, surface.KindPage, source)
		if got := r.observed(t); !strings.Contains(got, want) || len(r.app.Received()) > 0 {
			t.Errorf("%s\ngave %.300s, want %s", source, got, want)
		}
	}
}

func TestLoopsAreStopped(t *testing.T) {
	done := make(chan string)
	loops := []string{`for (;;) {}`, `for (;;) await 0`, `for (;;) page.find("Buy")`, `Array.prototype.indexOf.call({ length: 4e15 }, 1)`}
	for _, loop := range loops {
		r := newRig(t, surface.KindPage, observing(loop))
		go func() { done <- loop + ": " + r.observed(t) }()
	}
	for range loops {
		if got := <-done; !strings.Contains(got, "more than 2 s") {
			t.Error(got)
		}
	}
}

func TestFilesAreReadOnlyUnderANamedFolder(t *testing.T) {
	outside := t.TempDir()
	inside := filepath.Join(outside, "notes")
	for _, err := range []error{
		os.Mkdir(inside, 0o700), os.WriteFile(filepath.Join(outside, "private"), []byte("hidden"), 0o600),
		os.WriteFile(filepath.Join(inside, "a"), []byte("\uFEFFone\r\n"), 0o600), os.Symlink("a", filepath.Join(inside, "b")),
		os.Symlink("../private", filepath.Join(inside, "out")), os.Symlink(outside, filepath.Join(inside, "up")),
		syscall.Mkfifo(filepath.Join(inside, "pipe"), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, surface.KindPage, observing(`
		const read = (path: string, folder = "notes") => { try { return page.readFile(folder, path) } catch (e: any) { return e.code } };
		return { got: [...["b", "out", "up/private", "../private", "`+outside+`/private", "pipe"].map((p) => read(p)), read("a", "other"), page.listFiles("notes").join()] }`))
	r.Folders = map[string]string{"notes": inside}
	want := `{"got":["one\n","POLICY_DENIED","POLICY_DENIED","POLICY_DENIED","POLICY_DENIED","INVALID_ARGS","POLICY_DENIED","a,b,out,pipe,up"]}`
	if got := r.observed(t); got != want {
		t.Error(got)
	}
}

func TestActionsGoThroughTheEngine(t *testing.T) {
	lost := func(surface.Step) (surface.Outcome, error) { return surface.Outcome{}, os.ErrClosed }
	for _, c := range []struct {
		kind         surface.Kind
		body, verify string
		dry          bool
		onAct        func(surface.Step) (surface.Outcome, error)
		received     int
		code         surface.Code
		delivery     surface.Delivery
	}{
		{body: `page.fill("Note", v.note); page.click("Buy")`, verify: `page.text("Note") === v.note`, received: 2, delivery: surface.Verified},
		{body: `page.fill("Note", v.note); page.click("Buy")`, dry: true, delivery: surface.NotDelivered},
		{body: `page.click("Buy")`, verify: `false`, received: 1, code: surface.VerifyFailed, delivery: surface.Delivered},
		{body: `page.click("Buy"); page.type("Note", "x")`, received: 1, code: surface.PolicyDenied, delivery: surface.Delivered},
		{body: `page.fill("Note", v.misspelt)`, code: surface.ActionFailed, delivery: surface.NotDelivered},
		{body: `page.fill("Note", v)`, code: surface.ActionFailed, delivery: surface.NotDelivered},
		{body: `["Note"].forEach(async (field) => page.type(field, "x"))`, code: surface.PolicyDenied, delivery: surface.NotDelivered},
		{body: `try { page.type("Note", "x") } catch { page.click("Buy") }`, received: 1, delivery: surface.Delivered},
		{body: `throw new Error(v.note)`, code: surface.ActionFailed, delivery: surface.NotDelivered},
		{body: `for (const _ of [1, 2]) try { page.click("Buy") } catch {}`, onAct: lost, received: 1, code: surface.Internal, delivery: surface.Uncertain},
		{kind: surface.KindWindow, body: `page.text("Buy"); page.click("Buy")`, code: surface.PolicyDenied, delivery: surface.NotDelivered},
		{kind: surface.KindTerminal, body: `page.text()`, code: surface.PolicyDenied, delivery: surface.NotDelivered},
	} {
		if c.kind == "" {
			c.kind = surface.KindPage
		}
		r := newRig(t, c.kind, `export default { actions: { buy: { values: ["note"], run(page, v) {`+c.body+`}, verify: (page, v) => { return `+c.verify+` } } } }`)
		r.app.OnAct, r.on.Request.DryRun = c.onAct, c.dry
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		// The time is up once the action has run and its verify has been asked twice.
		calls := 0
		r.Executable = func() (string, error) {
			if calls++; calls > 3 {
				cancel()
			}
			return testrig.Binary(t), nil
		}
		outcome, err := r.Run(ctx, r.on, "buy", module.ActionShape{Verifies: c.verify != ""}, map[string]string{"note": "s3cret"})
		cancel()
		if err != nil {
			outcome = &module.Outcome{Delivery: surface.AsError(err).Delivery}
		}
		if surface.CodeOf(err) != c.code || outcome.Delivery != c.delivery || len(r.app.Received()) != c.received || err != nil && strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v, %s, with %d received", c.body, err, outcome.Delivery, len(r.app.Received()))
		}
	}
}

func TestAnActionTellsOfEveryStep(t *testing.T) {
	run := func(body string) (*module.Outcome, error) {
		r := newRig(t, surface.KindPage, `export default { actions: { buy: { run(page) { page.click("Buy"); `+body+` } } } }`)
		return r.Run(t.Context(), r.on, "buy", module.ActionShape{}, nil)
	}
	if _, err := run(`page.type("Note", "x")`); err == nil || !strings.Contains(err.Error(), "had done 1 step") {
		t.Errorf("the error hides the click: %v", err)
	}
	if outcome, err := run(`try { page.type("Note", "x") } catch {}`); err != nil || len(outcome.Missed) != 1 {
		t.Errorf("the outcome hides the failure: %+v, %v", outcome, err)
	}
}

func TestAnExtractionThatReturnsNothingIsNotAMissingKind(t *testing.T) {
	r := newRig(t, surface.KindPage, `export default { extract: { rows(page) { page.find("row:") } } }`)
	if _, err := r.Extract(t.Context(), r.on, "rows"); surface.CodeOf(err) != surface.ActionFailed {
		t.Errorf("rows: %v", err)
	}
	if items, err := r.Extract(t.Context(), r.on, "other"); items != nil || err != nil {
		t.Errorf("other: %v, %v", items, err)
	}
}
