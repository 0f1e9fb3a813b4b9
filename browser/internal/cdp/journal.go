package cdp

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/surface"
)

// bodyTimeout bounds the wait for a body that the browser already has.
const bodyTimeout = 5 * time.Second

var _ driver.Journalist = (*Driver)(nil)

// Journal implements driver.Journalist.
func (d *Driver) Journal(ctx context.Context, id string, query surface.JournalQuery) (surface.Journal, error) {
	t, session, err := d.attach(ctx, id)
	if err != nil {
		return surface.Journal{}, err
	}
	read := t.journal.Read(query)
	if query.Bodies && !read.KeptBodies {
		t.journal.KeepBodies()
		d.mu.Lock()
		for other, holder := range d.bySession {
			if holder == t && other != session {
				d.recordRequests(t, other)
			}
		}
		d.mu.Unlock()
		_ = d.await(ctx, t, d.recordRequests(t, session), nil)
	}
	return read, nil
}

// record has a page, a frame or a worker report to the tab's journal.
func (d *Driver) record(t *tab, session string) {
	d.recordRequests(t, session)
	d.conn.send(session, "Runtime.enable", nil)
	// The browser would otherwise take 200 calls for each message and each error that is made.
	d.conn.send(session, "Runtime.setMaxCallStackSizeToCapture", params{"size": journal.DeepestCall})
	d.conn.send(session, "Log.enable", nil)
}

func (d *Driver) recordRequests(t *tab, session string) command {
	// With no room for them, the browser keeps no bodies.
	sizes := params{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1}
	if t.journal.KeepsBodies() {
		sizes = params{"maxTotalBufferSize": 4 * journal.MostBytes, "maxResourceBufferSize": journal.MostBytes, "maxPostDataSize": 1}
	}
	return d.conn.send(session, "Network.enable", sizes)
}

// noteInJournal reports whether the event was one for the journal alone.
func (d *Driver) noteInJournal(m message) bool {
	domain, name, _ := strings.Cut(m.Method, ".")
	if domain != "Network" && domain != "Runtime" && domain != "Log" {
		return false
	}
	d.mu.Lock()
	t := d.bySession[m.SessionID]
	d.mu.Unlock()
	switch {
	case t == nil:
	case domain == "Network":
		d.noteRequest(t, name, m)
	default:
		d.noteMessage(t, name, m)
	}
	return true
}

type response struct {
	Status  int
	Headers map[string]string
}

type networkEvent struct {
	RequestID, FrameID, Type, URL string
	Request                       struct {
		URL, Method string
		Headers     map[string]string
	}
	Initiator struct {
		Type  string
		Stack journal.Stack
	}
	Response                               response
	RedirectResponse                       *response
	ErrorText, ErrorMessage, BlockedReason string
	CorsErrorStatus                        struct{ CorsError string }
	Canceled                               bool
}

func (d *Driver) noteRequest(t *tab, name string, m message) {
	// These are most of the events, and the largest.
	if name == "dataReceived" || strings.HasSuffix(name, "ExtraInfo") || name == "webSocketFrameReceived" || name == "webSocketFrameSent" {
		return
	}
	var e networkEvent
	if json.Unmarshal(m.Params, &e) != nil {
		return
	}
	switch name {
	case "requestWillBeSent":
		if e.RedirectResponse != nil {
			t.journal.Answered(e.RequestID, e.RedirectResponse.Status, e.RedirectResponse.Headers)
		}
		request := surface.Exchange{URL: e.Request.URL, Method: e.Request.Method, Type: e.kind(), RequestHeaders: e.Request.Headers}
		request.Top = e.Type == "Document" && e.FrameID == t.target
		t.journal.Asked(e.RequestID, request, e.Initiator.Stack.Calls())
	case "webSocketCreated":
		t.journal.Asked(e.RequestID, surface.Exchange{URL: e.URL, Method: "GET", Type: "websocket"}, e.Initiator.Stack.Calls())
	case "responseReceived", "webSocketHandshakeResponseReceived":
		t.journal.Answered(e.RequestID, e.Response.Status, e.Response.Headers)
	case "loadingFailed":
		t.journal.Failed(e.RequestID, e.reason(), e.Canceled || e.ErrorText == "net::ERR_ABORTED")
	case "webSocketFrameError":
		t.journal.Failed(e.RequestID, cmp.Or(e.ErrorMessage, "failed"), strings.Contains(e.ErrorMessage, "closed before"))
	case "loadingFinished", "webSocketClosed":
		if t.journal.Finished(e.RequestID) {
			go d.keepBodies(t, m.SessionID, e.RequestID)
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.requests != nil {
		t.requests.note(m.Method, e)
		t.signal()
	}
}

func (e networkEvent) kind() string {
	switch {
	case e.Type == "XHR":
		return "fetch"
	case e.Type == "Other" && e.Initiator.Type == "other" && isPicture(e.Request.URL):
		// The page's own pictures are of the type Image.
		return "icon"
	default:
		return strings.ToLower(e.Type)
	}
}

func isPicture(address string) bool {
	address, _, _ = strings.Cut(address, "?")
	return strings.HasSuffix(address, ".ico") || strings.HasSuffix(address, ".png") || strings.HasSuffix(address, ".svg")
}

func (e networkEvent) reason() string {
	switch {
	case e.CorsErrorStatus.CorsError != "":
		return "CORS: " + e.CorsErrorStatus.CorsError
	case e.BlockedReason != "":
		return "blocked: " + e.BlockedReason
	default:
		return cmp.Or(e.ErrorText, "failed")
	}
}

func (d *Driver) keepBodies(t *tab, session, id string) {
	ctx, cancel := context.WithTimeout(context.Background(), bodyTimeout)
	defer cancel()
	body := func(method string) string {
		var result struct {
			PostData, Body string
			Base64Encoded  bool
		}
		_ = d.await(ctx, nil, d.conn.send(session, method, params{"requestId": id}), &result)
		text := result.PostData + result.Body
		if !result.Base64Encoded {
			return text
		}
		decoded, _ := base64.StdEncoding.DecodeString(text)
		return string(decoded)
	}
	t.journal.SetBodies(id, body("Network.getRequestPostData"), body("Network.getResponseBody"))
}
