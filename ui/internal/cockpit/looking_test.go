package cockpit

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
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestWaitingSurfacesComeFirstAndTheCockpitsOwnPaneIsLeftOut(t *testing.T) {
	apps := uitest.Deploys()
	own := uitest.Pane("work:0")
	asking := uitest.Pane("work:2", "1. Yes")
	own.Surface.Self = true
	asking.Surface.Status, asking.Surface.Question = surface.StatusWaiting, "Run make deploy?"
	for _, observation := range []surface.Observation{own, uitest.Pane("work:1"), asking} {
		apps.Put(observation)
	}
	r := startCockpit(t, apps, 40, Options{})
	r.Shows("1 needs you ▌● bash work:2 now ▌ Run make deploy? Other", "○ bash work:1 Apps", "Deploys", "1. Yes", "a answer")
	r.Lacks("work:0")
}

func TestWidthDecidesHowManyPanelsShow(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 40, Options{Surface: "Deploys"})
	r.Shows("Action › Deploys")
	r.Lacks("Surfaces", "╭")
	r.Resize(80, 24)
	r.Shows("1 Surfaces", "2 Deploys")
	r.Lacks("Details", "Activity")
	r.Resize(120, 24)
	r.Shows("1 Surfaces", "2 Deploys", "3 Details", "target textbox:Release", "via ax · background")
	r.Lacks("Activity")
	r.Press("1")
	r.Lacks("Details")
	r.Press("4")
	r.Shows("4 Activity")
	r.Press("2")
	r.Press("tab", "+")
	r.Shows("3 Details")
	r.Lacks("Surfaces", "2 Deploys")
}

func TestWrappersAndCaptionsFoldAwayAndGroupsFold(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 40, Options{Surface: "Deploys"})
	r.Shows("live ▾ group Staging button Delete ▾ group Production button Delete ▌ textbox Release")
	r.Press("gh")
	r.Shows("▌▸ group Staging ▾ group Production")
	r.Press("ll")
	r.Shows("▾ group Staging ▌ button Delete")
}

func TestAFilterKeepsAncestors(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 40, Options{Surface: "Deploys"})
	r.Press("/dlte", "enter")
	r.Shows("/ dlte ▾ group Staging ▌ button Delete ▾ group Production button Delete ─")
	r.Press("escape")
	r.Shows("group Staging ▌ button Delete", "button Ship")
}

func TestASurfaceThatTheFilterHidesTakesNoKeys(t *testing.T) {
	r := startCockpit(t, uitest.Panes(uitest.Pane("work:1", "hello")), 40, Options{})
	r.Shows("hello")
	r.Press("/wzz", "enter", "i")
	r.Shows("No surface is open")
}

func TestTheCursorFollowsItsNodeAndNeverItsRow(t *testing.T) {
	apps := fake.New()
	rows := func(names ...string) {
		var nodes []*surface.Node
		for _, name := range names {
			nodes = append(nodes, uitest.Group(name, uitest.Button("Delete")))
		}
		apps.Window("People", nodes...)
	}
	rows("Alice", "Bob")
	r := startCockpit(t, apps, 40, Options{Surface: "People"})
	r.Shows("Alice ▌ button Delete")
	rows("Zoe", "Alice", "Bob")
	r.Shows("Zoe button Delete ▾ group Alice ▌ button Delete")
	rows("Zoe", "Bob")
	r.Shows("Zoe button Delete ▾ group Bob ╎ button Delete")
	r.Press("enter")
	r.Shows("That target is gone")
}

func TestHintsHoldStillAndSelect(t *testing.T) {
	apps := uitest.Deploys()
	r := startCockpit(t, apps, 40, Options{Surface: "Deploys"})
	r.Press("f")
	r.Shows("Staging a button Delete ▾ group Production s button Delete")
	apps.Window("Deploys", uitest.Button("New"), uitest.Group("Staging", uitest.Button("Delete")), uitest.Group("Production", uitest.Button("Delete")))
	c := r.cockpit
	r.Until("the change arrive", func() bool { return c.viewer.Next != nil && c.viewer.Next.View.Tree.Children[0].Name == "New" })
	r.Lacks("New")
	r.Press("s")
	r.Shows("button New", "Production ▌ button Delete")
}

func TestAWidePaneIsReflowedWithItsHintsInPlace(t *testing.T) {
	rule := strings.Repeat("─", 150)
	apps := uitest.Panes(uitest.Pane("work:1", "╭"+rule+"╮", fmt.Sprintf("│ %-149s│", "Deploy?"), "╰"+rule+"╯",
		"\x1b[32m日本語の長い文章がここに続いていきます 👩‍💻\x1b[m and then https://a.example/x"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.Shows("╭" + strings.Repeat("─", 36) + "╮ │ Deploy? │ ╰")
	if !strings.Contains(r.Styled(), "\x1b[32m日本語") {
		t.Errorf("the colour was lost: %q", r.Styled())
	}
	r.Press("f")
	r.Shows("and then attps://a.example/x")
	r.Press("ay")
	r.Copies("https://a.example/x")
	r.Shows("some ignore that")
}

func TestAnUnwrappedPanePans(t *testing.T) {
	r := startCockpit(t, uitest.Panes(uitest.Pane("work:1", "left"+strings.Repeat(" ", 50)+"right")), 40, Options{Surface: "work:1"})
	r.Shows("left right")
	r.Press("w")
	r.Lacks("right")
	r.Press("ll")
	r.Shows("right")
	r.Lacks("left")
}

func TestALongPaneShowsItsEndAndScrollsBack(t *testing.T) {
	var rows []string
	for n := range 47 {
		rows = append(rows, fmt.Sprintf("row%d.", n))
	}
	r := startCockpit(t, uitest.Panes(uitest.Pane("work:1", rows...)), 40, Options{Surface: "work:1"})
	r.Shows("row46.")
	r.Press("g")
	r.Shows("▌row0.")
	r.Lacks("row46.")
	r.Press("G")
	r.Shows("row46.")
}

func TestPauseHoldsThePicture(t *testing.T) {
	apps := uitest.Panes(uitest.Pane("work:1", "before"))
	r := startCockpit(t, apps, 40, Options{Surface: "work:1"})
	r.Press("p")
	apps.Put(uitest.Pane("work:1", "after"))
	c := r.cockpit
	r.Until("the change arrive", func() bool { return c.viewer.Next != nil && c.viewer.Next.View.Screen.Text == "after" })
	r.Shows("paused", "before")
	r.Press("p")
	r.Shows("after")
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
	startCockpit(t, fake.New(), 40, Options{}).Shows("Nothing else is open. Open another tmux pane")
	startCockpit(t, brokenChannel{list: func(context.Context) error {
		return surface.Errorf(surface.PermDenied, "the bus is off").Suggest("Turn it on.")
	}}, 40, Options{}).Shows("Unavailable", "the bus is off. Turn it on.")
	startCockpit(t, brokenChannel{list: func(context.Context) error { panic("bad index") }}, 40, Options{}).Shows("crashed while reading: bad index")
}

func TestAHungAppOrChannelHoldsUpNothingElse(t *testing.T) {
	apps, frozen := uitest.Deploys(), uitest.Pane("work:1")
	frozen.Surface.Problem = "it is not answering"
	apps.Put(frozen)
	hung := brokenChannel{list: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }}
	r := startCockpit(t, nil, 40, Options{Engine: uitest.NewEngine(t, hung, apps)})
	r.Shows("? bash no answer work:1", "it is not answering.")
	r.Press("j", "enter")
	r.Shows("Action › Deploys", "button Ship")
}

func TestClosingTheOpenSurfaceReturnsToTheList(t *testing.T) {
	apps := uitest.Deploys()
	apps.Put(uitest.Pane("work:1"))
	r := startCockpit(t, apps, 80, Options{Surface: "Deploys"})
	r.Shows("2 surfaces")
	apps.Remove("fake:Deploys")
	r.Shows("▌○ bash work:1", "⏎ open")
}

func TestHelpIsSearchableAndThePaletteRunsThings(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 40, Options{})
	r.Shows("Deploys")
	r.Press("?", "zoom")
	r.Shows("▌Zoom this panel +", "Enlarge this panel")
	r.Press("escape", ":", "open dep", "enter")
	r.Shows("Action › Deploys")
}

func TestClickSelectsAndAgainOpensAndTheWheelMoves(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 160, Options{})
	x, y := r.Find("button Ship")
	r.Update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
	r.Shows("▌ button Ship")
	r.Update(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp})
	r.Shows("▌▸ combobox Region")
	r.Update(tea.MouseClickMsg{X: x, Y: y - 1, Button: tea.MouseLeft})
	r.Shows("Select… ax · background")
}

func TestObservedTextCannotControlTheTerminal(t *testing.T) {
	const hostile = "a\x1b]52;c;eA==\a\x1b[2J\x1bP+q\x1b\\\u009b6n\r\b\u202eb"
	apps := uitest.Panes(uitest.Pane("work:1", "\x1b[31mred"+hostile))
	apps.Window(hostile, uitest.Button(hostile))
	r := startCockpit(t, apps, 160, Options{})
	r.Shows("reda")
	for _, keys := range []string{"j", "l", "enter", "enter", " a"} {
		r.Press(keys)
		r.Until("the keys be taken", func() bool { return r.Model.Queued() == 0 })
		for _, piece := range strings.Split(r.Styled(), "\x1b")[1:] {
			if !strings.HasPrefix(strings.TrimLeft(piece, "[0123456789;"), "m") || strings.ContainsAny(piece, "\a\r\b\u009b\u202e") {
				t.Fatalf("after %q the frame holds %q", keys, piece)
			}
		}
	}
}

func TestNoNavigationActsOrOverflowsAtAnySize(t *testing.T) {
	keys := append(strings.Split("j k h l g G 1 2 3 4 + / f p w ? : a 日", " "), " ", "tab", "escape", "escape", "down", "ctrl+d", "ctrl+u")
	apps := uitest.Deploys()
	apps.Put(uitest.Pane("work:1", "日本語 https://a.example/"+strings.Repeat("x", 90), "$"))
	rapid.Check(t, func(rt *rapid.T) {
		r := startCockpit(t, apps, 40, Options{Surface: rapid.SampledFrom([]string{"Deploys", "work:1"}).Draw(rt, "surface")})
		for range 25 {
			width, height := rapid.IntRange(1, 130).Draw(rt, "width"), rapid.IntRange(1, 20).Draw(rt, "height")
			r.Resize(width, height)
			r.Press(rapid.SampledFrom(keys).Draw(rt, "key"))
			r.Step()
			rows := strings.Split(r.Screen(), "\n")
			for _, row := range rows {
				if ansi.StringWidth(row) > width || len(rows) != height {
					rt.Fatalf("this does not fit %d by %d:\n%s", width, height, r.Screen())
				}
			}
		}
		r.Stop()
	})
	if received := apps.Received(); len(received) > 0 {
		t.Fatalf("navigation delivered %+v", received)
	}
}

// paging shows only its first node, unless it is asked for more.
type paging struct{ *fake.Adapter }

func (p paging) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := p.Adapter.Observe(ctx, s, options)
	if err == nil && !options.All && options.Seek == nil {
		observation.Tree.Children, observation.Partial = observation.Tree.Children[:1], "only the first rows"
	}
	return observation, err
}

func TestSearchReachesWhatPagingLeftOut(t *testing.T) {
	r := startCockpit(t, paging{uitest.Deploys()}, 40, Options{Surface: "Deploys"})
	r.Shows("only the first rows")
	r.Press(" ship", "enter")
	r.Shows("Click ax")
	r.Press("escape")
	r.Shows("▌ button Ship")
}

func TestRemappedKeysWorkInAnySpellingAndShowInTheFooter(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 40, Options{Surface: "Deploys", Keys: map[string][]string{
		"hints": {"C-O"}, "Page_Down": {}, "down": {"shift+n", "^d"},
	}})
	r.Shows("ctrl+o hints")
	r.Press("j", "f", "N", "ctrl+d")
	r.Shows("▌▸ combobox Region")
	r.Press("ctrl+o")
	r.Shows("type a label")
}
