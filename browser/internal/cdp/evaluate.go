package cdp

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
)

// scriptResult is what became of a caller's own script.
type scriptResult struct {
	// Result is also a call's argument as it stands.
	Result struct {
		Value               json.RawMessage `json:"value,omitempty"`
		UnserializableValue string          `json:"unserializableValue,omitempty"`
		ObjectID            string          `json:"objectId,omitempty"`
	}
	ExceptionDetails *struct {
		Text      string
		Exception struct {
			Description string
			Value       json.RawMessage
		}
	}
}

// Evaluate implements driver.Controller.
func (d *Driver) Evaluate(ctx context.Context, id, script, function string) (string, error) {
	t, session, err := d.ready(ctx, id)
	if err != nil {
		return "", err
	}
	group := driver.NewTabID()
	defer d.conn.send(session, "Runtime.releaseObjectGroup", params{"objectGroup": group})
	run := func(method string, arguments params) (result scriptResult, err error) {
		arguments["objectGroup"] = group
		arguments["awaitPromise"] = true
		err = translateError(d.await(ctx, t, d.conn.send(session, method, arguments), &result))
		if thrown := result.ExceptionDetails; thrown != nil {
			err = driver.Thrown(cmp.Or(thrown.Exception.Description, string(thrown.Exception.Value), thrown.Text))
		}
		return result, err
	}
	describe, err := run("Runtime.evaluate", params{"expression": "(" + function + ")"})
	if err != nil {
		return "", driver.Undelivered(err)
	}
	// replMode allows an await at the top level.
	arguments := params{"expression": script, "replMode": true}
	if deadline, ok := ctx.Deadline(); ok {
		// Otherwise an endless loop would hang the page for good.
		arguments["timeout"] = time.Until(deadline.Add(100 * time.Millisecond)).Milliseconds()
	}
	value, err := run("Runtime.evaluate", arguments)
	if err != nil {
		return "", err
	}
	described, err := run("Runtime.callFunctionOn", params{
		"objectId": describe.Result.ObjectID, "functionDeclaration": "function (value) { return this(value) }", "arguments": []any{value.Result},
	})
	var text string
	_ = json.Unmarshal(described.Result.Value, &text)
	return text, driver.Delivered(err)
}
