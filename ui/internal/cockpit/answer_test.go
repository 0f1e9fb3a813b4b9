package cockpit

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/uitest"
)

// asking is a pane that waits on a menu. The reason stands above the question.
func asking(place, reason, question string, choices ...string) surface.Observation {
	o := uitest.Pane(place, append([]string{reason, question}, choices...)...)
	o.Surface.Status, o.Surface.Question = surface.StatusWaiting, question
	for i, name := range choices {
		o.Tree.Children = append(o.Tree.Children, &surface.Node{
			Role: surface.RoleOption, Name: name, Actions: []surface.Verb{surface.Click}, Meaning: reason + question,
			Spans: []surface.Span{{Row: 2 + i, Width: len(name)}},
		})
	}
	return o
}

func replace(apps *fake.Adapter, with surface.Observation) {
	apps.Edit(with.Surface.ID, func(o *surface.Observation) { *o = with })
}

func TestTheBellRingsOnceForEachNewQuestionAndTheCursorStays(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(asking("work:0", "old", "Old news?", "Yes", "No"), uitest.Pane("work:1", "one"), uitest.Pane("work:2", "two"))
	r := startCockpit(t, apps, 40, Options{})
	r.Shows("Old news?")
	r.Press("j")
	replace(apps, asking("work:2", "why", "Deploy?", "Yes", "No"))
	r.Shows("Deploy?", "▌○ bash work:1")
	r.Until("a ring", func() bool { return r.Rings > 0 })
	apps.Put(uitest.Pane("work:3", "three"))
	r.Shows("work:3")
	if r.Rings != 1 {
		t.Fatalf("it rang %d times for one new question", r.Rings)
	}
	r.Press("p")
	replace(apps, asking("work:2", "why", "Really?", "Yes", "No"))
	r.Until("a ring while paused", func() bool { return r.Rings == 2 })
}

func TestTheSameQuestionAboutSomethingElseRingsAgain(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(asking("work:0", "rm a", "Proceed?", "Yes", "No"))
	r := startCockpit(t, apps, 40, Options{})
	r.Press("a")
	r.Shows("1-2 answer")
	r.Press("y")
	r.Receives(apps, 1)
	replace(apps, asking("work:0", "rm b", "Proceed?", "Yes", "No"))
	r.Until("a ring", func() bool { return r.Rings == 1 })
}

func TestNeitherNavigationNorTypingAheadAnswers(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(asking("work:0", "why", "Deploy?", "Yes", "No", "Later"))
	r := startCockpit(t, apps, 40, Options{})
	r.Press("a", "1", "y", "enter")
	r.Shows("1-3 answer")
	// No choice is the default, so Enter takes none.
	r.Press("enter", "0", "4", "j", "k", "h", "l", "g", "G", "tab", "escape")
	r.Press(strings.Fields("j k l l h g G 1 2 3 4 tab ctrl+d ctrl+u escape 1 a")...)
	r.Shows("1-3 answer")
	r.Press("3")
	if got := r.Receives(apps, 1); len(got) != 1 || got[0].Target.Name != "Later" {
		t.Fatalf("the pane got %d answers, first %q", len(got), got[0].Target.Name)
	}
}

func TestAKeyThatComesTooSoonIsSaidToBeIgnored(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(asking("work:0", "why", "Deploy?", "Yes", "No", "Later"))
	r := startCockpit(t, apps, 40, Options{})
	r.Press("a")
	r.Shows("3 Later")
	r.Press("1")
	r.Shows("that key was ignored", "1-3 answer")
	r.Press("2")
	r.Lacks("that key was ignored")
	if got := r.Receives(apps, 1); len(got) != 1 || got[0].Target.Name != "No" {
		t.Fatalf("the pane got %d answers, first %q", len(got), got[0].Target.Name)
	}
}

func TestAnAnswerToAChangedPromptIsRefused(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(asking("work:0", "rm notes", "Proceed?", "Yes", "No"))
	r := startCockpit(t, apps, 40, Options{})
	r.Press("a")
	r.Shows("1-2 answer")
	replace(apps, asking("work:0", "rm everything", "Proceed?", "Yes", "No"))
	r.Shows("This prompt has changed", "rm notes")
	r.Press("1")
	r.Shows("has changed, so nothing", "rm everything")
	if got := apps.Received(); len(got) > 0 {
		t.Fatalf("the pane got %v", got)
	}
}

func TestTheNewModesFitAnyWindow(t *testing.T) {
	t.Parallel()
	o := asking("work:0", "日本語 https://example.com/a", strings.Repeat("Deploy? ", 20), strings.Fields("a b c d e f g h i j k l")...)
	o.Surface.Visible = true
	r := startCockpit(t, uitest.Panes(o), 40, Options{})
	for _, mode := range []struct{ keys, shows string }{{"a", "1-12 answer"}, {"F", "https://example.com/a"}, {"r", "Run in"}} {
		r.Resize(40, 24)
		r.Press(mode.keys)
		r.Shows(mode.shows)
		r.Press("down", "down")
		for _, width := range []int{1, 3, 7, 40, 80, 160} {
			for height := 1; height < 14; height++ {
				r.Resize(width, height)
				if rows := strings.Count(r.Screen(), "\n") + 1; rows > height {
					t.Fatalf("%s drew %d rows in %d", mode.keys, rows, height)
				}
			}
		}
		r.Press("escape")
	}
}

func TestTheCursorStartsOnTheTopRowWhicheverChannelAnswersFirst(t *testing.T) {
	r := startCockpit(t, fake.New(), 80, Options{})
	window := surface.Surface{ID: "fake:window", Kind: surface.KindWindow}
	terminal := surface.Surface{ID: "fake:pane", Kind: surface.KindTerminal}
	for i, listed := range [][]surface.Surface{{window}, {window, terminal}} {
		r.cockpit.surfaces.Report(&panel.Listing{Listing: engine.Listing{Surfaces: listed}, Pending: 1 - i})
		r.Resize(80, 24)
	}
	if on := r.cockpit.viewer.Surface.ID; on != terminal.ID {
		t.Errorf("the cursor is on %s", on)
	}
}

func TestTheCursorStartsOnAWaitingAgentThatIsListedAfterItsPane(t *testing.T) {
	apps := uitest.Panes(uitest.Pane("work:1", "$"))
	r := startCockpit(t, apps, 40, Options{})
	r.Shows("▌○ bash work:1")
	apps.Put(surface.Observation{
		Surface: surface.Surface{ID: "fake:thread", Kind: surface.KindAgent, Title: "Tidy", Pane: "fake:work:1", Status: surface.StatusWaiting},
		Tree:    fake.Node(surface.RoleGroup, "Tidy"),
	})
	r.Shows("▌● bash work:1", "Tidy")
}

func TestAListOfBoxesIsTickedAndThenSubmitted(t *testing.T) {
	t.Parallel()
	list := asking("work:0", "steps", "Which?", "lint", "test")
	for _, node := range list.Tree.Children {
		if node.Role == surface.RoleOption {
			node.Actions = append(node.Actions, surface.Check, surface.Uncheck)
		}
	}
	apps := uitest.Panes(list)
	r := startCockpit(t, apps, 40, Options{})
	r.Press("a")
	r.Shows("1-2 tick", "[ ] test")
	r.Press("2")
	r.Shows("[x] test")
	r.Press("s")
	got := r.Receives(apps, 2)
	if got[0].Action.Verb != surface.Check || got[0].Target.Name != "test" || got[1].Action.Verb != surface.Press {
		t.Errorf("the pane got %v and %v", got[0].Action, got[1].Action)
	}
}
