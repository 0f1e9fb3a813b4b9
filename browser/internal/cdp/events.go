package cdp

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/surface"
)

type targetInfo struct {
	TargetID, Type, Subtype, Title, URL, OpenerID string
	// EmbedderData says whether a tab is the selected one of its window, if the browser tells.
	EmbedderData struct{ TabActive *bool }
}

func (t targetInfo) isTab() bool {
	return t.Type == "page" && t.Subtype == "" && !strings.HasPrefix(t.URL, "devtools://")
}

// tab is what the events have said of a page. The driver's lock guards it.
type tab struct {
	id, target, opener string
	// session is empty until the page is attached to.
	session                  string
	loading, crashed, closed bool
	// known is what the browser last said of it.
	known targetInfo
	stray strayState
	// arrivals counts the navigations that have ended.
	arrivals int
	// parsed is when the document that is loading finished parsing.
	parsed time.Time
	// suggestion is what the box of a prompt holds at first.
	suggestion string
	dialog     *surface.Dialog
	hold       *hold
	requests   *requestWatch
	trust      *trustWatch
	// journal has its own lock. releasing holds the sessions whose logged objects are about to be released.
	journal   journal.Journal
	releasing map[string]bool
	replay    replayFilter
	// screencastSession is the session whose screencast keeps the tab drawing, until screencastUntil.
	screencastSession string
	screencastUntil   time.Time
	// failedLoad is the loader id of an error page, until it is known whether that page is a request for a sign-in.
	failedLoad string
	signIn     bool
	// sessions maps frames that have a process of their own, and the frames inside those, to their sessions.
	sessions map[string]string
	worlds   map[string]world
	// changed is closed and replaced at each event.
	changed chan struct{}
}

// event has the fields of every event that matters here.
type event struct {
	TargetID, SessionID, FrameID, Type, Message, Mode string
	URL, Disposition, DefaultPrompt                   string
	BackendNodeID                                     int
	TargetInfo                                        targetInfo
	Frame                                             struct{ ID, LoaderID, UnreachableURL string }
}

func (d *Driver) handle(m message) {
	var e event
	if d.noteInJournal(m) || d.noteDownload(m) || d.noteDocumentRequest(m) || json.Unmarshal(m.Params, &e) != nil {
		return
	}
	isPopUp := m.Method == "Target.attachedToTarget" && e.TargetInfo.OpenerID != ""
	if isPopUp || strings.HasPrefix(m.Method, "Page.javascriptDialog") {
		d.expectFocus()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	t := d.bySession[m.SessionID]
	switch m.Method {
	case "Target.attachedToTarget":
		t = d.attached(t, e)
	case "Target.detachedFromTarget":
		t = d.detached(e.SessionID)
	case "Target.targetDestroyed":
		t = d.byTarget[e.TargetID]
		if t != nil {
			d.forget(t)
		}
	case "Page.javascriptDialogOpening":
		if t != nil {
			t.dialog = &surface.Dialog{Type: e.Type, Text: d.secrets.Conceal(t.id, e.Message)}
			t.suggestion = e.DefaultPrompt
		}
	default:
		if t != nil {
			t.note(m, e)
			t.noteArrival(m.Method, e)
			d.noteSignIn(t, m, e)
			if m.Method == "Page.frameRequestedNavigation" && e.Disposition != "currentTab" {
				d.askedByPage = e.URL
			}
			d.noteTrust(t.trust, m)
		}
	}
	if t != nil {
		t.signal()
	}
}

func (d *Driver) expectFocus() {
	if d.options.TakesFocus != nil {
		d.options.TakesFocus()
	}
}

func (t *tab) signal() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *tab) note(m message, e event) {
	top := m.SessionID == t.session
	switch m.Method {
	case "Page.frameStartedLoading":
		if e.FrameID == t.target {
			t.loading = true
			t.parsed = time.Time{}
		}
	case "Page.frameStoppedLoading":
		t.loading = t.loading && e.FrameID != t.target
	case "Page.domContentEventFired":
		if top {
			t.parsed = time.Now()
		}
	case "Page.frameNavigated":
		delete(t.worlds, e.Frame.ID)
		if e.Frame.ID == t.target {
			t.journal.Committed(e.Frame.LoaderID)
		}
	case "Page.frameDetached":
		delete(t.worlds, e.FrameID)
	case "Page.javascriptDialogClosed":
		t.dialog = nil
	case "Page.fileChooserOpened":
		if t.hold != nil && t.hold.asked == nil {
			t.hold.asked = &chooser{session: m.SessionID, node: e.BackendNodeID, multiple: e.Mode == "selectMultiple"}
		}
	case "Inspector.targetCrashed":
		if top {
			t.crashed = true
			t.loading = false
			t.dialog = nil
			clear(t.worlds)
		}
	case "Inspector.targetReloadedAfterCrash":
		t.crashed = t.crashed && !top
	}
}

// tabFor returns the record of a page, which it makes on first sight.
func (d *Driver) tabFor(info targetInfo) *tab {
	t := d.byTarget[info.TargetID]
	if t == nil {
		t = &tab{id: driver.NewTabID(), target: info.TargetID, sessions: map[string]string{}, worlds: map[string]world{}, changed: make(chan struct{})}
		t.releasing = map[string]bool{}
		d.byTarget[t.target] = t
		d.byID[t.id] = t
	}
	if opener := d.byTarget[info.OpenerID]; opener != nil {
		if t.opener == "" {
			d.byproducts.Opened(opener.id, t.id)
			d.secrets.Opened(opener.id, t.id)
		}
		t.opener = opener.id
	}
	return t
}

func (d *Driver) forget(t *tab) {
	t.closed = true
	delete(d.byTarget, t.target)
	delete(d.byID, t.id)
}

// attached sets up a page, a frame or a worker. A new one is paused until then, so none of its dialogs or messages is missed.
func (d *Driver) attached(holder *tab, e event) *tab {
	session := e.SessionID
	t := holder
	defer d.conn.send(session, "Runtime.runIfWaitingForDebugger", nil)
	switch {
	case e.TargetInfo.isTab():
		t = d.tabFor(e.TargetInfo)
		t.session = session
		if d.mayBeStray(e.TargetInfo) {
			t.stray = strayArriving
			go d.judgeStray(t, session)
		}
		if d.options.Lazy && e.TargetInfo.URL != "about:blank" {
			t.journal.BeganLate()
		}
		// Without this, input to a tab that is not in front is lost with no error.
		d.conn.send(session, "Emulation.setFocusEmulationEnabled", params{"enabled": true})
		d.conn.send(session, "Inspector.enable", nil)
	case e.TargetInfo.Type == "iframe" && t != nil:
		t.sessions[e.TargetInfo.TargetID] = session
		delete(t.worlds, e.TargetInfo.TargetID)
	case t == nil:
		return nil
	}
	d.bySession[session] = t
	if e.TargetInfo.isTab() || e.TargetInfo.Type == "iframe" {
		d.conn.send(session, "Page.enable", nil)
	}
	d.record(t, session)
	d.conn.send(session, "Target.setAutoAttach", autoAttach("iframe", "worker", "worklet", "service_worker"))
	return t
}

func autoAttach(kinds ...string) params {
	var filter []params
	for _, kind := range kinds {
		filter = append(filter, params{"type": kind})
	}
	return params{"autoAttach": true, "flatten": true, "waitForDebuggerOnStart": true, "filter": filter}
}

func (d *Driver) detached(session string) *tab {
	t := d.bySession[session]
	delete(d.bySession, session)
	d.conn.abandon(session)
	if t == nil {
		return nil
	}
	for frame, its := range t.sessions {
		if its == session {
			delete(t.sessions, frame)
			delete(t.worlds, frame)
		}
	}
	if t.session == session {
		t.session = ""
		t.dialog = nil
		t.loading = false
		t.signIn = false
		t.screencastSession = ""
		clear(t.worlds)
	}
	return t
}

// Secrets implements driver.SecretKeeper.
func (d *Driver) Secrets() *driver.Secrets { return &d.secrets }
