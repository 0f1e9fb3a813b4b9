package browser

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// lookAgainTimeout keeps a busy page from holding up an action that is done.
	lookAgainTimeout = 2 * time.Second
	framePause       = 10 * time.Millisecond
)

// secondLook is a page as it is after an action.
type secondLook struct {
	Token, URL, Title string
	Status            int
	Awaits            host.Awaited
	Invalid           []surface.InvalidField
	// Reacting is set, and nothing else, while the page is not done. Unread is set if its tree was not read.
	Reacting, Unread bool
	// HasNoSecret is set if nothing that a password field holds is in the lines.
	HasNoSecret bool

	lines       string
	waited      bool
	observation *surface.Observation
}

// vouchesFor reports texts that are all parts of lines in which the page has found no password.
func (l *secondLook) vouchesFor(texts []*string) bool {
	return l.HasNoSecret && !slices.ContainsFunc(texts, func(text *string) bool { return !strings.Contains(l.lines, *text) })
}

// earlierLook lets a reader take over the parts of an earlier tree that the page has not touched since.
type earlierLook struct {
	// documents is the script's Earlier.
	documents map[string]*earlierDocument
	// missed is set once the script has pointed to a part that the tree lacks.
	missed bool
}

type earlierDocument struct {
	Version int   `json:"version"`
	Fresh   []int `json:"fresh"`
	// nodes are by their numbers.
	nodes map[int]*surface.Node
}

// newEarlierLook has the target read again, since its value may change with no mutation, and the frames around it.
func newEarlierLook(step surface.Step) *earlierLook {
	look := &earlierLook{documents: map[string]*earlierDocument{}}
	var last *frame
	var document *earlierDocument
	for node := range step.Observation.Tree.All() {
		e := elementOf(node)
		if e.frame != last {
			last = e.frame
			document = look.documentOf(last)
		}
		document.nodes[e.number] = node
	}
	for e := elementOf(step.Target); e != nil; e = e.frame.holder {
		if document := look.documents[e.frame.Token]; e.number != e.frame.Root {
			document.Fresh = append(document.Fresh, e.number)
		}
	}
	return look
}

func (l *earlierLook) documentOf(f *frame) *earlierDocument {
	if l.documents[f.Token] == nil {
		l.documents[f.Token] = &earlierDocument{Version: f.Version, Fresh: []int{}, nodes: make(map[int]*surface.Node, f.size)}
	}
	return l.documents[f.Token]
}

// take returns an earlier node with all that is in it. If there is none, it has the element read at the next try.
func (l *earlierLook) take(token string, number int) *surface.Node {
	document := l.documents[token]
	if document == nil {
		l.missed = true
		return nil
	}
	if node := document.nodes[number]; node != nil && !node.Is(surface.StateHidden) {
		return node
	}
	l.missed = true
	document.Fresh = append(document.Fresh, number)
	return nil
}

// reuse puts an earlier node in the tree.
func (r *reader) reuse(f *frame, number int, parent *surface.Node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if node := r.earlier.take(f.Token, number); node != nil {
		parent.Children = append(parent.Children, node)
	}
}

// lookAgain returns nil if the page does not answer.
func (r *sequelReader) lookAgain(ctx context.Context) *secondLook {
	ctx, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, lookAgainTimeout))
	defer cancel()
	earlier := newEarlierLook(r.step)
	var inner secondLook
	if f := elementOf(r.step.Target).frame; f != r.top {
		inner, _, _ = r.askWhenDone(ctx, f.address(), arguments{"earlier": earlier.documents})
	}
	look, err := r.readAgain(ctx, earlier)
	if err == nil && earlier.missed {
		waited := look.waited
		earlier.missed = false
		look, err = r.readAgain(ctx, earlier)
		look.waited = waited
	}
	if err != nil {
		r.ranOutOfTime = ctx.Err() != nil || surface.CodeOf(err) == surface.AppUnresponsive
		return nil
	}
	if earlier.missed {
		look.observation = nil
		look.Unread = true
	}
	look.waited = look.waited || inner.waited
	look.Invalid = append(look.Invalid, inner.Invalid...)
	if look.Awaits == "" && inner.Awaits != host.AwaitedPage {
		look.Awaits = inner.Awaits
	}
	return &look
}

func (r *sequelReader) readAgain(ctx context.Context, earlier *earlierLook) (secondLook, error) {
	builder := reader{options: surface.ObserveOptions{CSS: r.css}, earlier: earlier}
	request := builder.request()
	request["read"] = true
	look, text, err := r.askWhenDone(ctx, r.top.address(), request)
	if err != nil || look.Unread {
		return look, err
	}
	v := &view{driver: r.driver, tab: r.tab, screen: r.screen}
	v.top = &frame{view: v, inTop: unprojected()}
	var lines []page.Line
	v.top.Document, lines, err = page.ParseObservation(text)
	if err != nil {
		return look, err
	}
	v.tab.URL = look.URL
	v.tab.Title = look.Title
	v.screen = mappingOf(v.tab, v.top.Document)
	root := &surface.Node{Role: "document", Name: look.Title}
	root.Private = &element{frame: v.top, node: root, number: v.top.Root}
	builder.build(ctx, v.top, lines, root, 0)
	// What a frame had must not count as gone because it did not answer.
	look.Unread = builder.missesFrame && r.step.Observation.Partial == ""
	if look.Unread {
		return look, nil
	}
	look.observation = &surface.Observation{Surface: surfaceOf(v.tab), Tree: root, Source: surface.ChannelDOM, Private: v}
	look.observation.Surface.Instance = look.Token
	return look, nil
}

// askWhenDone asks a document until it has finished reacting, and also returns the text that follows its answer.
func (r *sequelReader) askWhenDone(ctx context.Context, at driver.Frame, request arguments) (secondLook, string, error) {
	began := time.Now()
	for waited := false; ; waited = true {
		request["waited"] = time.Since(began).Milliseconds()
		if deadline, _ := ctx.Deadline(); time.Until(deadline) < time.Since(began) {
			// Little time is left, so the page is read as it is.
			request["waited"] = time.Hour.Milliseconds()
		}
		encoded, _ := json.Marshal(request)
		text, err := r.driver.Call(ctx, at, "observeSequel", string(encoded))
		if err != nil {
			return secondLook{}, "", err
		}
		head, rest, _ := strings.Cut(text, "\n")
		look := secondLook{waited: waited, lines: rest}
		if json.Unmarshal([]byte(head), &look) != nil {
			return look, "", driver.ScriptFailed("an unreadable answer")
		}
		if !look.Reacting {
			return look, rest, nil
		}
		if !wait.Sleep(ctx, framePause) {
			return look, "", driver.NoAnswer(ctx)
		}
	}
}
