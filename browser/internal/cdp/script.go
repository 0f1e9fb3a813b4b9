package cdp

import (
	"cmp"
	"context"
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// world is the page script in one document, where the page's own scripts cannot see or change it.
type world struct {
	session, function string
	context           int
	listeners         *knownListeners
	lastWalk          *lastWalk
}

type evaluation struct {
	Result struct {
		Value    string
		ObjectID string
		Subtype  string
	}
	ExceptionDetails *struct {
		Exception struct{ ClassName string }
	}
}

// thrown gives only the exception's class, since its message could hold typed text.
func (e evaluation) thrown() error {
	if e.ExceptionDetails == nil {
		return nil
	}
	return driver.ScriptFailed(e.ExceptionDetails.Exception.ClassName)
}

func (d *Driver) worldOf(ctx context.Context, t *tab, frame string, fresh bool) (world, error) {
	d.mu.Lock()
	w, ok := t.worlds[frame]
	d.mu.Unlock()
	if ok && !fresh {
		return w, nil
	}
	w.session = d.sessionOf(t, frame)
	var made struct{ ExecutionContextID int }
	if err := d.await(ctx, t, d.conn.send(w.session, "Page.createIsolatedWorld", params{"frameId": frame, "worldName": "action"}), &made); err != nil {
		return w, err
	}
	// The script is kept under a symbol, since an element's id could shadow a global's name.
	const slot = `globalThis[Symbol.for("action")] ??= `
	var result evaluation
	sent := d.conn.send(w.session, "Runtime.evaluate", params{"expression": slot + page.Script(), "contextId": made.ExecutionContextID})
	if err := cmp.Or(d.await(ctx, t, sent, &result), result.thrown()); err != nil {
		return w, err
	}
	w.function = result.Result.ObjectID
	w.context = made.ExecutionContextID
	w.listeners = &knownListeners{nodes: map[int]bool{}}
	w.lastWalk = &lastWalk{}
	d.mu.Lock()
	defer d.mu.Unlock()
	t.worlds[frame] = w
	return w, nil
}

// send queues a call of the script.
func (d *Driver) send(w world, method, json string) command {
	return d.conn.send(w.session, "Runtime.callFunctionOn", params{
		"objectId": w.function, "functionDeclaration": "function (method, json) { return this(method, json) }",
		"arguments": []params{{"value": method}, {"value": json}}, "returnByValue": method != "element",
		"awaitPromise": strings.HasPrefix(method, "await"), "userGesture": page.IsUserGesture(method),
	})
}

func (d *Driver) run(ctx context.Context, at driver.Frame, method, json string) (*tab, world, evaluation, error) {
	return d.runAnd(ctx, at, method, json, func(world) {})
}

// runAnd calls the script, and has follow send more before the answer has come. If the cached document has gone,
// nothing ran, so it tries once more in the new one.
func (d *Driver) runAnd(ctx context.Context, at driver.Frame, method, json string, follow func(world)) (t *tab, w world, result evaluation, err error) {
	t, _, err = d.ready(ctx, at.Tab)
	if err != nil {
		return nil, w, result, err
	}
	if page.IsUserGesture(method) {
		d.keepDrawing(t, d.sessionOf(t, ""))
	}
	for _, fresh := range []bool{false, true} {
		w, err = d.worldOf(ctx, t, cmp.Or(at.ID, t.target), fresh)
		if err != nil {
			return nil, w, result, surface.AsError(translateError(err)).After(surface.NotDelivered)
		}
		sent := d.send(w, method, json)
		follow(w)
		err = d.await(ctx, t, sent, &result)
		if !wasGone(err) {
			break
		}
	}
	if err == nil {
		d.noteCall(t, w.session, page.IsUserGesture(method))
	}
	return t, w, result, cmp.Or(translateError(err), result.thrown())
}

// afterTasks has the methods that first wait for the page's queued tasks, by those that they stand in for.
var afterTasks = map[string]string{"readField": "awaitField", "readChoice": "awaitChoice"}

// Call implements driver.Driver.
func (d *Driver) Call(ctx context.Context, at driver.Frame, method, json string) (string, error) {
	call := func() (string, error) {
		_, _, result, err := d.run(ctx, at, cmp.Or(afterTasks[method], method), json)
		return result.Result.Value, err
	}
	switch method {
	case "observe":
		return d.observe(ctx, at, json)
	case "makeClick":
		return d.makeClick(ctx, at, json)
	case "observeSequel":
		return d.walkWithListeners(ctx, at, func(bool) (string, error) { return call() })
	}
	return call()
}

var _ driver.Pipeliner = (*Driver)(nil)

// CallBoth implements driver.Pipeliner.
func (d *Driver) CallBoth(ctx context.Context, at driver.Frame, first, second, json string) (string, string, error) {
	var reading command
	defer func() { d.conn.take(reading.id) }()
	t, w, result, err := d.runAnd(ctx, at, first, json, func(w world) {
		d.conn.take(reading.id)
		reading = d.send(w, cmp.Or(afterTasks[second], second), json)
	})
	var read evaluation
	if err == nil && d.await(ctx, t, reading, &read) == nil {
		d.noteCall(t, w.session, false)
	}
	return result.Result.Value, read.Result.Value, err
}

// onElement sends a command about an element, which it adds to the arguments.
func (d *Driver) onElement(ctx context.Context, element driver.Element, method string, arguments params, result any) (*tab, world, error) {
	t, w, found, err := d.run(ctx, element.Frame, "element", element.JSON)
	if err != nil {
		return nil, w, surface.AsError(err).After(surface.NotDelivered)
	}
	if found.Result.Subtype != "node" {
		return nil, w, driver.PageLeft()
	}
	arguments["objectId"] = found.Result.ObjectID
	defer d.conn.send(w.session, "Runtime.releaseObject", params{"objectId": found.Result.ObjectID})
	return t, w, translateError(d.await(ctx, t, d.conn.send(w.session, method, arguments), result))
}

// FrameOf implements driver.Driver.
func (d *Driver) FrameOf(ctx context.Context, element driver.Element) (string, error) {
	var result struct{ Node struct{ FrameID string } }
	t, w, err := d.onElement(ctx, element, "DOM.describeNode", params{"depth": 0}, &result)
	if err != nil {
		return "", err
	}
	frame := result.Node.FrameID
	if frame == "" {
		return "", driver.PageLeft()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.sessions[frame] == "" && w.session != t.session {
		t.sessions[frame] = w.session
	}
	return frame, nil
}

// SetFiles implements driver.Driver.
func (d *Driver) SetFiles(ctx context.Context, element driver.Element, paths []string) error {
	_, _, err := d.onElement(ctx, element, "DOM.setFileInputFiles", params{"files": paths}, nil)
	return err
}
