package ui

import (
	"context"
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestWaitingSurfacesComeFirstAndTheCockpitsOwnPaneIsLeftOut(t *testing.T) {
	apps, own, asking := deploys(), pane("work:0"), pane("work:2", "1. Yes")
	own.Surface.Self = true
	asking.Surface.Status, asking.Surface.Question = surface.StatusWaiting, "Run make deploy?"
	for _, observation := range []surface.Observation{own, pane("work:1"), asking} {
		apps.Put(observation)
	}
	r := startCockpit(t, apps, 40, Options{})
	r.shows("3 surfaces WAITING ▌● work:2 bash waiting ▌ Run make deploy? TERMINALS ○ work:1 bash APPS ○ Deploys", "1. Yes", "a answer")
	r.lacks("work:0")
}

func TestWidthDecidesHowManyPanelsShow(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{Surface: "Deploys"})
	r.shows("Action › Deploys")
	r.lacks("Surfaces", "╭")
	r.resize(80, 24)
	r.shows("1 Surfaces", "2 Deploys")
	r.lacks("Details", "Activity")
	r.resize(120, 24)
	r.shows("1 Surfaces", "2 Deploys", "3 Details", "4 Activity", "target textbox:Release", "via ax · background")
	r.press("tab", "+")
	r.shows("3 Details")
	r.lacks("Surfaces", "2 Deploys")
}

func TestWrappersAndCaptionsFoldAwayAndGroupsFold(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{Surface: "Deploys"})
	r.shows("live ▾ group Staging button Delete ▾ group Production button Delete ▌ textbox Release")
	r.press("gh")
	r.shows("▌▸ group Staging ▾ group Production")
	r.press("ll")
	r.shows("▾ group Staging ▌ button Delete")
}

func TestAFormListedBackwardsReadsFromTheTop(t *testing.T) {
	placed := func(role surface.Role, name string, x, y int) *surface.Node {
		return &surface.Node{Role: role, Name: name, Rect: &surface.Rect{X: x, Y: y, W: 50, H: 20}}
	}
	apps := fake.New()
	apps.Window("Form", placed("switch", "", 60, 30), placed("text", "Second", 0, 30), placed("slider", "", 60, 0), placed("text", "First", 0, 0))
	startCockpit(t, apps, 40, Options{Surface: "Form"}).shows("First ▌ slider Second switch")
}

func TestAFilterKeepsAncestors(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{Surface: "Deploys"})
	r.press("/dlte", "enter")
	r.shows("/ dlte ▾ group Staging ▌ button Delete ▾ group Production button Delete ─")
	r.press("escape")
	r.shows("group Staging ▌ button Delete", "button Ship")
}

func TestASurfaceThatTheFilterHidesTakesNoKeys(t *testing.T) {
	r := startCockpit(t, panes(pane("work:1", "hello")), 40, Options{})
	r.shows("hello")
	r.press("/wzz", "enter", "i")
	r.shows("No surface is open")
}

func TestTheCursorFollowsItsNodeAndNeverItsRow(t *testing.T) {
	apps := fake.New()
	rows := func(names ...string) {
		var nodes []*surface.Node
		for _, name := range names {
			nodes = append(nodes, group(name, button("Delete")))
		}
		apps.Window("People", nodes...)
	}
	rows("Alice", "Bob")
	r := startCockpit(t, apps, 40, Options{Surface: "People"})
	r.shows("Alice ▌ button Delete")
	rows("Zoe", "Alice", "Bob")
	r.shows("Zoe button Delete ▾ group Alice ▌ button Delete")
	rows("Zoe", "Bob")
	r.shows("Zoe button Delete ▾ group Bob ╎ button Delete")
	r.press("enter")
	r.shows("That target is gone")
}

func TestHintsHoldStillAndSelect(t *testing.T) {
	apps := deploys()
	r := startCockpit(t, apps, 40, Options{Surface: "Deploys"})
	r.press("f")
	r.shows("Staging a button Delete ▾ group Production s button Delete")
	apps.Window("Deploys", button("New"), group("Staging", button("Delete")), group("Production", button("Delete")))
	c := r.loop.app.(*cockpit)
	r.until("the change arrive", func() bool { return c.viewer.latest != nil && c.viewer.latest.view.Tree.Children[0].Name == "New" })
	r.lacks("New")
	r.press("s")
	r.shows("button New", "Production ▌ button Delete")
}

func TestNoHintLabelStartsAnother(t *testing.T) {
	for _, n := range []int{1, 9, 10, 81, 82, 500} {
		labels := hintLabels(n)
		for i, a := range labels {
			for j, b := range labels {
				if i != j && strings.HasPrefix(b, a) || n <= 81 && len(a) > 2 {
					t.Fatalf("%d labels include %q and %q", n, a, b)
				}
			}
		}
	}
}

func TestAWidePaneIsReflowedWithItsHintsInPlace(t *testing.T) {
	rule := strings.Repeat("─", 150)
	apps := panes(pane("work:1", "╭"+rule+"╮", fmt.Sprintf("│ %-149s│", "Deploy?"), "╰"+rule+"╯",
		"\x1b[32m日本語の長い文章がここに続いていきます 👩‍💻\x1b[m and then https://a.example/x"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.shows("╭" + strings.Repeat("─", 36) + "╮ │ Deploy? │ ╰")
	if !strings.Contains(r.loop.View().Content, "\x1b[32m日本語") {
		t.Errorf("the colour was lost: %q", r.loop.View().Content)
	}
	r.press("f")
	r.shows("and then attps://a.example/x")
	r.press("ay")
	r.copies("https://a.example/x")
	r.shows("some ignore that")
}

func TestAnUnwrappedPanePans(t *testing.T) {
	r := startCockpit(t, panes(pane("work:1", "left"+strings.Repeat(" ", 50)+"right")), 40, Options{Surface: "work:1"})
	r.shows("left right")
	r.press("w")
	r.lacks("right")
	r.press("ll")
	r.shows("right")
	r.lacks("left")
}

func TestALongPaneShowsItsEndAndScrollsBack(t *testing.T) {
	var rows []string
	for n := range 47 {
		rows = append(rows, fmt.Sprintf("row%d.", n))
	}
	r := startCockpit(t, panes(pane("work:1", rows...)), 40, Options{Surface: "work:1"})
	r.shows("row46.")
	r.press("g")
	r.shows("▌row0.")
	r.lacks("row46.")
	r.press("G")
	r.shows("row46.")
}

func TestPauseHoldsThePicture(t *testing.T) {
	apps := panes(pane("work:1", "before"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.press("p")
	apps.Put(pane("work:1", "after"))
	c := r.loop.app.(*cockpit)
	r.until("the change arrive", func() bool { return c.viewer.latest != nil && c.viewer.latest.view.Screen.Text == "after" })
	r.shows("paused", "before")
	r.press("p")
	r.shows("after")
}

// brokenChannel lists nothing, in the way that its function chooses.
type brokenChannel struct {
	*fake.Adapter
	list func(context.Context) error
}

func (brokenChannel) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: "bus", Scheme: "bus"}
}

func (b brokenChannel) List(ctx context.Context) ([]surface.Surface, error) { return nil, b.list(ctx) }

func TestAnEmptyOrBrokenChannelSaysWhyAndWhatToDo(t *testing.T) {
	startCockpit(t, fake.New(), 40, Options{}).shows("Nothing else is open. Open another tmux pane")
	startCockpit(t, brokenChannel{list: func(context.Context) error {
		return surface.Errorf(surface.PermDenied, "the bus is off").Suggest("Turn it on.")
	}}, 40, Options{}).shows("UNAVAILABLE", "the bus is off. Turn it on.")
	startCockpit(t, brokenChannel{list: func(context.Context) error { panic("bad index") }}, 40, Options{}).shows("crashed while reading: bad index")
}

func TestAHungAppOrChannelHoldsUpNothingElse(t *testing.T) {
	apps, frozen := deploys(), pane("work:1")
	frozen.Surface.Problem = "it is not answering"
	apps.Put(frozen)
	hung := brokenChannel{list: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }}
	r := startCockpit(t, nil, 40, Options{Engine: newEngine(t, hung, apps)})
	r.shows("? work:1 bash no answer", "it is not answering.")
	r.press("j", "enter")
	r.shows("Action › Deploys", "button Ship")
}

func TestClosingTheOpenSurfaceReturnsToTheList(t *testing.T) {
	apps := deploys()
	apps.Put(pane("work:1"))
	r := startCockpit(t, apps, 80, Options{Surface: "Deploys"})
	r.shows("2 surfaces")
	apps.Remove("fake:Deploys")
	r.shows("▌○ work:1 bash", "⏎ open")
}

func TestHelpIsSearchableAndThePaletteRunsThings(t *testing.T) {
	r := startCockpit(t, deploys(), 40, Options{})
	r.shows("Deploys")
	r.press("?", "zoom")
	r.shows("▌Zoom this panel +", "the whole window")
	r.press("escape", ":", "open dep", "enter")
	r.shows("Action › Deploys")
}

func TestClickSelectsAndAgainOpensAndTheWheelMoves(t *testing.T) {
	r := startCockpit(t, deploys(), 160, Options{})
	x, y := r.find("button Ship")
	r.update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
	r.shows("▌ button Ship")
	r.update(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp})
	r.shows("▌▸ combobox Region")
	r.update(tea.MouseClickMsg{X: x, Y: y - 1, Button: tea.MouseLeft})
	r.shows("Select… ax · background")
}

func TestObservedTextCannotControlTheTerminal(t *testing.T) {
	const hostile = "a\x1b]52;c;eA==\a\x1b[2J\x1bP+q\x1b\\\u009b6n\r\b\u202eb"
	apps := panes(pane("work:1", "\x1b[31mred"+hostile))
	apps.Window(hostile, button(hostile))
	r := startCockpit(t, apps, 160, Options{})
	r.shows("reda")
	for _, keys := range []string{"j", "l", "enter", "enter", " a"} {
		r.press(keys)
		r.until("the keys be taken", func() bool { return len(r.loop.held) == 0 })
		for _, piece := range strings.Split(r.loop.View().Content, "\x1b")[1:] {
			if !strings.HasPrefix(strings.TrimLeft(piece, "[0123456789;"), "m") || strings.ContainsAny(piece, "\a\r\b\u009b\u202e") {
				t.Fatalf("after %q the frame holds %q", keys, piece)
			}
		}
	}
}

func TestNoNavigationActsOrOverflowsAtAnySize(t *testing.T) {
	keys := append(strings.Split("j k h l g G 1 2 3 4 + / f p w ? : a 日", " "), " ", "tab", "escape", "escape", "down", "ctrl+d", "ctrl+u")
	apps := deploys()
	apps.Put(pane("work:1", "日本語 https://a.example/"+strings.Repeat("x", 90), "$"))
	rapid.Check(t, func(rt *rapid.T) {
		r := startCockpit(t, apps, 40, Options{Surface: rapid.SampledFrom([]string{"Deploys", "work:1"}).Draw(rt, "surface")})
		for range 25 {
			width, height := rapid.IntRange(1, 130).Draw(rt, "width"), rapid.IntRange(1, 20).Draw(rt, "height")
			r.resize(width, height)
			r.press(rapid.SampledFrom(keys).Draw(rt, "key"))
			select {
			case msg := <-r.messages:
				r.update(msg)
			default:
			}
			rows := strings.Split(r.screen(), "\n")
			for _, row := range rows {
				if ansi.StringWidth(row) > width || len(rows) != height {
					rt.Fatalf("this does not fit %d by %d:\n%s", width, height, r.screen())
				}
			}
		}
		r.stop()
	})
	if received := apps.Received(); len(received) > 0 {
		t.Fatalf("navigation delivered %+v", received)
	}
}
