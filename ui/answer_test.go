package ui

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// asking is a pane that waits on a menu. The reason stands above the question.
func asking(place, reason, question string, choices ...string) surface.Observation {
	o := pane(place, append([]string{reason, question}, choices...)...)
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
	apps := panes(asking("work:0", "old", "Old news?", "Yes", "No"), pane("work:1", "one"), pane("work:2", "two"))
	r := startCockpit(t, apps, 40, Options{})
	r.shows("Old news?")
	r.press("j")
	replace(apps, asking("work:2", "why", "Deploy?", "Yes", "No"))
	r.shows("Deploy?", "▌○ work:1")
	r.until("a ring", func() bool { return r.rings > 0 })
	apps.Put(pane("work:3", "three"))
	r.shows("4 surfaces")
	if r.rings != 1 {
		t.Fatalf("it rang %d times for one new question", r.rings)
	}
	r.press("p")
	replace(apps, asking("work:2", "why", "Really?", "Yes", "No"))
	r.until("a ring while paused", func() bool { return r.rings == 2 })
}

func TestTheSameQuestionAboutSomethingElseRingsAgain(t *testing.T) {
	t.Parallel()
	apps := panes(asking("work:0", "rm a", "Proceed?", "Yes", "No"))
	r := startCockpit(t, apps, 40, Options{})
	r.press("a")
	r.shows("1-2 answer")
	r.press("y")
	r.receives(apps, 1)
	replace(apps, asking("work:0", "rm b", "Proceed?", "Yes", "No"))
	r.until("a ring", func() bool { return r.rings == 1 })
}

func TestNeitherNavigationNorTypingAheadAnswers(t *testing.T) {
	t.Parallel()
	apps := panes(asking("work:0", "why", "Deploy?", "Yes", "No", "Later"))
	r := startCockpit(t, apps, 40, Options{})
	r.press("a", "1", "y", "enter")
	r.shows("1-3 answer")
	// No choice is the default, so Enter takes none.
	r.press("enter", "0", "4", "j", "k", "h", "l", "g", "G", "tab", "escape")
	r.press(strings.Fields("j k l l h g G 1 2 3 4 tab ctrl+d ctrl+u escape 1 a")...)
	r.shows("1-3 answer")
	r.press("3")
	if got := r.receives(apps, 1); len(got) != 1 || got[0].Target.Name != "Later" {
		t.Fatalf("the pane got %d answers, first %q", len(got), got[0].Target.Name)
	}
}

func TestAnAnswerToAChangedPromptIsRefused(t *testing.T) {
	t.Parallel()
	apps := panes(asking("work:0", "rm notes", "Proceed?", "Yes", "No"))
	r := startCockpit(t, apps, 40, Options{})
	r.press("a")
	r.shows("1-2 answer")
	replace(apps, asking("work:0", "rm everything", "Proceed?", "Yes", "No"))
	r.shows("This prompt has changed", "rm notes")
	r.press("1")
	r.shows("nothing was clicked", "rm everything")
	if got := apps.Received(); len(got) > 0 {
		t.Fatalf("the pane got %v", got)
	}
}

func TestTheNewModesFitAnyWindow(t *testing.T) {
	t.Parallel()
	o := asking("work:0", "日本語 https://example.com/a", strings.Repeat("Deploy? ", 20), strings.Fields("a b c d e f g h i j k l")...)
	o.Surface.Visible = true
	r := startCockpit(t, panes(o), 40, Options{})
	for _, mode := range []struct{ keys, shows string }{{"a", "1-9 answer"}, {"F", "https://example.com/a"}, {"r", "Run in"}} {
		r.resize(40, 24)
		r.press(mode.keys)
		r.shows(mode.shows)
		r.press("down", "down")
		for _, width := range []int{1, 3, 7, 40, 80, 160} {
			for height := 1; height < 14; height++ {
				r.resize(width, height)
				if rows := strings.Count(r.screen(), "\n") + 1; rows > height {
					t.Fatalf("%s drew %d rows in %d", mode.keys, rows, height)
				}
			}
		}
		r.press("escape")
	}
}

func TestTheCursorStartsOnTheTopRowWhicheverChannelAnswersFirst(t *testing.T) {
	r := startCockpit(t, fake.New(), 80, Options{})
	window, pane := surface.Surface{ID: "fake:window", Kind: surface.KindWindow}, surface.Surface{ID: "fake:pane", Kind: surface.KindTerminal}
	c := r.cockpit()
	for _, report := range []*roster{
		{engine.Listing{Surfaces: []surface.Surface{window}}, 1}, {engine.Listing{Surfaces: []surface.Surface{window, pane}}, 0},
	} {
		c.surfaces.latest = report
		c.surfaces.catchUp()
	}
	if c.viewer.surface.ID != pane.ID {
		t.Errorf("the cursor is on %s", c.viewer.surface.ID)
	}
}

func TestTheCursorStartsOnAWaitingAgentThatIsListedAfterItsPane(t *testing.T) {
	apps := panes(pane("work:1", "$"))
	r := startCockpit(t, apps, 40, Options{})
	r.shows("▌○ work:1")
	apps.Put(surface.Observation{
		Surface: surface.Surface{ID: "fake:thread", Kind: surface.KindAgent, Title: "Tidy", Pane: "fake:work:1", Status: surface.StatusWaiting},
		Tree:    fake.Node(surface.RoleGroup, "Tidy"),
	})
	r.shows("▌● Tidy")
}
