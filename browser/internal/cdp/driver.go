package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// Options describe the browser at the other end.
type Options struct {
	App      string
	PID      int
	Headless bool
	// Lazy attaches to a tab only when it is used, since Chrome shows the person a bar for each.
	Lazy bool
	// TakesFocus, if set, is called when Chrome may take the focus: for a pop-up, or a dialog or a sign-in box that
	// opens or closes. It must not block.
	TakesFocus func()
	// HandOver, if set, is given each link of the person's that the system sends to this browser, or "" when they ask for a window.
	HandOver func(address string) error
}

// Driver implements driver.Driver.
type Driver struct {
	options    Options
	conn       *conn
	byproducts driver.Byproducts
	secrets    driver.Secrets

	mu                        sync.Mutex
	byID, byTarget, bySession map[string]*tab
	// askedByPage is the last address that a page has asked to open in a new tab.
	askedByPage string
	// attaching keeps two calls from attaching to one tab.
	attaching sync.Mutex
}

var _ driver.Driver = (*Driver)(nil)

// Connect returns once the browser has answered. The driver ends with the transport.
func Connect(ctx context.Context, transport Transport, options Options) (*Driver, error) {
	d := &Driver{options: options, conn: newConn(transport), byID: map[string]*tab{}, byTarget: map[string]*tab{}, bySession: map[string]*tab{}}
	go d.conn.run(d.handle)
	if !options.Lazy {
		d.conn.send("", "Target.setAutoAttach", autoAttach("page"))
		d.watchDownloads()
		d.watchForStrays()
	}
	return d, d.Ask(ctx, "Target.setDiscoverTargets", params{"discover": true, "filter": []params{{"type": "page"}}}, nil)
}

// Ended is closed when the transport has failed.
func (d *Driver) Ended() <-chan struct{} { return d.conn.ended }

// Ask runs a command of the browser itself, and decodes its result into the pointer unless that is nil.
func (d *Driver) Ask(ctx context.Context, method string, arguments map[string]any, result any) error {
	return translateError(d.await(ctx, nil, d.conn.send("", method, arguments), result))
}

// await waits for a command's answer. With a tab, it also ends at any obstacle that would keep the page from answering.
func (d *Driver) await(ctx context.Context, t *tab, sent command, result any) error {
	defer d.conn.take(sent.id)
	for {
		changed, obstacle := d.obstacle(t)
		if obstacle != nil && len(sent.done) == 0 {
			if obstacle.Code == surface.ActionFailed {
				return obstacle.After(surface.Uncertain)
			}
			return obstacle.After(surface.Delivered)
		}
		select {
		case m := <-sent.done:
			if m.Error != nil {
				return m.Error
			}
			if result == nil {
				return nil
			}
			return json.Unmarshal(m.Result, result)
		case <-changed:
		case <-d.conn.ended:
			return driver.BrowserGone().After(surface.Uncertain)
		case <-ctx.Done():
			return d.noAnswer(ctx, t)
		}
	}
}

// noAnswer points to a dialog in a tab's pop-up or opener. The two may share a process, which the dialog then stops.
func (d *Driver) noAnswer(ctx context.Context, t *tab) *surface.Error {
	failure := driver.NoAnswer(ctx)
	if t == nil || failure.Code != surface.AppUnresponsive {
		return failure
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, other := range d.byID {
		if other.dialog != nil && (other.opener == t.id || other.id == t.opener) {
			return failure.Suggest("A dialog in its pop-up or its opener may be holding it up. `action-tui surfaces` shows which tab is waiting.")
		}
	}
	return failure
}

// obstacle returns what keeps a tab from answering, or nil, and a channel that is closed at its next event.
func (d *Driver) obstacle(t *tab) (changed <-chan struct{}, obstacle *surface.Error) {
	if t == nil {
		return nil, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case t.closed:
		obstacle = driver.NoSuchTab()
	case t.crashed:
		obstacle = driver.Crashed()
	case t.dialog != nil:
		obstacle = driver.DialogError(t.dialog)
	}
	return t.changed, obstacle
}

// translateError turns the protocol's error into one of Action's.
func translateError(err error) error {
	refused, ok := errors.AsType[*failure](err)
	switch {
	case !ok:
		return err
	case wasGone(err):
		return driver.PageLeft()
	case mentions(refused, "context was destroyed", "navigated or closed", "Promise was collected"):
		return driver.PageLeft().After(surface.Delivered)
	case mentions(refused, "No target with given id"):
		return driver.NoSuchTab()
	default:
		return surface.Errorf(surface.ActionFailed, "the browser refused: %.200s", refused.Message)
	}
}

// wasGone reports a command that did not run, since its document or frame was no longer there.
func wasGone(err error) bool {
	refused, ok := errors.AsType[*failure](err)
	return ok && mentions(refused, "Cannot find context", "Could not find object", "No frame", "Session with given id not found", "Not attached to an active page")
}

func mentions(f *failure, phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(f.Message, phrase) {
			return true
		}
	}
	return false
}

func (d *Driver) known(id string) (*tab, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t := d.byID[id]; t != nil {
		return t, nil
	}
	return nil, driver.NoSuchTab()
}

// attach returns a tab with its session.
func (d *Driver) attach(ctx context.Context, id string) (*tab, string, error) {
	t, err := d.known(id)
	if err != nil {
		return nil, "", err
	}
	if session := d.sessionOf(t, ""); session != "" {
		return t, session, nil
	}
	d.attaching.Lock()
	defer d.attaching.Unlock()
	if d.sessionOf(t, "") == "" {
		if err := d.Ask(ctx, "Target.attachToTarget", params{"targetId": t.target, "flatten": true}, nil); err != nil {
			return nil, "", surface.AsError(err).After(surface.NotDelivered)
		}
	}
	return t, d.sessionOf(t, ""), nil
}

// ready is attach for a command that the page itself must answer.
func (d *Driver) ready(ctx context.Context, id string) (*tab, string, error) {
	t, session, err := d.attach(ctx, id)
	if err != nil {
		return nil, "", err
	}
	if _, obstacle := d.obstacle(t); obstacle != nil {
		return nil, "", obstacle
	}
	if d.wantsSignIn(ctx, t) {
		return nil, "", driver.SignInNeeded(d.options.Headless)
	}
	return t, session, nil
}

// hasOtherSessions reports a tab that has a worker, or a frame in another process. The lock is held.
func (d *Driver) hasOtherSessions(t *tab) bool {
	for session, its := range d.bySession {
		if its == t && session != t.session {
			return true
		}
	}
	return false
}

func (d *Driver) sessionOf(t *tab, frame string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if session := t.sessions[frame]; session != "" {
		return session
	}
	return t.session
}

// until waits for a condition on a tab, which is tested under the lock at each event.
func (d *Driver) until(ctx context.Context, t *tab, limit time.Duration, condition func() bool) bool {
	timeout := time.After(limit)
	for {
		d.mu.Lock()
		changed := t.changed
		holds := condition()
		d.mu.Unlock()
		if holds {
			return true
		}
		select {
		case <-changed:
		case <-timeout:
			return false
		case <-ctx.Done():
			return false
		case <-d.conn.ended:
			return false
		}
	}
}
