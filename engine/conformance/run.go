package conformance

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// longWait matters only when a check is about to fail.
const longWait = 20 * time.Second

// run is one check in progress, in a session of its own.
type run struct {
	*testing.T
	Subject
	session  string
	surface  string
	expected *Received
}

type args map[string]any

func (a args) with(key string, value any) args {
	more := maps.Clone(a)
	more[key] = value
	return more
}

type envelope struct {
	OK    bool
	Data  json.RawMessage
	Error *surface.Error
}

func newSession() string { return "check-" + strings.ToLower(rand.Text()[:8]) }

// try may be called from any goroutine. A nil argument is left out.
func (r *run) try(operation string, given args) (envelope, error) {
	all := args{"session": r.session, "timeout": longWait.String()}
	maps.Copy(all, given)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	encoded, err := json.Marshal(all)
	if err != nil {
		return envelope{}, err
	}
	text, err := r.Call(r.Context(), operation, encoded)
	if len(text) == 0 && err != nil {
		return envelope{}, err
	}
	return readEnvelope(operation, text)
}

func (r *run) call(operation string, given args) envelope {
	r.Helper()
	reply, err := r.try(operation, given)
	if err != nil {
		r.Fatalf("%s %v: %v", operation, given, err)
	}
	return reply
}

// ok runs what must succeed, and decodes its data unless that is nil.
func (r *run) ok(operation string, given args, data any) {
	r.Helper()
	reply := r.call(operation, given)
	if !reply.OK {
		r.Fatalf("%s %v failed: %v", operation, given, reply.Error)
	}
	if data != nil {
		r.decode(reply.Data, data)
	}
}

func (r *run) decode(value, into any) {
	r.Helper()
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		r.Fatal(err)
	}
}

// refused gives little time to what would wait for its target, and more if a slow machine needs it.
func (r *run) refused(code surface.Code, operation string, given args) surface.Error {
	r.Helper()
	var failure *surface.Error
	for _, timeout := range []string{"100ms", "1s", "10s"} {
		failure = r.call(operation, given.with("timeout", timeout)).Error
		if failure == nil || failure.Delivery != surface.NotDelivered || failure.Code != surface.Timeout && failure.Code != surface.AppUnresponsive {
			break
		}
	}
	if failure == nil || failure.Code != code || failure.Delivery != surface.NotDelivered {
		r.Fatalf("%s %v gave %#v; want %s and nothing delivered", operation, given, failure, code)
	}
	return *failure
}

// fails is refused, for a failure that names its check.
func (r *run) fails(code surface.Code, check, operation string, given args) {
	r.Helper()
	if failure := r.refused(code, operation, given); failure.Details["check"] != check {
		r.Fatalf("%s %v failed the check %v; want %s: %v", operation, given, failure.Details["check"], check, failure)
	}
}

func poll(condition func() bool) bool {
	return wait.Within(context.Background(), longWait, 10*time.Millisecond, condition)
}

func (r *run) nothingElseArrived() {
	r.Helper()
	var got Received
	poll(func() bool {
		got = r.App.Received()
		return len(got.Clicks) >= len(r.expected.Clicks) && got.Text == r.expected.Text
	})
	if !slices.Equal(got.Clicks, r.expected.Clicks) || got.Text != r.expected.Text {
		r.Fatalf("the app received %q; want %q", got, *r.expected)
	}
}

func (r *run) wasClicked(ids ...string) {
	r.Helper()
	r.expected.Clicks = slices.Concat(r.expected.Clicks, ids)
	r.nothingElseArrived()
}

// clicks requires that a click reaches the button with this ID, once.
func (r *run) clicks(id string, given args) {
	r.Helper()
	r.ok("click", given, nil)
	r.wasClicked(id)
}

type snapshot struct {
	ID   string `json:"snapshot_id"`
	Tree *surface.Node
	// refs holds the full ref of each control that shows, by its ID.
	refs map[string]string
}

// bare returns a ref without its snapshot, such as @e3.
func (s snapshot) bare(id string) string { return strings.Replace(s.refs[id], s.ID+":", "", 1) }

// show changes the app, and takes the session's latest snapshot of it.
func (r *run) show(controls ...Control) snapshot {
	r.Helper()
	r.surface = r.App.Show(r.T, controls)
	return r.snapshot(r.session, controls)
}

// snapshot waits until the tree holds the controls, in their order.
func (r *run) snapshot(session string, controls []Control) (taken snapshot) {
	r.Helper()
	shown := slices.DeleteFunc(slices.Clone(controls), func(c Control) bool { return c.Hidden })
	if !poll(func() bool {
		taken = snapshot{refs: map[string]string{}}
		r.ok("snapshot", args{"surface": r.surface, "session": session}, &taken)
		for node := range taken.Tree.All() {
			if at := len(taken.refs); at < len(shown) && r.isControl(node, shown[at]) {
				taken.refs[shown[at].ID] = node.Ref
			}
		}
		return len(taken.refs) == len(shown)
	}) {
		tree, _ := json.Marshal(taken.Tree)
		r.Fatalf("the tree never held %+v:\n%s", shown, tree)
	}
	return taken
}

// isControl does not ask for a field's name, because a terminal is its own field.
func (r *run) isControl(node *surface.Node, control Control) bool {
	matches := control.Field && node.Role == r.FieldRole || !control.Field && node.Role == r.ButtonRole && node.Name == control.Name
	return matches && node.Ref != "" && !node.Is(surface.StateHidden)
}

// named returns the arguments for a button by its name.
func (r *run) named(name string) args {
	return args{"target": string(r.ButtonRole) + ":" + name, "surface": r.surface}
}

func target(ref string) args { return args{"target": ref} }

// buttons are in one group, and have their names as IDs. A menu in a terminal needs two.
func buttons(group string, names ...string) []Control {
	var controls []Control
	for _, name := range names {
		controls = append(controls, Control{ID: name, Name: name, Group: group})
	}
	return controls
}
