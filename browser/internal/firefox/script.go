package firefox

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
)

// slot is where the script is kept: under a symbol, since an element's id could shadow a global's name.
const slot = `globalThis[Symbol.for("action")]`

// invocation is a function, and its arguments: strings, numbers and nodes.
type invocation struct {
	function  string
	arguments []any
	// userGesture lets the page do what a click would let it.
	userGesture bool
	// inPage runs it among the page's own scripts. Otherwise it runs in a sandbox, where they cannot see or change anything.
	inPage bool
}

// in returns the parameters of script.callFunction.
func (call invocation) in(frame string) params {
	arguments := []params{}
	for _, argument := range call.arguments {
		if node, isNode := argument.(sharedNode); isNode {
			arguments = append(arguments, params{"sharedId": node.SharedID})
			continue
		}
		kind := "number"
		if _, isText := argument.(string); isText {
			kind = "string"
		}
		arguments = append(arguments, params{"type": kind, "value": argument})
	}
	target := params{"context": frame}
	if !call.inPage {
		target["sandbox"] = "action"
	}
	return params{
		"functionDeclaration": call.function, "arguments": arguments, "target": target,
		"awaitPromise": true, "userActivation": call.userGesture, "serializationOptions": params{"maxDomDepth": 0},
	}
}

// value is a JavaScript value, as the protocol encodes it.
type value struct {
	Type     string
	Value    json.RawMessage
	SharedID string
}

func (v value) text() (text string) {
	_ = json.Unmarshal(v.Value, &text)
	return text
}

// context returns the frame that a window stands for.
func (v value) context() string {
	var window struct{ Context string }
	_ = json.Unmarshal(v.Value, &window)
	return window.Context
}

func (b *browser) evaluate(ctx context.Context, t *tab, frame string, call invocation) (value, error) {
	if tab, _ := b.describe(t); tab.Crashed {
		return value{}, driver.Crashed()
	}
	var answer struct {
		Result           value
		ExceptionDetails *struct{ Text string }
	}
	err := b.ask(ctx, t, "script.callFunction", call.in(frame), &answer)
	if err == nil && answer.ExceptionDetails != nil {
		// Keep only the class, since the message could hold typed text.
		class, _, _ := strings.Cut(answer.ExceptionDetails.Text, ":")
		err = driver.ScriptFailed(class)
	}
	return answer.Result, err
}

// run calls the page script, which it first puts into a document that lacks it. The suffix picks from the result.
func (b *browser) run(ctx context.Context, at driver.Frame, method, json, suffix string) (*tab, value, error) {
	t, err := b.known(at.Tab)
	if err == nil && (method == "giveFocus" || page.IsUserGesture(method)) {
		err = b.focusPage(ctx, t)
	}
	if err != nil {
		return nil, value{}, err
	}
	frame := cmp.Or(at.ID, t.context)
	call := invocation{
		function:  "(method, json) => " + slot + " ? " + slot + "(method, json)" + suffix + " : false",
		arguments: []any{method, json}, userGesture: page.IsUserGesture(method),
	}
	for range 2 {
		if result, err := b.evaluate(ctx, t, frame, call); err != nil || result.Type != "boolean" {
			return t, result, err
		}
		if _, err := b.evaluate(ctx, t, frame, invocation{function: "() => { " + slot + " ??= " + page.Script() + " }"}); err != nil {
			return nil, value{}, driver.Undelivered(err)
		}
	}
	return nil, value{}, driver.PageLeft()
}

// Call implements driver.Driver.
func (b *browser) Call(ctx context.Context, at driver.Frame, method, json string) (string, error) {
	if method == "observe" {
		return b.observe(ctx, at, json)
	}
	_, result, err := b.run(ctx, at, method, json, "")
	return result.text(), err
}

// FrameOf implements driver.Driver.
func (b *browser) FrameOf(ctx context.Context, element driver.Element) (string, error) {
	_, window, err := b.run(ctx, element.Frame, "element", element.JSON, ".contentWindow")
	if err != nil {
		return "", driver.Undelivered(err)
	}
	if window.Type != "window" {
		return "", driver.PageLeft()
	}
	return window.context(), nil
}

// SetFiles implements driver.Driver.
func (b *browser) SetFiles(ctx context.Context, element driver.Element, paths []string) error {
	t, node, err := b.run(ctx, element.Frame, "element", element.JSON, "")
	if err != nil {
		return driver.Undelivered(err)
	}
	if node.Type != "node" {
		return driver.PageLeft()
	}
	return b.setFiles(ctx, t, cmp.Or(element.ID, t.context), node, paths)
}

func (b *browser) setFiles(ctx context.Context, t *tab, frame string, input value, paths []string) error {
	return b.ask(ctx, t, "input.setFiles", params{"context": frame, "element": params{"sharedId": input.SharedID}, "files": paths}, nil)
}
