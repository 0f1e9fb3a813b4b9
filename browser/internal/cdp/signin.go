package cdp

import (
	"context"
	"net/http"
	"time"
)

// statusTimeout bounds the wait for an error page's status.
const statusTimeout = 2 * time.Second

// checkForSignIn finds out whether an error page is a request for a sign-in. Chrome shows its sign-in box over an empty
// error page, and reports the box only to a client that intercepts requests. The page itself knows its HTTP status.
func (d *Driver) checkForSignIn(t *tab, session, load string) {
	ctx, cancel := context.WithTimeout(context.Background(), statusTimeout)
	defer cancel()
	var answer struct{ Result struct{ Value int } }
	_ = d.await(ctx, nil, d.conn.send(session, "Runtime.evaluate", params{"expression": `performance.getEntriesByType("navigation")[0].responseStatus`}), &answer)
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.failedLoad != load {
		return
	}
	status := answer.Result.Value
	t.failedLoad = ""
	t.signIn = status == http.StatusUnauthorized || status == http.StatusProxyAuthRequired
	if t.signIn {
		d.expectFocus()
	}
	t.signal()
}

// noteSignIn follows the top document's loads. The lock is held.
func (d *Driver) noteSignIn(t *tab, m message, e event) {
	switch {
	case m.Method == "Page.frameNavigated" && e.Frame.ID == t.target:
		// The box takes the focus as it opens and as it closes.
		if t.signIn || e.Frame.UnreachableURL != "" {
			d.expectFocus()
		}
		t.signIn = false
		t.failedLoad = ""
		if e.Frame.UnreachableURL != "" {
			t.failedLoad = e.Frame.LoaderID
			go d.checkForSignIn(t, m.SessionID, t.failedLoad)
		}
	case m.Method == "Page.frameStartedLoading" && e.FrameID == t.target && t.signIn:
		d.expectFocus()
		t.signIn = false
	}
}

func (d *Driver) wantsSignIn(ctx context.Context, t *tab) (wants bool) {
	d.until(ctx, t, statusTimeout, func() bool {
		wants = t.signIn
		return t.failedLoad == ""
	})
	return wants
}
