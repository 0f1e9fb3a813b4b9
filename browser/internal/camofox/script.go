package camofox

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
)

//go:embed bridge.js
var bridgeScript string

const changePoll = 500 * time.Millisecond

// answer is what bridge.js returns.
type answer struct {
	State, Text, Exception string
	Missing                bool
}

// Call implements driver.Driver. Input that the script would make up goes through the service's routes, or not at all.
func (b *browser) Call(ctx context.Context, at driver.Frame, method, request string) (string, error) {
	switch method {
	case "makeDrag":
		return "", cannot("drag").Suggest("Use --engine chrome or --engine firefox.")
	case "awaitChange":
		// Waiting in the page would hold up every other request, so poll. documentFacts returns the version too.
		wait.Sleep(ctx, changePoll)
		method = "documentFacts"
	}
	deadline, bounded := ctx.Deadline()
	if !bounded {
		deadline = time.Now().Add(longestTurn)
	}
	return inTurn(ctx, b, at.Tab, func(ctx context.Context, t *tab) (string, error) {
		switch method {
		case "makeClick":
			return t.click(ctx, request, deadline)
		case "enterText":
			return t.enter(ctx, request)
		default:
			return t.call(ctx, method, request)
		}
	})
}

// call runs a method of the page script, which it first sends if the document lacks it.
func (t *tab) call(ctx context.Context, method, request string) (string, error) {
	got, err := t.evaluate(ctx, method, request, "null")
	if err == nil && got.Missing {
		got, err = t.evaluate(ctx, method, request, "() => "+page.Script())
	}
	switch {
	case err != nil:
		return "", err
	case got.Exception != "":
		return "", driver.ScriptFailed(got.Exception)
	case got.Text == "":
		return "", driver.ScriptFailed("no answer")
	default:
		return got.Text, nil
	}
}

func (t *tab) evaluate(ctx context.Context, method, request, pageScript string) (answer, error) {
	call, _ := json.Marshal(fields{"method": method, "json": request})
	expression := fmt.Sprintf("(%s)(%s, %s)", page.Function(bridgeScript), call, pageScript)
	var reply struct{ Result answer }
	err := t.client.post(ctx, "/tabs/"+t.remote+"/evaluate", longestExpression, fields{"expression": expression}, &reply)
	return reply.Result, err
}

// ask runs a method that delivers nothing. It returns the script's refusal, or decodes its result.
func (t *tab) ask(ctx context.Context, method string, request fields, result any) (refusal string, err error) {
	encoded, _ := json.Marshal(request)
	text, err := t.call(ctx, method, string(encoded))
	if err != nil || strings.HasPrefix(text, "!") {
		return text, driver.Undelivered(err)
	}
	if result != nil && json.Unmarshal([]byte(text), result) != nil {
		return "", driver.Undelivered(driver.ScriptFailed("an unreadable answer"))
	}
	return "", nil
}
