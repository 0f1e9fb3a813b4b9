package firefox

import (
	"context"
	"encoding/json"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// browser implements driver.Browser.
type browser struct {
	process    *child.Process
	program    string
	pid        int
	headless   bool
	conn       *conn
	byproducts driver.Byproducts
	secrets    driver.Secrets
	// openCloseMu is held to open or close a tab.
	openCloseMu sync.Mutex

	mu sync.Mutex
	// byContext also maps each frame to its tab.
	byID, byContext map[string]*tab
}

func newBrowser(process *child.Process, command *exec.Cmd, headless bool) *browser {
	return &browser{
		process: process, program: command.Path, pid: command.Process.Pid, headless: headless, byID: map[string]*tab{}, byContext: map[string]*tab{},
	}
}

// ask runs a command, and decodes its result into the pointer unless that is nil.
func (b *browser) ask(ctx context.Context, t *tab, method string, arguments params, result any) error {
	m, err := b.exchange(ctx, t, method, arguments)
	switch {
	case err != nil:
		return err
	case m.Error != "":
		return translateError(m)
	case result != nil && json.Unmarshal(m.Result, result) != nil:
		return driver.ScriptFailed("an unreadable answer")
	default:
		return nil
	}
}

// exchange sends a command and waits for its answer. With a tab, it also ends at any obstacle that would keep the page from answering.
func (b *browser) exchange(ctx context.Context, t *tab, method string, arguments params) (message, error) {
	if _, obstacle := b.obstacle(t); obstacle != nil {
		return message{}, obstacle
	}
	id, answer := b.conn.send(method, arguments)
	defer b.conn.take(id)
	for {
		changed, obstacle := b.obstacle(t)
		if obstacle != nil && len(answer) == 0 {
			return message{}, obstacle.After(surface.Delivered)
		}
		select {
		case m := <-answer:
			return m, nil
		case <-changed:
		case <-b.conn.ended:
			return message{}, driver.BrowserGone().After(surface.Uncertain)
		case <-ctx.Done():
			return message{}, driver.NoAnswer(ctx)
		}
	}
}

// obstacle returns what keeps a tab from answering, or nil, and a channel that is closed at its next event.
func (b *browser) obstacle(t *tab) (changed <-chan struct{}, obstacle *surface.Error) {
	if t == nil {
		return nil, nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case t.closed:
		obstacle = driver.NoSuchTab()
	case t.dialog != nil:
		obstacle = driver.DialogError(t.dialog)
	case t.signIn:
		obstacle = driver.SignInNeeded(b.headless)
	}
	return t.changed, obstacle
}

// translateError turns the protocol's error into one of Action's.
func translateError(m message) error {
	switch {
	case strings.Contains(m.Message, "destroyed before query"), strings.Contains(m.Message, "Discarded"):
		return driver.PageLeft().After(surface.Delivered)
	case m.Error == "no such frame", m.Error == "no such node":
		return driver.PageLeft()
	case m.Error == "no such alert":
		return driver.NoDialog()
	case m.Error == "move target out of bounds":
		return surface.Refusef("stable", "the page moved under the pointer")
	default:
		return surface.Errorf(surface.ActionFailed, "the browser refused: %.200s", m.Message).After(surface.Uncertain).With("reason", m.Error)
	}
}

func (b *browser) known(id string) (*tab, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.byID[id]; t != nil {
		return t, nil
	}
	return nil, driver.NoSuchTab()
}

// until waits for a condition on a tab, which is tested under the lock at each event.
func (b *browser) until(ctx context.Context, t *tab, limit time.Duration, condition func() bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		b.mu.Lock()
		changed := t.changed
		holds := condition()
		b.mu.Unlock()
		if holds {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		case <-b.conn.ended:
			return
		}
	}
}
