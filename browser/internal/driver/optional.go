package driver

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
)

// TabCache is a Driver that can describe a tab that has loaded without asking the browser. Its URL and title may be out of date.
type TabCache interface {
	CachedTab(tab string) (Tab, bool)
}

// Pipeliner is a Driver that can send a second call of the script without waiting for the answer to the first.
type Pipeliner interface {
	// CallBoth gives both methods the same JSON. The second only reads. Its answer is "" if it fails, and the error is the first's.
	CallBoth(ctx context.Context, at Frame, first, second, json string) (firstAnswer, secondAnswer string, err error)
}

// IdleSensor is a Driver that can tell when a page is done with the answers to its requests.
type IdleSensor interface {
	// BecomesIdle waits until the page has no task queued. It is false if the page may have put work off until later.
	BecomesIdle(ctx context.Context, tab string) bool
}

// ChooserHolder is a Driver that can keep a page's file choosers from opening a window.
type ChooserHolder interface {
	// HoldChoosers is called before input to a frame. Unless haveFiles is set, the page is told that each chooser was cancelled.
	HoldChoosers(ctx context.Context, at Frame, haveFiles bool) error
	// ReleaseChoosers reports whether the page has asked for files since. With paths, it waits for the page to ask and
	// gives them. The hold then lasts for another ChooserLinger, or until the person uses the page.
	ReleaseChoosers(ctx context.Context, at Frame, paths []string, wait time.Duration) (asked bool, err error)
}

const (
	// ChooserLinger is how long after a click a browser lets a page open a chooser.
	ChooserLinger = 5 * time.Second
	// LongestHold ends a hold whose command has died.
	LongestHold = time.Minute
	// HoldTimeout keeps a page that is busy or navigating from holding up an action that has no files to give.
	HoldTimeout = 300 * time.Millisecond
)

// RequestWatcher is a Driver that can see the requests that a page's scripts make.
type RequestWatcher interface {
	// WatchRequests is called before input to a frame.
	WatchRequests(ctx context.Context, at Frame) error
	// AwaitRequests waits until the server has answered the requests made since, but no longer than wait.
	AwaitRequests(ctx context.Context, at Frame, wait time.Duration) (Requests, error)
}

// Requests counts what a page has asked for since the watch began, and how many of those are still unanswered.
type Requests struct{ Made, Open int }

// ListenerFinder is a Driver that can see a page's event listeners, which no script can.
type ListenerFinder interface {
	// ListenersAround returns the listeners of the element and of its ancestors, up to its window.
	ListenersAround(ctx context.Context, element Element) ([]Listener, error)
}

// Listener is one of the page's own.
type Listener struct {
	Type string
	// Direct is set if it also gets those events of the element that do not bubble.
	Direct bool
	// TestsTrust is set if its source asks whether the event is a real one.
	TestsTrust bool
}

// HearsPress reports a listener for a button of the pointer.
func (l Listener) HearsPress() bool {
	switch l.Type {
	case "click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup":
		return true
	default:
		return false
	}
}

// Journalist is a Driver that records what each tab logs and asks for.
type Journalist interface {
	// Journal asks the browser nothing unless the query is for bodies, so a dialog or a busy page does not hold it up.
	Journal(ctx context.Context, tab string, query surface.JournalQuery) (surface.Journal, error)
}
