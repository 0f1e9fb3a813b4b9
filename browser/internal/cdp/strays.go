package cdp

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
)

// macOS gives the person's links, and their clicks in the Dock, to any running copy of their browser: also to Action's,
// even if that is headless. A tab that appears with no opener is a stray, and may be one of those.
//
// Only a tab's history tells a link from another app from one that a page has opened, and a tab has no history before
// it has loaded something. So a stray is given an empty page at first. Its link may work only once, or sign a profile in.

const (
	strayTimeout = 10 * time.Second
	strayPoll    = 20 * time.Millisecond
)

// strayState is how far a stray has come. Other tabs have the zero value.
type strayState int

const (
	strayArriving strayState = iota + 1
	// strayEmptied has been given an empty page in place of its own.
	strayEmptied
)

// watchForStrays has each request for a document wait for noteDocumentRequest.
func (d *Driver) watchForStrays() {
	if d.options.HandOver != nil {
		d.conn.send("", "Fetch.enable", params{"patterns": []params{{"urlPattern": "http*", "resourceType": "Document"}}})
	}
}

func (d *Driver) mayBeStray(info targetInfo) bool {
	return d.options.HandOver != nil && info.OpenerID == "" && info.URL != "about:blank" && info.URL != frontPage
}

// noteDocumentRequest reports whether the message was a request that waits for the driver.
func (d *Driver) noteDocumentRequest(m message) bool {
	if m.Method != "Fetch.requestPaused" || m.SessionID != "" {
		return false
	}
	var paused struct {
		RequestID, FrameID string
		Request            struct {
			URL, URLFragment, Method string
			Headers                  struct{ Referer string }
		}
	}
	_ = json.Unmarshal(m.Params, &paused)
	request := paused.Request
	d.mu.Lock()
	defer d.mu.Unlock()
	t := d.byTarget[paused.FrameID]
	if t != nil && t.stray == strayArriving {
		isFromPage := request.Method != http.MethodGet || request.Headers.Referer != "" || request.URL+request.URLFragment == d.askedByPage
		if !isFromPage {
			t.stray = strayEmptied
			d.conn.send("", "Fetch.fulfillRequest", params{"requestId": paused.RequestID, "responseCode": http.StatusOK, "body": "", "responseHeaders": []params{
				{"name": "Content-Type", "value": "text/html"}, {"name": "Cache-Control", "value": "no-store"},
			}})
			return true
		}
		t.stray = 0
	}
	d.conn.send("", "Fetch.continueRequest", params{"requestId": paused.RequestID})
	return true
}

// judgeStray hands the tab over and closes it, or else lets it have its page.
func (d *Driver) judgeStray(t *tab, session string) {
	first := d.firstEntry(session)
	d.mu.Lock()
	state := t.stray
	t.stray = 0
	d.mu.Unlock()
	address, isPersons := first.fromOutside(d.options.Headless)
	switch {
	case state != 0 && isPersons && d.options.HandOver(address) == nil:
		d.conn.send("", "Target.closeTarget", params{"targetId": t.target})
	case state == strayEmptied:
		d.conn.send(session, "Page.reload", nil)
	}
}

type historyEntry struct{ UserTypedURL, TransitionType string }

// firstEntry polls, since a tab that the browser opens by itself may load before any of its events are heard.
func (d *Driver) firstEntry(session string) (first historyEntry) {
	ctx, cancel := context.WithTimeout(context.Background(), strayTimeout)
	defer cancel()
	wait.Until(ctx, strayPoll, func() bool {
		var history struct{ Entries []historyEntry }
		if d.await(ctx, nil, d.conn.send(session, "Page.getNavigationHistory", nil), &history) == nil && len(history.Entries) > 0 {
			first = history.Entries[0]
		}
		return first.UserTypedURL != ""
	})
	return first
}

// fromOutside gives the link that another app has opened, or "" for a click in the Dock.
func (e historyEntry) fromOutside(isHeadless bool) (address string, ok bool) {
	switch scheme, _, _ := strings.Cut(e.UserTypedURL, ":"); scheme {
	case "http", "https", "file":
		return e.UserTypedURL, e.TransitionType == "auto_toplevel"
	default:
		// In a window that the person can see, they may have opened the tab there on purpose.
		return "", isHeadless && (e.UserTypedURL == "chrome://newtab/" || e.UserTypedURL == "chrome://new-tab-page/")
	}
}
