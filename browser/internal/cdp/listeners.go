package cdp

import (
	"context"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/action-tui/action/browser/internal/driver"
)

var _ driver.ListenerFinder = (*Driver)(nil)

type remoteObject struct{ ObjectID, Description string }

type listenerList struct {
	Listeners []struct {
		Type          string
		UseCapture    bool
		BackendNodeID int
		Handler       remoteObject
	}
}

// eventPath runs among the page's own scripts, since Chrome shows a window's listeners only to their own world.
const eventPath = `function () {
  const path = [];
  for (let at = this; at && !path.includes(at); at = at.assignedSlot ?? at.parentNode ?? at.host) path.push(at);
  return [...path, window];
}`

var lastObjectGroup atomic.Int64

// objectGroup returns a name under which the page keeps objects until release is called.
func (d *Driver) objectGroup(session string) (name string, release func()) {
	name = "action" + strconv.FormatInt(lastObjectGroup.Add(1), 10)
	return name, func() { d.conn.send(session, "Runtime.releaseObjectGroup", params{"objectGroup": name}) }
}

// NotePressListeners implements driver.ListenerFinder.
func (d *Driver) NotePressListeners(ctx context.Context, element driver.Element) error {
	var found listenerList
	t, w, err := d.onElement(ctx, element, "DOMDebugger.getEventListeners", params{"depth": -1, "pierce": true}, &found)
	if err != nil {
		return err
	}
	group, release := d.objectGroup(w.session)
	defer release()
	resolving := map[int]command{}
	for _, listener := range found.Listeners {
		_, begun := resolving[listener.BackendNodeID]
		if !begun && (driver.Listener{Type: listener.Type}).HearsPress() {
			resolving[listener.BackendNodeID] = d.conn.send(w.session, "DOM.resolveNode",
				params{"backendNodeId": listener.BackendNodeID, "executionContextId": w.context, "objectGroup": group})
		}
	}
	var nodes []params
	for _, sent := range resolving {
		var node struct{ Object remoteObject }
		// A node that cannot be resolved has gone, or is in a frame.
		if d.await(ctx, t, sent, &node) == nil {
			nodes = append(nodes, params{"objectId": node.Object.ObjectID})
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	return translateError(d.await(ctx, t, d.conn.send(w.session, "Runtime.callFunctionOn", params{
		"objectId": w.function, "functionDeclaration": `function (...nodes) { this("notePressListeners", "{}", ...nodes) }`, "arguments": nodes,
	}), nil))
}

// ListenersAround implements driver.ListenerFinder.
func (d *Driver) ListenersAround(ctx context.Context, element driver.Element) ([]driver.Listener, error) {
	var described struct{ Node struct{ BackendNodeID int } }
	t, w, err := d.onElement(ctx, element, "DOM.describeNode", params{"depth": 0}, &described)
	if err != nil {
		return nil, err
	}
	group, release := d.objectGroup(w.session)
	defer release()
	path, err := d.pathFrom(ctx, t, w.session, params{"backendNodeId": described.Node.BackendNodeID, "objectGroup": group})
	if err != nil {
		return nil, translateError(err)
	}
	var asked []command
	for _, stop := range path {
		asked = append(asked, d.conn.send(w.session, "DOMDebugger.getEventListeners", params{"objectId": stop}))
	}
	var listeners []driver.Listener
	for i, sent := range asked {
		var found listenerList
		if err := d.await(ctx, t, sent, &found); err != nil {
			return nil, translateError(err)
		}
		for _, listener := range found.Listeners {
			listeners = append(listeners, driver.Listener{
				Type: listener.Type, Direct: i == 0 || listener.UseCapture, TestsTrust: strings.Contains(listener.Handler.Description, "isTrusted"),
			})
		}
	}
	return listeners, nil
}

// pathFrom returns the ids of the objects that an event on a node passes, the node first.
func (d *Driver) pathFrom(ctx context.Context, t *tab, session string, node params) ([]string, error) {
	var resolved struct{ Object remoteObject }
	if err := d.await(ctx, t, d.conn.send(session, "DOM.resolveNode", node), &resolved); err != nil {
		return nil, err
	}
	var path evaluation
	call := params{"objectId": resolved.Object.ObjectID, "functionDeclaration": eventPath}
	if err := d.await(ctx, t, d.conn.send(session, "Runtime.callFunctionOn", call), &path); err != nil {
		return nil, err
	}
	if err := path.thrown(); err != nil {
		return nil, err
	}
	var properties struct {
		Result []struct{ Value remoteObject }
	}
	err := d.await(ctx, t, d.conn.send(session, "Runtime.getProperties", params{"objectId": path.Result.ObjectID, "ownProperties": true}), &properties)
	var ids []string
	for _, property := range properties.Result {
		if property.Value.ObjectID != "" {
			ids = append(ids, property.Value.ObjectID)
		}
	}
	return ids, err
}
