package browser

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// readWait is how long a snapshot waits for a page that is loading. Actions wait for their own target instead.
	readWait = 3 * time.Second
	// frameTimeout keeps a busy frame from holding up its page.
	frameTimeout = 3 * time.Second
	deepestFrame = 8
	// changeTimeout is how long one call of awaitChange waits in the page.
	changeTimeout = 2 * time.Second
)

// Observe implements surface.Adapter.
func (a *adapter) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	for try := 1; ; try++ {
		observation, err := a.observe(ctx, s.ID, options)
		// The page may navigate while it is being read.
		if surface.CodeOf(err) != surface.StaleRef || try == 5 || !wait.Sleep(ctx, 30*time.Millisecond) {
			return observation, driver.Undelivered(err)
		}
	}
}

func (a *adapter) observe(ctx context.Context, id string, options surface.ObserveOptions) (*surface.Observation, error) {
	client, tabID := a.locate(id)
	var settle time.Duration
	if options.Settled || options.All {
		settle = driver.CapWait(ctx, readWait)
	}
	v := &view{driver: client, css: options.CSS}
	top := &frame{view: v, inTop: unprojected()}
	r := reader{options: options}
	var lines []page.Line
	var err error
	v.top = top
	if options.RootOnly {
		v.tab, err = client.Tab(ctx, tabID, settle)
	} else {
		lines, err = r.readTop(ctx, v, tabID, settle)
	}
	if err != nil {
		return nil, err
	}
	tab := v.tab
	root := &surface.Node{Role: "document", Name: tab.Title}
	root.Private = &element{frame: top, node: root}
	observation := &surface.Observation{Surface: surfaceOf(tab), Tree: root, Source: surface.ChannelDOM, Private: v}
	observation.Conceal = v.concealerOf(root)
	observation.HasSecrets = tab.HasSecrets
	if options.RootOnly {
		return observation, nil
	}
	v.screen = mappingOf(tab, top.Document)
	r.build(ctx, top, lines, root, 0)
	if top.Title != "" && !tab.TitleIsConcealed {
		root.Name = top.Title
		observation.Surface.Title = top.Title
	}
	root.Rect = new(v.screen.place(top.Viewport))
	elementOf(root).number = top.Root
	observation.Surface.Instance = top.Token
	observation.Matched = r.matched
	observation.Partial = strings.Join(r.unread, "; ")
	observation.BeyondReach = len(r.unread) > 0
	observation.Semantic = surface.Present(map[string]any{
		"url": observation.Surface.URL, "title": root.Name, "loading": tab.Loading, "ready_state": top.ReadyState,
		"viewport": top.Viewport, "scroll": top.Scroll, "headless": tab.Headless, "reactions": r.reactions,
	})
	if options.Document {
		observation.Document = documentOf(top, root)
	}
	if options.Envelope {
		a.addWindow(ctx, observation)
	}
	return observation, nil
}

// Refresh implements surface.Refresher.
func (a *adapter) Refresh(ctx context.Context, _ *surface.Observation, node *surface.Node) (*surface.Node, error) {
	e := elementOf(node)
	if line := e.takeLine(); line != "" {
		return e.nodeFrom(line)
	}
	return e.reread(ctx)
}

func (e *element) reread(ctx context.Context) (*surface.Node, error) {
	text, err := e.frame.call(ctx, e.String(), "describe", e.aim(nil))
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	return e.nodeFrom(text)
}

// nodeFrom reads the element's line.
func (e *element) nodeFrom(text string) (*surface.Node, error) {
	line, err := page.ParseLine(text)
	if err != nil {
		return nil, err
	}
	e.frame.finish(&element{frame: e.frame, number: e.number, node: &line.Node}, "")
	return &line.Node, nil
}
