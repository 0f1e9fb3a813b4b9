package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestFindAcrossSurfacesAndActOnTheCandidate(t *testing.T) {
	apps := deploys()
	apps.Put(pane("work:1", "nothing to see"))
	r := startCockpit(t, apps, 160, Options{})
	r.shows("nothing to see")
	r.press(" delete")
	r.shows("▌button Delete Staging 1.00", "button Delete Production 1.00", "why 1.00 whole name (ax)", "2 Deploys")
	r.press("down", "enter")
	r.shows("▌Click ax · background")
	r.press("enter")
	step := r.receives(apps, 1)[0]
	if production := step.Observation.Tree.Children[0].Children[1]; step.Action.Verb != surface.Click || step.Target != production.Children[0] {
		t.Fatalf("the app received %+v", step)
	}
	r.shows("✓ delivered action-tui click 'group:Production > button:Delete' -s fake:Deploys")
}

func TestCancellingASearchGoesBack(t *testing.T) {
	apps := deploys()
	apps.Put(pane("work:1", "nothing to see"))
	r := startCockpit(t, apps, 160, Options{Surface: "work:1"})
	r.press(" ship")
	r.shows("2 Deploys")
	r.press("escape")
	r.shows("2 work:1 bash", "nothing to see")
}

func TestAFormIsFilledInOrderByKeysTypedAhead(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, apps, 160, Options{})
	r.press("enter", "iv1.5", "backspace", "4", "enter", "jihunter2")
	r.shows("•••••••")
	r.press("enter", "ji", "asia", "enter", "j", "enter", "enter", "q")
	r.until("the cockpit quit", func() bool { return r.done })
	var got []string
	for _, step := range apps.Received() {
		got = append(got, string(step.Action.Verb)+" "+step.Target.Name+" "+step.Action.Text)
	}
	if want := "fill Release v1.4,fill Token hunter2,select Region Asia,click Ship "; strings.Join(got, ",") != want {
		t.Fatalf("the app received %q, want %q", got, want)
	}
	r.resize(160, 48)
	r.shows("action-tui fill textbox:Token --stdin -s fake:Deploys")
	r.lacks("hunter2")
}

func TestAFailureDropsWhatWasQueuedBehindIt(t *testing.T) {
	apps := deploys()
	apps.OnAct = func(surface.Step) (surface.Outcome, error) {
		return surface.Outcome{}, surface.Errorf(surface.ActionFailed, "the field refused")
	}
	r := startCockpit(t, apps, 160, Options{Surface: "Deploys"})
	r.press("iv2", "enter", "G", "enter", "enter")
	r.shows("the field refused; nothing was filled", "the action before it failed")
	if received := apps.Received(); len(received) != 1 {
		t.Fatalf("the app received %+v", received)
	}
}

func TestRefusedTextIsThereAgainAtTheNextEdit(t *testing.T) {
	apps := fake.New()
	show := func(record string) {
		apps.Window("People", fake.Node(surface.RoleTextbox, "Note"), fake.Node(surface.RoleHeading, record))
	}
	show("Alice")
	r := startCockpit(t, apps, 160, Options{Surface: "People"})
	r.shows("Alice")
	r.press("ilong note")
	r.shows("long note")
	show("Bob")
	r.press("enter")
	r.shows(`it now shows "Bob"`, "heading Bob")
	r.press("i", "enter")
	r.until("the text", func() bool { return len(apps.Received()) == 1 && apps.Received()[0].Action.Text == "long note" })
}

func TestATargetIsResolvedAgainWhenTheActionIsSent(t *testing.T) {
	apps := fake.New()
	apps.Window("People", group("Alice", button("Delete")))
	r := startCockpit(t, apps, 40, Options{Surface: "People"})
	r.press("enter")
	apps.Window("People", group("Bob", button("Delete")))
	r.press("enter")
	r.shows(`is gone, or its row or group has changed; there is now button "Delete" in "Bob"; nothing was clicked`)
	if received := apps.Received(); len(received) > 0 {
		t.Fatalf("the app received %+v", received)
	}
}

func TestGoingThereAsksFirst(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, apps, 160, Options{Surface: "Deploys"})
	r.press("t", "enter")
	r.shows("Your keyboard focus moves to Deploys.")
	r.press("n", "ty")
	r.shows("delivered action-tui focus -s fake:Deploys --allow focus", "1 action")
	if received := apps.Received(); len(received) != 1 || received[0].Action.Verb != surface.Focus {
		t.Fatalf("the app received %+v", received)
	}
}

// pointerOnly needs the pointer for a click, and for a fill once it knows the text.
type pointerOnly struct{ *fake.Adapter }

func (p pointerOnly) Routes(step surface.Step) []surface.Route {
	if step.Action.Verb == surface.Click || step.Action.Text != "" {
		return []surface.Route{{Channel: surface.ChannelHID, Risk: surface.RiskPointer}}
	}
	return p.Adapter.Routes(step)
}

func TestAPointerRiskAsksFirstEvenWhenItShowsLate(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, pointerOnly{apps}, 160, Options{Surface: "Deploys"})
	r.press("iv2", "enter")
	r.shows("Take the pointer?", "To fill textbox Release")
	r.press("n", "G", "enter")
	r.shows("Click hid · pointer")
	r.press("enter", "enter")
	r.shows("To click button Ship")
	if received := apps.Received(); len(received) > 0 {
		t.Fatalf("the app received %+v", received)
	}
	r.press("y")
	if step := r.receives(apps, 1)[0]; step.Target.Name != "Ship" {
		t.Fatalf("the app received %+v", step)
	}
}

// hoverable has a pointer for gestures.
type hoverable struct{ *fake.Adapter }

func (h hoverable) Routes(step surface.Step) []surface.Route {
	if step.Action.IsGesture() {
		return []surface.Route{{Channel: surface.ChannelHID, Risk: surface.RiskPointer}}
	}
	return h.Adapter.Routes(step)
}

func TestTheMenuOffersGesturesAndAsksFirst(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, hoverable{apps}, 160, Options{Surface: "Deploys"})
	r.press("G", "enter")
	r.shows("Double-click hid · pointer", "Right-click hid · pointer", "Hover hid · pointer")
	r.press("down", "down", "enter")
	r.shows("To right-click button Ship")
	r.press("y")
	if step := r.receives(apps, 1)[0]; step.Target.Name != "Ship" || step.Action.Button != surface.RightButton {
		t.Fatalf("the app received %+v", step)
	}
}

func TestCopyASelectorAndACommand(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{Surface: "Deploys"})
	r.press("ky")
	r.copies("group:Production > button:Delete")
	r.press("Y")
	r.copies("action-tui click 'group:Production > button:Delete' -s fake:Deploys")
	r.press("G", "enter", "enter", "4y")
	r.copies("action-tui click button:Ship -s fake:Deploys")
}

func TestReadOnlyRemovesActing(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, apps, 80, Options{Surface: "Deploys", ReadOnly: true})
	r.press("i", "q", "enter")
	r.shows("Read-only")
	r.press("tyG", "enter")
	r.shows("Copy selector")
	r.lacks("Click", "Go there")
	r.press("escape", ":")
	r.lacks("Go there", "edit a field")
	r.press("escape", "q")
	r.until("the cockpit quit", func() bool { return r.done })
	if received := apps.Received(); len(received) > 0 {
		t.Fatalf("the app received %+v", received)
	}
}

func TestTextMeantForAFieldThatDidNotOpenRunsAsNoKeys(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, apps, 80, Options{Surface: "Deploys"})
	r.shows("Delete")
	r.press("r", "ivy q", "backspace", "enter", "?")
	r.shows("Find on every surface")
	if received := apps.Received(); len(received) > 0 || r.done {
		t.Fatalf("the app received %+v, or the cockpit quit", received)
	}
}

func typed(steps []surface.Step) string {
	var text strings.Builder
	for _, step := range steps {
		text.WriteString(step.Action.Text)
		if step.Action.Enter {
			text.WriteString("<enter>")
		}
		for _, key := range step.Action.Keys {
			text.WriteString("<" + key.String() + ">")
		}
	}
	return text.String()
}

func TestTypingKeepsItsOrderMergesRunsAndStaysOutOfTheLog(t *testing.T) {
	apps := panes(pane("work:1", "$"))
	r := startCockpit(t, apps, 160, Options{})
	r.press("i", "hunter2 q", "enter", "up", "escape", "ctrl+c")
	r.update(tea.PasteMsg{Content: "one\rtwo"})
	r.press("é", "ctrl+]", "4q")
	r.until("the cockpit quit", func() bool { return r.done })
	steps := apps.Received()
	if got, want := typed(steps), "hunter2 q<enter><up><escape><ctrl+c>one\ntwoé"; got != want || len(steps) > 5 {
		t.Fatalf("the pane received %q in %d steps, want %q", got, len(steps), want)
	}
	r.shows("action-tui type --stdin -s fake:work:1", "1 action")
	r.lacks("unter2", "ctrl+c")
}

func TestTypingAheadFromASearchReachesThePaneThatWasFound(t *testing.T) {
	apps := panes(pane("work:1", "$"), pane("work:2", "Deploy?"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.press(" deploy", "enter", "iquit", "ctrl+]", "q")
	r.until("the cockpit quit", func() bool { return r.done })
	if steps := apps.Received(); typed(steps) != "quit" || steps[0].Observation.Surface.Place != "work:2" {
		t.Fatalf("the panes received %+v", steps)
	}
}

func TestARestartedPaneGetsNothingAndTheKeysStayCaught(t *testing.T) {
	apps := panes(pane("work:1", "$"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.press("i")
	restarted := pane("work:1", "another program")
	restarted.Surface.Instance = "2"
	apps.Put(restarted)
	r.shows("another program")
	r.press("rm x")
	r.shows("STOPPED", "has been replaced")
	r.press("enter", "q", "ctrl+]")
	r.shows("i type")
	if received := apps.Received(); len(received) > 0 || r.done {
		t.Fatalf("the pane received %+v, and quit is %t", received, r.done)
	}
}

func TestRunReachesAnEditorThatHasATerminal(t *testing.T) {
	root := fake.Node(surface.RoleWindow, "shop", button("Save"))
	root.Actions = []surface.Verb{surface.Run}
	apps := panes(surface.Observation{Surface: surface.Surface{ID: "fake:shop", Kind: surface.KindEditor, Title: "shop"}, Tree: root})
	r := startCockpit(t, apps, 120, Options{})
	r.shows("r run")
	r.press("r", "make", "enter")
	if got := r.receives(apps, 1)[0].Action; got.Verb != surface.Run || got.Text != "make" {
		t.Fatalf("the editor received %+v", got)
	}
}
