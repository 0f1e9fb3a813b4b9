package ops_test

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// script is a window with one field, and a table with an operation that acts without the engine.
type script struct {
	*testing.T
	app   *fake.Adapter
	call  ops.Call
	table []ops.Op
	ended []surface.Event
}

type openArgs struct {
	URL    string `json:"url" arg:""`
	Engine string `json:"engine,omitempty" enum:"chrome,firefox" default:"chrome"`
}

func wire(call *ops.Call, options engine.Options) {
	call.Engine, call.Log = engine.New(options), trace.Log{Store: session.NewStore(options.StateDir), Ended: options.Ended}
}

func newScript(t *testing.T) *script {
	s := &script{T: t, app: fake.New()}
	s.call.Surface = s.app.Window("App", fake.Node(surface.RoleTextbox, "Tag"))
	wire(&s.call, engine.Options{
		Adapters: []surface.Adapter{s.app}, StateDir: t.TempDir(), Ended: func(event surface.Event) { s.ended = append(s.ended, event) },
	})
	s.table = ops.OperationsWith(ops.Define(ops.Spec{Name: "page open", Effect: ops.Acts},
		func(_ context.Context, _ ops.Call, args *openArgs) (string, error) { return args.Engine, nil }, func(io.Writer, string) {}))
	return s
}

func (s *script) invoke(name, arguments string) ops.Envelope {
	return ops.Invoke(s.Context(), s.table, s.call, name, json.RawMessage(arguments))
}

// batch gives the input as the command line would.
func (s *script) batch(input string) ops.Envelope {
	op, call := s.table[len(s.table)-1], s.call
	call.Stdin = strings.NewReader(input)
	return op.Run(s.Context(), call, op.NewArgs())
}

func (s *script) typed() (text string) {
	for _, step := range s.app.Received() {
		text += step.Action.Text
	}
	return text
}

func typing(text string) string {
	return `{"command":"type","args":{"target":"Tag","text":"` + text + `"}}`
}

func TestAFaultAnywhereInABatchStopsAllOfIt(t *testing.T) {
	s := newScript(t)
	for item, want := range map[string]string{
		`{"command":"clik"}`:                                         `item 2: there is no command "clik"`,
		`{"command":"click","arg":{}}`:                               `no field "arg"`,
		`{"args":{}}`:                                                `needs the field "command"`,
		`"click"`:                                                    "one JSON object",
		`{“command”:"read"}`:                                         "found '“'",
		`{"command":"click","args":["Save"]}`:                        "one JSON object",
		`{"command":"click","args":{"targte":"Save"}}`:               `no field "targte"`,
		`{"command":"click","args":{"target":"a","Target":"b"}}`:     "given twice",
		`{"command":"click","args":{"target":"\"open"}}`:             "quote is not closed",
		`{"command":"click"}`:                                        "needs a target",
		`{"command":"check","args":{"target":null}}`:                 `needs the field "target"`,
		`{"command":"read","args":{"target":"a[0]"}}`:                "count from",
		`{"command":"type","args":{"text":1234}}`:                    `"text" must be a string`,
		`{"command":"type","args":{"stdin":true}}`:                   `no field "stdin"`,
		`{"command":"type","args":{"text":"x","surface":""}}`:        "is empty",
		`{"command":"fill","args":{"target":"Tag"}}`:                 "text is missing",
		`{"command":"press","args":{"keys":["Entre"]}}`:              "Entre",
		`{"command":"run","args":{"command":" "}}`:                   "needs a command",
		`{"command":"wait","args":{"state":"gone"}}`:                 "exactly one",
		`{"command":"read","args":{"timeout":500}}`:                  "with its unit",
		`{"command":"read","args":{"allow":["all"]}}`:                "not a risk",
		`{"command":"read","session":"../up"}`:                       "cannot be a session id",
		`{"command":"read","session":"a","args":{"session":"b"}}`:    "another",
		`{"command":"page open","args":{"url":"u","engine":"lynx"}}`: "one of chrome,firefox",
		`{"command":"batch"}`:                                        "cannot hold a batch",
		"\n\n,":                                                      "standard input:3:1:",
		strings.Repeat("[", 20_000):                                  "64 deep",
		strings.Repeat(typing("x")+",", 9_999) + typing("x"):         "10,000",
		typing(strings.Repeat("x", 16<<20)):                          "16 MiB",
	} {
		reply := s.batch("[" + typing("first") + "," + item + "]")
		if reply.OK || reply.Data != nil || reply.Error.Code != surface.InvalidArgs || !strings.Contains(reply.Error.Message, want) || s.typed() != "" {
			t.Fatalf("%.80s gave %.300v, want %q", item, reply.Error, want)
		}
	}
}

func TestABatchIsReadHoweverItWasSaved(t *testing.T) {
	clean := "[\n" + typing(`é😀\r\n`) + "\n]\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	commented := "// Types once.\n" + strings.Replace(clean, "}\n", ", /* No more. */},\n", 1)
	for _, input := range []string{commented, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), little, big, strings.ReplaceAll(clean, `"t`, `"T`)} {
		s := newScript(t)
		if reply := s.batch(input); !reply.OK || s.typed() != "é😀\r\n" {
			t.Errorf("%q typed %q: %v", input, s.typed(), reply.Error)
		}
	}
}

func TestAFailedBatchSaysHowFarItGot(t *testing.T) {
	const failing = `{"command":"read","args":{"target":"Missing"}}`
	for _, c := range []struct {
		arguments, typed string
		results          int
		delivery         surface.Delivery
	}{
		{`{"items":[` + failing + `,` + typing("a") + `]}`, "", 1, surface.NotDelivered},
		{`{"items":[` + typing("a") + `,` + failing + `,` + typing("b") + `]}`, "a", 2, surface.Delivered},
		{`{"keep_going":true,"items":[` + failing + `,` + typing("a") + `]}`, "a", 2, surface.Delivered},
		{`{"dry_run":true,"items":[{"command":"fill","args":{"target":"Tag","text":"a","dry_run":false}},` + failing + `]}`, "", 2, surface.NotDelivered},
		{`{"timeout":"50ms","keep_going":true,"items":[{"command":"wait","args":{"text":"never"}},` + typing("late") + `]}`, "", 1, surface.NotDelivered},
	} {
		s := newScript(t)
		reply := s.invoke("batch", c.arguments)
		var data struct{ Results []json.RawMessage }
		encoded, _ := json.Marshal(reply.Data)
		if json.Unmarshal(encoded, &data) != nil || reply.OK || len(data.Results) != c.results || reply.Error.Delivery != c.delivery || s.typed() != c.typed {
			t.Errorf("%s typed %q and gave %s, %+v", c.arguments, s.typed(), encoded, reply.Error)
		}
	}
}

func TestAConfinedCallerGrantsItselfNothing(t *testing.T) {
	s := newScript(t)
	s.call.Confined, s.call.Allow = true, []string{"pointer"}
	file := filepath.Join(t.TempDir(), "trace")
	for _, attempt := range [][2]string{
		{"focus", `{"allow":["Focus"]}`}, {"focus", `{}`}, {"read", `{"trace":"` + file + `"}`}, {"read", `{"trace_text":true}`},
		{"session_end", `{}`}, {"trace export", `{"output":"` + file + `"}`},
	} {
		batch := `{"items":[{"command":"` + attempt[0] + `","args":` + attempt[1] + `}]}`
		for _, reply := range []ops.Envelope{s.invoke(attempt[0], attempt[1]), s.invoke("batch", batch)} {
			if reply.OK || reply.Error.Code != surface.PolicyDenied || len(s.app.Received()) > 0 {
				t.Errorf("%s gave %+v", attempt, reply)
			}
		}
	}
	s.call.Allow = []string{"focus"}
	if reply := s.invoke("batch", `{"items":[{"command":"focus"},{"command":"focus","args":{"allow":["focus"]}}]}`); !reply.OK {
		t.Fatal(reply.Error)
	}
}

func TestEveryOperationLeavesOneEvent(t *testing.T) {
	s := newScript(t)
	s.batch(`[{"command":"session start"},{"command":"snapshot","args":{"surface":"App"}},` + typing("a") + `,
		{"command":"page_open","args":{"url":"https://me:pw@example.test/a?b=c"}},{"command":"focus"}]`)
	trace, err := s.call.Log.Store.Trace("")
	describe := func(events []surface.Event) (text string) {
		for _, event := range events {
			text += strings.Join(strings.Fields(event.Command+" "+event.URL+" "+string(event.Delivery)+" "+string(event.Code)), " ") + "; "
		}
		return text
	}
	const actions = "type verified; page open https://example.test/a delivered; focus not_delivered POLICY_DENIED; "
	if got := describe(trace.Events); err != nil || got != "snapshot; "+actions {
		t.Errorf("traced %s (%v)", got, err)
	}
	if first := trace.Events[0]; first.Surface != "fake:App" {
		t.Errorf("%+v does not give the surface's id", first)
	}
	if got := describe(s.ended); got != actions {
		t.Errorf("the hook was told of %s", got)
	}
	if reply := s.invoke("page open", `{"url":"u"}`); reply.Data != "chrome" {
		t.Errorf("the default was not applied: %+v", reply)
	}
	s.call.Trace, s.call.TraceStrict = t.TempDir(), true
	if reply := s.invoke("page open", `{"url":"u"}`); reply.OK || reply.Error.Delivery != surface.NotDelivered {
		t.Errorf("a strict trace did not stop it: %+v", reply)
	}
}
