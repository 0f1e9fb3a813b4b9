package firefox

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/action-tui/action/browser/internal/driver"
)

// scriptResult is what became of a caller's own script.
type scriptResult struct {
	Result struct {
		Type   string          `json:"type"`
		Value  json.RawMessage `json:"value,omitempty"`
		Handle string          `json:"handle,omitempty"`
	}
	ExceptionDetails *struct{ Text string }
}

// Evaluate implements driver.Controller.
func (b *browser) Evaluate(ctx context.Context, id, script, function string) (string, error) {
	t, err := b.known(id)
	if err != nil {
		return "", err
	}
	page := params{"context": t.context}
	run := func(method string, arguments params) (result scriptResult, err error) {
		arguments["target"] = page
		arguments["awaitPromise"] = true
		arguments["resultOwnership"] = "root"
		arguments["serializationOptions"] = params{"maxDomDepth": 0, "maxObjectDepth": 0}
		err = b.ask(ctx, t, method, arguments, &result)
		if thrown := result.ExceptionDetails; thrown != nil {
			err = driver.Thrown(thrown.Text)
		}
		return result, err
	}
	value, err := run("script.evaluate", params{"expression": script})
	if thrown := value.ExceptionDetails; thrown != nil && strings.HasPrefix(thrown.Text, "SyntaxError: await is only valid") {
		// Nothing has run. Firefox takes an await only in a function.
		value, err = run("script.evaluate", params{"expression": asAsyncCall(script)})
	}
	if err != nil {
		return "", err
	}
	var argument any = value.Result
	if handle := value.Result.Handle; handle != "" {
		argument = params{"handle": handle}
		defer func() { _ = b.ask(ctx, t, "script.disown", params{"handles": []string{handle}, "target": page}, nil) }()
	}
	described, err := run("script.callFunction", params{"functionDeclaration": function, "arguments": []any{argument}})
	var text string
	_ = json.Unmarshal(described.Result.Value, &text)
	return text, driver.Delivered(err)
}

// asAsyncCall wraps a script in a function that returns its last statement, if that is an expression.
func asAsyncCall(script string) string {
	const mostTries = 50
	script = strings.TrimRight(script, "; \t\r\n")
	end := len(script)
	for tries := 0; end >= 0 && tries < mostTries; tries++ {
		end = strings.LastIndexAny(script[:end], ";\n")
		call := "(async () => {" + script[:end+1] + "\nreturn (" + script[end+1:] + "\n)})()"
		if len(api.Transform(call, api.TransformOptions{}).Errors) == 0 {
			return call
		}
	}
	return "(async () => {" + script + "\n})()"
}
