package firefox

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/surface"
)

// tab is what the events have said of a page. The browser's lock guards it.
type tab struct {
	id, context, opener string
	url, title          string
	// loadError is the reason that its error page gives, if it shows one.
	loadError string
	// appeared is when it was first heard of, and navigated when Action last sent it somewhere.
	appeared, navigated time.Time
	// spare marks an empty tab that is not listed, and that the next Open takes. Firefox always needs at least one tab.
	spare, closed bool
	// stray is set on a Mac for a tab that neither Action nor a page has opened, until it has a page.
	stray bool
	// crashed is set while the tab shows Firefox's crash notice. The tab keeps the address that it had.
	crashed bool
	// navigation is the id of the one under way, if any, and parsed is when its document finished parsing.
	navigation string
	parsed     time.Time
	// suggestion is what the box of a prompt holds at first.
	suggestion string
	dialog     *surface.Dialog
	// signIn is set while the navigation waits for a name and a password.
	signIn bool
	// journal has its own lock.
	journal journal.Journal
	// rejections are touched only by the goroutine that reads events.
	rejections []rejection
	// changed is closed and replaced at each event.
	changed chan struct{}
}

const (
	eventPrefix = "browsingContext."
	// authRequired holds up no request, since nothing is intercepted.
	authRequired = "network.authRequired"
)

func eventNames() (names []string) {
	for name := range strings.FieldsSeq(`contextCreated contextDestroyed navigationStarted navigationCommitted navigationFailed
		domContentLoaded load fragmentNavigated userPromptOpened userPromptClosed`) {
		names = append(names, eventPrefix+name)
	}
	return slices.Concat(names, journalEvents, []string{authRequired})
}

// newerEvents are those that Firefox ESR 140 may refuse, and that a session can do without.
var newerEvents = []string{eventPrefix + "historyUpdated", downloadWillBegin, downloadEnd}

// event has the fields of every event that matters here.
type event struct {
	Context, Parent, OriginalOpener, Navigation, URL, Type, Message string
	DefaultValue                                                    string
	Response                                                        struct{ Status int }
}

func (b *browser) handle(m message) {
	b.noteDownload(m)
	b.noteHeldRequest(m)
	var e event
	if b.noteInJournal(m) || json.Unmarshal(m.Params, &e) != nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	name := strings.TrimPrefix(m.Method, eventPrefix)
	t := b.byContext[e.Context]
	switch {
	case name == "contextCreated" && e.Parent == "":
		isUnknown := t == nil
		t = b.tabFor(e.Context)
		t.stray = child.IsMac && isUnknown && e.OriginalOpener == "" && e.URL == blank
		if opener := b.byContext[e.OriginalOpener]; opener != nil {
			t.opener = opener.id
			b.byproducts.Opened(opener.id, t.id)
			b.secrets.Opened(opener.id, t.id)
		}
	case name == "contextCreated" && b.byContext[e.Parent] != nil:
		b.byContext[e.Context] = b.byContext[e.Parent]
	case t == nil:
	case name == "contextDestroyed":
		b.forget(t, e.Context)
	case name == "userPromptOpened":
		t.dialog = &surface.Dialog{Type: e.Type, Text: b.secrets.Conceal(t.id, e.Message)}
		t.suggestion = e.DefaultValue
	case name == "userPromptClosed":
		t.dialog = nil
		t.signIn = false
	case e.Context == t.context:
		if name == "navigationCommitted" {
			b.noteFirstPage(t, e.URL)
		}
		t.noteNavigation(name, e)
	}
	if t != nil {
		close(t.changed)
		t.changed = make(chan struct{})
	}
}

func (t *tab) noteNavigation(name string, e event) {
	switch name {
	case responseStarted:
		if e.Navigation != "" && e.Response.Status == http.StatusOK {
			t.signIn = false
		}
		// The page stays as it is, and no other event says so.
		if e.Navigation == t.navigation && (e.Response.Status == http.StatusNoContent || e.Response.Status == http.StatusResetContent) {
			t.navigation = ""
		}
	case authRequired:
		t.signIn = t.signIn || e.Navigation != ""
	case "navigationStarted":
		t.navigation = e.Navigation
		t.parsed = time.Time{}
		t.signIn = false
		t.loadError = ""
	case "navigationCommitted":
		t.signIn = false
		t.journal.Committed(e.Navigation)
		t.crashed = strings.HasPrefix(e.URL, "about:tabcrashed")
		if t.crashed {
			t.navigation = ""
			t.dialog = nil
			return
		}
		t.url = e.URL
		t.title = ""
		// It is no longer spare if the person has gone somewhere in it.
		t.spare = t.spare && e.URL == blank
	case "fragmentNavigated", "historyUpdated":
		t.url = e.URL
	case "domContentLoaded":
		t.parsed = time.Now()
	case "load", "navigationFailed", "downloadWillBegin":
		if e.Navigation == t.navigation || e.Navigation == "" {
			t.navigation = ""
			t.signIn = false
		}
	}
}

// tabFor returns the record of a page, which it makes on first sight.
func (b *browser) tabFor(context string) *tab {
	t := b.byContext[context]
	if t == nil {
		t = &tab{id: driver.NewTabID(), context: context, url: blank, appeared: time.Now(), changed: make(chan struct{})}
		b.byContext[context] = t
		b.byID[t.id] = t
	}
	return t
}

func (b *browser) forget(t *tab, context string) {
	delete(b.byContext, context)
	if context != t.context {
		return
	}
	t.closed = true
	delete(b.byID, t.id)
	for frame, holder := range b.byContext {
		if holder == t {
			delete(b.byContext, frame)
		}
	}
}

// Secrets implements driver.SecretKeeper.
func (b *browser) Secrets() *driver.Secrets { return &b.secrets }
