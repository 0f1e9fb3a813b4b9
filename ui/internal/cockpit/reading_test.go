package cockpit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

const (
	tabID     = "fake:tab"
	guideURL  = "https://example.com/guide"
	endOfFeed = "more below"
)

// site is an adapter with one page, whose document it makes from the tree: a block for each node, and a run for each child of a leaf.
type site struct{ *fake.Adapter }

func newSite(nodes ...*surface.Node) site {
	s := site{fake.New()}
	s.load(guideURL, nodes...)
	return s
}

func (s site) load(address string, nodes ...*surface.Node) {
	s.Put(surface.Observation{
		Surface: surface.Surface{ID: tabID, Kind: surface.KindPage, Title: "Guide", URL: address, Instance: fmt.Sprint(time.Now().UnixNano())},
		Tree:    fake.Node("document", "Guide", nodes...), Source: surface.ChannelDOM,
	})
}

func (s site) edit(change func(nodes []*surface.Node) []*surface.Node) {
	s.Edit(tabID, func(o *surface.Observation) { o.Tree.Children = change(o.Tree.Children) })
}

func (site) Routes(surface.Step) []surface.Route {
	return []surface.Route{{Channel: surface.ChannelDOM, Risk: surface.RiskBackground}}
}

func (s site) Observe(ctx context.Context, of surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := s.Adapter.Observe(ctx, of, options)
	if err != nil {
		return nil, err
	}
	for node := range observation.Tree.All() {
		node.Handle = fmt.Sprintf("%p", node.Private)
	}
	if options.Document {
		observation.Document = &surface.Document{Blocks: blocksOf(observation.Tree.Children)}
	}
	return observation, nil
}

func blocksOf(nodes []*surface.Node) (blocks []*surface.TextBlock) {
	kinds := map[surface.Role]surface.BlockKind{
		"heading": surface.BlockHeading, "navigation": surface.BlockAside, "dialog": surface.BlockPopup,
		"table": surface.BlockTable, "row": surface.BlockRow, "cell": surface.BlockCell,
	}
	for _, node := range nodes {
		block := &surface.TextBlock{
			Kind: kinds[node.Role], Node: node, Label: node.Name, Level: 3, Modal: node.Role == "dialog",
			Anchors: strings.Fields(node.Name), ScrollsDown: node.Name == endOfFeed,
		}
		if !block.IsLeaf() {
			block.Children = blocksOf(node.Children)
		}
		for inner := range node.All() {
			if block.IsLeaf() && len(inner.Children) == 0 {
				block.Runs = append(block.Runs, runOf(inner))
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func runOf(node *surface.Node) surface.Inline {
	switch node.Role {
	case surface.RoleLink:
		return surface.Inline{Text: node.Name, Target: node}
	case surface.RoleButton:
		return surface.Inline{Kind: surface.InlineButton, Text: node.Name, Target: node}
	case surface.RoleTextbox, surface.RoleCombobox:
		return surface.Inline{Kind: surface.InlineField, Target: node}
	default:
		return surface.Inline{Text: node.Name}
	}
}

func words(text string) *surface.Node { return fake.Node(surface.RoleText, text) }

func linkTo(name, address string) *surface.Node {
	link := fake.Node(surface.RoleLink, name)
	link.URL = address
	return link
}

func numberedLines(prefix string, count int) (nodes []*surface.Node) {
	for n := range count {
		nodes = append(nodes, words(fmt.Sprintf("%s %d.", prefix, n)))
	}
	return nodes
}

func longGuide() []*surface.Node {
	return slices.Concat([]*surface.Node{
		fake.Node("navigation", "Site", linkTo("Home", "/"), linkTo("Prices", "/prices"), linkTo("About", "/about")),
		fake.Node("paragraph", "", words("Skip to "), linkTo("the usage", guideURL+"#Usage"), words(", or read on. 日本語の文章も折り返されます。")),
	}, numberedLines("Early", 60), []*surface.Node{fake.Node(surface.RoleHeading, "Usage"), linkTo("Notes", "https://example.com/notes")}, numberedLines("Late", 60))
}

func startReading(t testing.TB, s site, width int) *rig {
	r := startCockpit(t, s, width, Options{Surface: tabID, Browsing: true})
	r.Until("the text", func() bool { return r.cockpit.viewer.AsText })
	return r
}

func (r *rig) cursorIsOn(text string) {
	r.Helper()
	r.Until("the cursor on "+text, func() bool { return strings.Contains(r.Screen(), "▌"+text) })
}

func TestAPageFlowsFoldsAndIsSearched(t *testing.T) {
	r := startReading(t, newSite(longGuide()...), 40)
	r.Shows("‹ › example.com/guide", "▸ Site (3)", "本語", "折り返されます。")
	r.cursorIsOn("Skip to the usage, or read on. 日本語")
	r.Lacks("Prices")
	r.Press("/", "late 4", "enter")
	r.cursorIsOn("Late 4.")
	r.Press("ctrl+n")
	r.cursorIsOn("Late 40.")
	r.Shows("2 of 11")
	r.Press("/", "prices")
	r.cursorIsOn("  Prices")
	r.Press("escape")
	r.cursorIsOn("Late 40.")
	r.Press("[")
	r.cursorIsOn("Usage")
	r.Press("T")
	r.Shows("heading Usage")
	r.Press("T", "g", "enter")
	r.Shows("▾ Site (3)", "About")
}

func TestThePlaceOutlastsChangesWidthsAndHistory(t *testing.T) {
	s := newSite(longGuide()...)
	r := startReading(t, s, 60)
	r.Press("f", "A")
	r.cursorIsOn("Usage")
	r.Receives(s.Adapter, 1)
	r.Press("j")
	_, before := r.Find("Notes")
	s.edit(func(nodes []*surface.Node) []*surface.Node {
		nodes[len(nodes)-60].Name = "Changed."
		return append(numberedLines("New", 9), nodes...)
	})
	r.Shows("Changed.")
	r.Resize(30, 24)
	if _, after := r.Find("▌Notes"); after != before {
		t.Errorf("the cursor went from row %d to %d", before, after)
	}
	s.load("https://example.com/notes", words("The notes."))
	r.cursorIsOn("The notes.")
	r.Press("H")
	if steps := r.Receives(s.Adapter, 2); steps[1].Action.Verb != surface.Back {
		t.Fatalf("it sent %s", steps[1].Action.Verb)
	}
	s.load(guideURL+"#Usage", longGuide()...)
	r.cursorIsOn("Notes")

	s.edit(func(nodes []*surface.Node) []*surface.Node {
		return append(nodes, fake.Node("dialog", "", uitest.Button("Agree")))
	})
	r.cursorIsOn("│ [ Agree ]")
	r.Lacks("Late")
	s.edit(func(nodes []*surface.Node) []*surface.Node { return nodes[:len(nodes)-1] })
	r.cursorIsOn("Notes")
}

func customers(count int) *surface.Node {
	var rows []*surface.Node
	for n := range count {
		rows = append(rows, fake.Node(surface.RoleRow, "", fake.Node(surface.RoleCell, "", words(fmt.Sprint("Customer ", n))),
			fake.Node(surface.RoleCell, "", linkTo(fmt.Sprint("Open ", n), "/")), fake.Node(surface.RoleCell, "", uitest.Button("Delete"))))
	}
	return fake.Node("table", "", rows...)
}

func TestAKeyMeantForARowThatIsGoneReachesNoOther(t *testing.T) {
	s := newSite(customers(3))
	r := startReading(t, s, 60)
	r.Press("j", "l")
	r.cursorIsOn("Customer 1  Open 1  [ Delete ]")
	s.edit(func(nodes []*surface.Node) []*surface.Node {
		nodes[0].Children = slices.Delete(nodes[0].Children, 1, 2)
		return nodes
	})
	r.Until("the row to go", func() bool { return !strings.Contains(r.Screen(), "Customer 1") })
	r.Press("enter")
	r.Shows("That target is gone")
}

func TestAFormIsFilledWhereItStands(t *testing.T) {
	s := newSite(fake.Node("paragraph", "", words("Name "), fake.Node(surface.RoleTextbox, "Name")),
		fake.Node("paragraph", "", words("City "), fake.Node(surface.RoleTextbox, "City")))
	r := startReading(t, s, 60)
	r.Press("i", "Mira")
	r.Shows("Name › Mira")
	r.Press("tab", "Oslo", "ctrl+s")
	var got []string
	for _, step := range r.Receives(s.Adapter, 3) {
		got = append(got, fmt.Sprint(step.Action.Verb, " ", step.Target.Name, " ", step.Action.Text))
	}
	if want := []string{"fill Name Mira", "fill City Oslo", "press City "}; !slices.Equal(got, want) {
		t.Errorf("the page got %q", got)
	}
}

func TestTypingOnTextGoesToTheNextField(t *testing.T) {
	s := newSite(words("Sign up."), linkTo("Help", "/help"), fake.Node("paragraph", "", words("Name "), fake.Node(surface.RoleTextbox, "Name")))
	r := startReading(t, s, 60)
	r.Press("i", "Mira")
	r.Shows("Name › Mira")
}

func TestADropDownWithUnknownOptionsOpensInPlace(t *testing.T) {
	box := fake.Node(surface.RoleCombobox, "Labels")
	box.Actions = []surface.Verb{surface.Select, surface.Click}
	box.OptionsAppear = true
	s := newSite(box)
	r := startReading(t, s, 60)
	r.Press("enter")
	r.Shows("▌Click")
	r.Press("enter")
	r.Receives(s.Adapter, 1)
	r.Press("i")
	for _, step := range r.Receives(s.Adapter, 2) {
		if step.Action.Verb != surface.Click {
			t.Errorf("the page got %s", step.Action.Verb)
		}
	}
}

func TestAFieldStaysSelectedAsItsSuggestionsShow(t *testing.T) {
	s := newSite(fake.Node("group", "Pick a set", fake.Node(surface.RoleTextbox, "Set")))
	r := startReading(t, s, 60)
	r.Shows("i edit")
	s.edit(func(nodes []*surface.Node) []*surface.Node {
		nodes[0].Name = "Default"
		nodes[0].Children[0].States = []surface.State{surface.StateFocused, surface.StateExpanded}
		return append(nodes, words("One match."))
	})
	r.Shows("One match.")
	r.Press("i", "Def")
	r.Shows("› Def")
}

func TestTheEndOfAFeedLoadsMore(t *testing.T) {
	s := newSite(append(numberedLines("Post", 50), words(endOfFeed), words("The footer."))...)
	r := startReading(t, s, 60)
	r.Press("G")
	if step := r.Receives(s.Adapter, 1)[0]; step.Action.Verb != surface.Scroll || step.Target.Name != endOfFeed {
		t.Fatalf("it sent %s to %s", step.Action.Verb, step.Target.Name)
	}
	s.edit(func(nodes []*surface.Node) []*surface.Node {
		return slices.Insert(nodes, 51, numberedLines("Later", 50)...)
	})
	r.Shows("Later 0.")
	r.cursorIsOn(endOfFeed)
}

// BenchmarkReadingKeyToFrame times a key until its frame is ready, on a page with a table of 5,000 rows.
func BenchmarkReadingKeyToFrame(b *testing.B) {
	const floor, rounds = 16 * time.Millisecond, 15
	s := newSite(append(longGuide(), customers(5000))...)
	for name, story := range map[string]struct{ before, timed []string }{
		"move":   {nil, []string{"g", "enter", "enter", "]", "ctrl+d", "G", "k", "l", "h", "ctrl+u", "j"}},
		"search": {[]string{"/"}, []string{"e", "r", " ", "4", "ctrl+n", "ctrl+p", "ctrl+u"}},
		"labels": {[]string{"G"}, []string{"f", "escape"}},
	} {
		b.Run(name, func(b *testing.B) {
			r := startReading(b, s, 160)
			r.Resize(160, 48)
			r.Press(story.before...)
			times := make([][]time.Duration, len(story.timed))
			for b.Loop() {
				for range rounds {
					for i, key := range story.timed {
						start := time.Now()
						r.Press(key)
						times[i] = append(times[i], time.Since(start))
					}
				}
			}
			slowest := slowestMedian(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slowest.Seconds()*1000, "ms/slowest-key")
			if slowest > floor {
				b.Errorf("the slowest key takes %v; the floor is %v", slowest, floor)
			}
		})
	}
}
