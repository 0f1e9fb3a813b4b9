package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	// readWait is how long a snapshot waits for a page that is loading. Actions wait for their own target instead.
	readWait = 3 * time.Second
	// framePatience keeps a busy frame from holding up its page.
	framePatience = 3 * time.Second
	deepestFrame  = 8
	// changePatience is the longest that a page is left to wait for a change, unasked.
	changePatience = 2 * time.Second
)

// Observe implements surface.Adapter.
func (a *adapter) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	for try := 1; ; try++ {
		observation, err := a.observe(ctx, s.ID, options)
		// The page may go to another while it is being read.
		if surface.CodeOf(err) != surface.StaleRef || try == 5 || !wait.Sleep(ctx, 30*time.Millisecond) {
			return observation, driver.Undelivered(err)
		}
	}
}

func (a *adapter) observe(ctx context.Context, id string, options surface.ObserveOptions) (*surface.Observation, error) {
	client, tabID := a.locate(id)
	var settle time.Duration
	if options.Settled || options.All {
		settle = within(ctx, readWait)
	}
	v := &view{driver: client}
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
	if options.RootOnly {
		return observation, nil
	}
	v.screen = mappingOf(tab, top.Document)
	r.build(ctx, top, lines, root, 0)
	if top.Title != "" {
		root.Name = top.Title
		observation.Surface.Title = top.Title
	}
	root.Rect, elementOf(root).number = new(v.screen.place(top.Viewport)), top.Root
	observation.Surface.Instance = top.Token
	observation.Matched = r.matched
	observation.Partial = strings.Join(r.unread, "; ")
	observation.BeyondReach = len(r.unread) > 0
	observation.Semantic = surface.Present(map[string]any{
		"url": observation.Surface.URL, "title": root.Name, "loading": tab.Loading, "ready_state": top.ReadyState,
		"viewport": top.Viewport, "scroll": top.Scroll, "headless": tab.Headless, "reactions": r.reactions,
	})
	if options.Envelope {
		a.addWindow(ctx, observation)
	}
	return observation, nil
}

// reader makes one tree of a page and its frames.
type reader struct {
	options surface.ObserveOptions

	mu      sync.Mutex
	matched []*surface.Node
	unread  []string
	// reactions adds up those of the documents.
	reactions int
}

const cssSubject = "what follows css="

func (r *reader) request() arguments {
	return arguments{"css": r.options.CSS, "paths": r.options.Envelope}
}

// readTop fills in the view's tab and its top document.
func (r *reader) readTop(ctx context.Context, v *view, tab string, settle time.Duration) (lines []page.Line, err error) {
	request, _ := json.Marshal(r.request())
	var text string
	v.tab, text, err = v.driver.Read(ctx, tab, settle, "observe", string(request))
	if err != nil {
		return nil, err
	}
	if rest, refused := strings.CutPrefix(text, "!"); refused {
		return nil, v.refusal(cssSubject, rest)
	}
	v.top.Document, lines, err = page.ParseObservation(text)
	if err == nil && (v.top.URL != v.tab.URL || v.top.Title != v.tab.Title) {
		v.tab, err = v.driver.Tab(ctx, tab, 0)
	}
	return lines, err
}

// read puts an inner frame's nodes under the one that holds it.
func (r *reader) read(ctx context.Context, f *frame, depth int) error {
	text, err := f.call(ctx, cssSubject, "observe", r.request())
	if err != nil {
		return err
	}
	var lines []page.Line
	f.Document, lines, err = page.ParseObservation(text)
	if err == nil {
		r.build(ctx, f, lines, f.holder.node, depth)
	}
	return err
}

func (r *reader) build(ctx context.Context, f *frame, lines []page.Line, under *surface.Node, depth int) {
	r.note(f.Document)
	var frames sync.WaitGroup
	defer frames.Wait()
	elements := make([]element, len(lines))
	parents := []*surface.Node{under}
	paths := []string{""}
	for i := range lines {
		line := &lines[i]
		node := &lines[i].Node
		at := max(min(line.Depth, len(parents)-1), 0)
		path := joinPath(paths[at], node.Selector)
		parents[at].Children = append(parents[at].Children, node)
		elements[i] = element{frame: f, number: line.Number, node: node}
		inner := elements[i].frameWithin(line.Frame)
		f.finish(&elements[i], path)
		if line.Wanted {
			r.mu.Lock()
			r.matched = append(r.matched, node)
			r.mu.Unlock()
		}
		if inner == nil {
			parents = append(parents[:at+1], node)
			paths = append(paths[:at+1], path)
			continue
		}
		frames.Go(func() { r.readFrame(ctx, inner, depth+1) })
	}
}

func (r *reader) note(document page.Document) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reactions += document.Reactions
	for _, part := range document.LeftOut {
		if !slices.Contains(r.unread, part) {
			r.unread = append(r.unread, part)
		}
	}
}

// frameWithin returns the frame that the element shows, if any. Its rectangle must still be in its own viewport.
func (e *element) frameWithin(place *page.Projection) *frame {
	if place == nil || e.node.Rect == nil || e.node.Is(surface.StateHidden) {
		return nil
	}
	return &frame{view: e.frame.view, holder: e, inTop: e.frame.inTop.through(*place, *e.node.Rect)}
}

func (r *reader) readFrame(ctx context.Context, f *frame, depth int) {
	ctx, cancel := context.WithTimeout(ctx, within(ctx, framePatience))
	defer cancel()
	var err error = surface.Errorf(surface.ActionNotSupported, "it lies too deep")
	if depth <= deepestFrame {
		f.id, err = f.driver.FrameOf(ctx, f.holder.handle())
		if err == nil {
			err = r.read(ctx, f, depth)
		}
	}
	f.holder.node.URL = plain.WithoutPassword(f.URL)
	// A frame that is loaded again makes the refs into it stale.
	f.holder.node.Meaning = f.Token
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.unread = append(r.unread, fmt.Sprintf("%s was not read: %s", f.holder, surface.AsError(err).Message))
	}
}

// joinPath adds CSS steps to the parent's. A step from an id stands alone, and "?" marks a path that CSS cannot give.
func joinPath(parent, steps string) string {
	if strings.HasPrefix(steps, "#") {
		return steps
	}
	if parent == "?" || strings.HasPrefix(steps, "?") {
		return "?"
	}
	return parent + steps
}

// finish turns what the script said of a node into what the engine needs.
func (f *frame) finish(e *element, path string) {
	node := e.node
	node.Private = e
	node.Handle = f.Token + strconv.Itoa(e.number)
	node.URL = plain.WithoutPassword(node.URL)
	hasOwnSteps := node.Selector != ""
	node.Selector = ""
	if hasOwnSteps && path != "?" && node.Role != surface.RoleText {
		node.Selector = "css=" + path
	}
	// A styled upload button nearly always hides its input.
	node.WorksHidden = node.Takes(surface.Upload)
	node.OptionsAppear = node.Role == surface.RoleCombobox && node.NativeRole != "select"
	if node.Rect == nil {
		return
	}
	inTop := f.inTop.rect(*node.Rect)
	if len(node.Actions) > 0 && (!node.Rect.Bounds().Overlaps(f.Viewport.Bounds()) || !inTop.Bounds().Overlaps(f.top.Viewport.Bounds())) {
		node.States = append(node.States, surface.StateOffscreen)
	}
	*node.Rect = f.screen.place(inTop)
}

// Refresh implements surface.Refresher.
func (a *adapter) Refresh(ctx context.Context, _ *surface.Observation, node *surface.Node) (*surface.Node, error) {
	return elementOf(node).reread(ctx)
}

func (e *element) reread(ctx context.Context) (*surface.Node, error) {
	text, err := e.frame.call(ctx, e.String(), "describe", e.aim(nil))
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	line, err := page.ParseLine(text)
	if err != nil {
		return nil, err
	}
	e.frame.finish(&element{frame: e.frame, number: e.number, node: &line.Node}, "")
	return &line.Node, nil
}

// Watch implements surface.Watcher. The page itself says when it changes.
func (a *adapter) Watch(ctx context.Context, s surface.Surface) (<-chan struct{}, error) {
	client, tab := a.locate(s.ID)
	signals := make(chan struct{}, 1)
	go func() {
		var seen struct{ Version int }
		for rest := time.Duration(0); wait.Sleep(ctx, rest); {
			before := seen.Version
			e := element{frame: &frame{view: &view{driver: client, tab: driver.Tab{ID: tab}}}, node: &surface.Node{}}
			e.frame.Version = before
			rest = 50 * time.Millisecond
			if e.do(ctx, "awaitChange", arguments{"patience": changePatience.Milliseconds()}, &seen) != nil {
				seen.Version = 0
				rest = 500 * time.Millisecond
			}
			if seen.Version != before && len(signals) == 0 {
				signals <- struct{}{}
			}
		}
	}()
	return signals, nil
}
