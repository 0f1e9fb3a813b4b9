package task_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// sample is a task that is never done, on a window in memory, with every click authorized.
type sample struct {
	*fake.Adapter
	task.Task
	host task.Host
}

func newSample(t *testing.T, nodes ...*surface.Node) *sample {
	s := &sample{Adapter: fake.New(), Task: endless()}
	s.Adapter.Window("Trip", nodes...)
	s.Task.Window = &task.Window{Title: "trip"}
	s.host.Engine = engine.New(engine.Options{Adapters: []surface.Adapter{s.Adapter}, StateDir: t.TempDir()})
	return s
}

func endless() task.Task {
	return task.Task{
		Goal: "Try", Values: map[string]string{"name": "Mira"},
		Verify:    func(context.Context, task.State) (bool, error) { return false, nil },
		Authorize: func(context.Context, task.State, task.Choice) bool { return true },
		Choose:    func(context.Context, task.Offer) (int, error) { return 0, nil },
	}
}

// meanwhile takes the first choice, after something else has happened.
func meanwhile(happen func()) task.Chooser {
	return func(_ context.Context, offer task.Offer) (int, error) {
		if len(offer.Steps) > 0 {
			return task.None, nil
		}
		happen()
		return 0, nil
	}
}

// firstOffer ends the task at its first offer, and keeps that.
func firstOffer(choices *[]string, text *string) task.Chooser {
	return func(_ context.Context, offer task.Offer) (int, error) {
		for _, choice := range offer.Choices {
			*choices = append(*choices, choice.String())
		}
		*text = offer.State.Text
		return 0, errors.New("seen enough")
	}
}

func holding(value string, node *surface.Node) *surface.Node {
	node.Value = value
	return node
}

func taking(node *surface.Node, verbs ...surface.Verb) *surface.Node {
	node.Actions = verbs
	return node
}

func TestWhatIsOffered(t *testing.T) {
	option := func(name string, states ...surface.State) *surface.Node {
		return fake.With(taking(fake.Node("option", name), surface.Click), states...)
	}
	nodes := []*surface.Node{
		taking(fake.Node("textbox", "Passenger"), surface.Fill, surface.Click), fake.Node("textbox", "Passport"), holding("Mira", fake.Node("textbox", "Filled")),
		fake.With(fake.Node("textbox", "Fixed"), surface.StateReadOnly), taking(fake.Node("spinbutton", "Nights"), surface.Fill),
		taking(fake.Node("combobox", "City", option("Paris", surface.StateSelected), option("London"), option("Oslo", surface.StateDisabled)), surface.Select, surface.Click),
		taking(fake.Node("tablist", "", taking(fake.Node("tab", "Forbidden"), surface.Click), fake.With(taking(fake.Node("tab", "Here"), surface.Click), surface.StateSelected)), surface.Select),
		fake.With(fake.Node("checkbox", "Late"), surface.StateChecked), fake.Node("group", "Outbound", fake.Node("button", "Add")),
		fake.With(fake.Node("button", "Off"), surface.StateDisabled), fake.With(fake.Node("button", "Unseen"), surface.StateHidden), fake.With(fake.Node("button", "Under"), surface.StateCovered),
		fake.With(fake.Node("textbox", "Door"), surface.StateSecure), fake.Node("group", "Payment details", holding("4111", fake.Node("textbox", "Number"))),
		fake.Node("combobox", "Expiry month", option("May")), fake.Node("text", "Security code"), fake.Node("textbox", ""),
	}
	for _, name := range []string{"Password", "PIN:", "Card number", "CVV", "api_key", "One-time code", "IBAN", "Username", "Kartennummer", "Mot de passe"} {
		nodes = append(nodes, holding("4111", fake.Node("textbox", name)))
	}
	s := newSample(t, nodes...)
	var got []string
	var text string
	s.Authorize = func(_ context.Context, _ task.State, click task.Choice) bool { return click.Label != "Forbidden" }
	s.Choose = firstOffer(&got, &text)
	_, _ = task.Run(t.Context(), s.host, s.Task)
	want := []string{
		`fill textbox "Passenger" with name`, `fill textbox "Passport" with name`, `select "London" in combobox "City"`,
		`click checkbox "Late" to turn it off`, `click button "Add" in "Outbound"`,
	}
	if diff := cmp.Diff(want, got); diff != "" || strings.Contains(text, "4111") || !strings.Contains(text, "Filled\nMira") {
		t.Errorf("%s\nthe text is %q", diff, text)
	}
}

func TestEndings(t *testing.T) {
	answer := func(at int) func(*sample) {
		return func(s *sample) { s.Choose = func(context.Context, task.Offer) (int, error) { return at, nil } }
	}
	failing := func(err error) func(*sample) {
		return func(s *sample) {
			s.OnAct = func(surface.Step) (surface.Outcome, error) { return surface.Outcome{}, err }
		}
	}
	locked := surface.Refusef("unlocked", "the screen is locked")
	for name, c := range map[string]struct {
		arrange  func(*sample)
		ending   task.Ending
		delivery surface.Delivery
		received int
	}{
		"a click that changes nothing is not made again": {func(*sample) {}, task.Blocked, surface.Delivered, 1},
		"no authorizer":         {func(s *sample) { s.Authorize = nil }, task.Blocked, surface.NotDelivered, 0},
		"no verifier":           {func(s *sample) { s.Verify = nil }, task.Failed, surface.NotDelivered, 0},
		"part of a title":       {func(s *sample) { s.Task.Window.Title = "Tri" }, task.Failed, surface.NotDelivered, 0},
		"another app":           {func(s *sample) { s.Task.Window.App = "other" }, task.Failed, surface.NotDelivered, 0},
		"no choice":             {answer(task.None), task.Declined, surface.NotDelivered, 0},
		"an index past the end": {answer(1), task.Failed, surface.NotDelivered, 0},
		"a negative index":      {answer(-2), task.Failed, surface.NotDelivered, 0},
		"an uncertain click":    {failing(errors.New("lost")), task.Uncertain, surface.Uncertain, 1},
		"a click that failed":   {failing(surface.Errorf(surface.ActionFailed, "half").After(surface.Delivered)), task.Failed, surface.Delivered, 1},
		"the step limit":        {func(s *sample) { s.MaxSteps = 1 }, task.OutOfSteps, surface.Delivered, 1},
		"the time limit": {func(s *sample) {
			s.Timeout = 50 * time.Millisecond
			s.Choose = func(ctx context.Context, _ task.Offer) (int, error) { <-ctx.Done(); return 0, nil }
		}, task.OutOfTime, surface.NotDelivered, 0},
		"locked while choosing": {func(s *sample) {
			var state error
			s.host.Unlocked, s.Choose = func(context.Context) error { return state }, meanwhile(func() { state = locked })
		}, task.Refused, surface.NotDelivered, 0},
		"authorization withdrawn while choosing": {func(s *sample) {
			permitted := true
			s.Authorize, s.Choose = func(context.Context, task.State, task.Choice) bool { return permitted }, meanwhile(func() { permitted = false })
		}, task.Blocked, surface.NotDelivered, 0},
		"checked by someone else while choosing": {func(s *sample) {
			s.Choose = meanwhile(func() { s.Adapter.Window("Trip", fake.With(fake.Node("checkbox", "Late"), surface.StateChecked)) })
		}, task.Declined, surface.NotDelivered, 0},
		"a confined caller at a prompt": {func(s *sample) {
			s.host.Base.Confined = true
			s.Edit("fake:Trip", func(o *surface.Observation) { o.Screen, o.Surface.Status = &surface.Screen{}, surface.StatusWaiting })
		}, task.Refused, surface.NotDelivered, 0},
	} {
		// They spend their time waiting, so all run at once.
		s, finished := newSample(t, fake.Node("checkbox", "Late")), make(chan struct{})
		c.arrange(s)
		go func() {
			defer close(finished)
			result, err := task.Run(context.Background(), s.host, s.Task)
			if err == nil || result.Ending != c.ending || surface.AsError(err).Delivery != c.delivery || len(s.Received()) != c.received {
				t.Errorf("%s: %+v, %#v, and %d received", name, result, err, len(s.Received()))
			}
		}()
		defer func() { <-finished }()
	}
}

func TestTwoWindowsOfOneTitleAreBothOffered(t *testing.T) {
	s := newSample(t)
	s.Adapter.Window("TRIP")
	_, err := task.Run(t.Context(), s.host, s.Task)
	if candidates, _ := surface.AsError(err).Details["candidates"].([]surface.Candidate); surface.CodeOf(err) != surface.AmbiguousTarget || len(candidates) != 2 {
		t.Errorf("%v, with %+v", err, candidates)
	}
}

func TestAChooserCannotRewriteItsChoice(t *testing.T) {
	s := newSample(t, fake.Node("textbox", "Name"), fake.Node("textbox", "Password"))
	s.Verify = func(_ context.Context, state task.State) (bool, error) {
		return state.View.Tree.Children[0].Value == "Mira", nil
	}
	s.Choose = func(_ context.Context, offer task.Offer) (int, error) {
		offer.Choices[0].Node, offer.Choices[0].Option, offer.Choices[0].ValueName = offer.State.View.Tree.Children[1], "other", "other"
		return 0, nil
	}
	_, err := task.Run(t.Context(), s.host, s.Task)
	if got := s.Received(); err != nil || len(got) != 1 || got[0].Target.Name != "Name" || got[0].Action.Text != "Mira" {
		t.Errorf("%v, and the window received %+v", err, got)
	}
}

func TestALongListLeavesRoomForTheButton(t *testing.T) {
	list := fake.Node("combobox", "Seat")
	for i := range 1200 {
		list.Children = append(list.Children, fake.Node("option", strings.Repeat("a", i+1)))
	}
	s := newSample(t, list, fake.Node("button", "Next"))
	var got []string
	s.Choose = firstOffer(&got, new(string))
	if result, _ := task.Run(t.Context(), s.host, s.Task); len(got) != 1000 || !slices.Contains(got, `click button "Next"`) || len(result.Warnings) != 1 {
		t.Errorf("%d choices, and %+v", len(got), result)
	}
}

func TestOrigins(t *testing.T) {
	for url, within := range map[string]bool{
		"https://example.com": true, "HTTPS://Example.COM:443/a?b#c": true, "https://user:pw@example.com/100%": true, "file:///tmp/a%20b.html#top": true,
		"http://example.com": false, "https://example.com:8443": false, "https://example.com.test": false, "https://www.example.com": false,
		"https://example.com@other.test": false, "https://other.test/https://example.com": false, `https://other.test\@example.com`: false,
		"about:blank": false, "data:text/html,x": false, "example.com": false, "file:///tmp/other.html": false,
	} {
		if err := (task.Page{URL: url, Origins: []string{"https://example.com/", "file:///tmp/a b.html"}}).Validate(); (err == nil) != within {
			t.Errorf("%s: %v", url, err)
		}
	}
}
