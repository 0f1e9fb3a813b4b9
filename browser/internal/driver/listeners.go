package driver

import "context"

// ListenerFinder is a Driver that can see a page's event listeners, which no script can.
type ListenerFinder interface {
	// NotePressListeners tells the page script which nodes listen for a press, of the element and all inside it.
	NotePressListeners(ctx context.Context, element Element) error
	// ListenersAround returns those of the element and of everything around it, up to its window.
	ListenersAround(ctx context.Context, element Element) ([]Listener, error)
}

// Listener is one of the page's own.
type Listener struct {
	Type string
	// Direct is set if it also hears an event of the element's that does not bubble.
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
