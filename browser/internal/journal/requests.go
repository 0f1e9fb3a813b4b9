package journal

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

const (
	mostHeaders   = 60
	longestHeader = 500
)

// Asked adds a request. The id names it until it ends, and each step of a redirect has the same.
func (j *Journal) Asked(id string, request surface.Exchange, stack []surface.Call) {
	if !strings.HasPrefix(request.URL, "http") && !strings.HasPrefix(request.URL, "ws") && !strings.HasPrefix(request.URL, "file:") {
		return
	}
	request.URL = Cut(plain.WithoutPassword(request.URL), longestURL)
	request.Method = Cut(request.Method, longestHeader)
	request.Pending = true
	request.RequestHeaders = masked(request.RequestHeaders)
	request.RequestBody = maskedBody(request.RequestBody)
	if isIcon(request) {
		request.Type = "icon"
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.isHotUpdate(request) {
		j.current = j.last + 1
	}
	if j.open == nil {
		j.open = map[string]*record{}
	}
	r := &record{id: id, Entry: surface.Entry{Kind: surface.EntryRequest, Level: surface.LevelInfo, Stack: stack, Exchange: request}}
	j.open[id] = r
	j.add(&j.requests, r)
}

// isIcon reports what a browser asks for by itself, whether or not the page has one.
func isIcon(request surface.Exchange) bool {
	address, _, _ := strings.Cut(request.URL, "?")
	name := path.Base(address)
	return !request.Top && request.Type != "fetch" && (strings.HasPrefix(name, "favicon.") || strings.HasPrefix(name, "apple-touch-icon"))
}

// Answered notes the start of a response.
func (j *Journal) Answered(id string, status int, headers map[string]string) {
	j.change(id, func(r *record) {
		if r.Pending {
			r.Milliseconds = max(1, int(time.Since(r.Time).Milliseconds()))
		}
		r.Pending = false
		r.Cancelled = false
		r.Status = status
		r.ResponseHeaders = masked(headers)
	})
}

// Failed ends a request with the browser's reason. One that was cancelled is no error.
func (j *Journal) Failed(id, reason string, cancelled bool) {
	j.change(id, func(r *record) {
		r.Pending = false
		// A body that the page leaves unread is cancelled too, but its request was answered.
		r.Cancelled = cancelled && r.Status == 0
		// After an error's status, the browser only adds that it had no use for the body.
		if !cancelled && r.Status < http.StatusBadRequest {
			r.Failure = Cut(reason, longestHeader)
		}
		delete(j.open, id)
	})
}

// Finished ends a request, and reports whether its bodies are wanted. Those of scripts, styles and pictures never are.
func (j *Journal) Finished(id string) (wantsBodies bool) {
	j.change(id, func(r *record) {
		r.Pending = false
		wantsBodies = j.keepsBodies && (r.Type == "fetch" || r.Type == "document")
		delete(j.open, id)
	})
	return wantsBodies
}

func (j *Journal) change(id string, change func(*record)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.open[id]
	if r == nil {
		return
	}
	change(r)
	r.Level = surface.LevelInfo
	if r.Type != "icon" && (r.Status >= http.StatusBadRequest || r.Failure != "") {
		r.Level = surface.LevelError
	}
	j.weigh(&j.requests, r)
}

// KeepBodies has the bodies of later requests kept.
func (j *Journal) KeepBodies() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.keepsBodies = true
}

// KeepsBodies reports whether KeepBodies was called.
func (j *Journal) KeepsBodies() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.keepsBodies
}

// SetBodies gives a request that has finished its bodies.
func (j *Journal) SetBodies(id, sent, received string) {
	sent = maskedBody(sent)
	received = maskedBody(received)
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, r := range slices.Backward(j.requests.records) {
		if r.id == id {
			r.RequestBody = sent
			r.ResponseBody = received
			j.weigh(&j.requests, r)
			return
		}
	}
}

// masked hides credentials as they are recorded, so that the journal never holds them.
func masked(headers map[string]string) map[string]string {
	if len(headers) == 0 {
		return nil
	}
	kept := map[string]string{}
	for name, value := range headers {
		if len(kept) == mostHeaders {
			break
		}
		name = strings.ToLower(Cut(name, longestHeader))
		switch {
		case isCredential(name):
			value = sensitive.Hidden
		case name == "referer" || name == "location":
			value, _, _ = strings.Cut(plain.WithoutPassword(value), "?")
		}
		kept[name] = Cut(value, longestHeader)
	}
	return kept
}

func isCredential(header string) bool {
	if strings.HasPrefix(header, "access-control-") || strings.HasSuffix(header, "-authenticate") {
		return false
	}
	words := []string{"auth", "cookie", "token", "secret", "key", "session", "passw", "credential", "signature", "csrf", "xsrf", "jwt", "websocket-protocol"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(header, word) })
}

func headerBytes(headers map[string]string) (size int) {
	for name, value := range headers {
		size += len(name) + len(value)
	}
	return size
}
