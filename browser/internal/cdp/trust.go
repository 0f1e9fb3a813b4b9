package cdp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/clock"
)

const (
	// handlerWait lets in a handler that the page puts off for a frame or a task.
	handlerWait = 40 * time.Millisecond
	// sourcePatience keeps a very large page from using up the command's time.
	sourcePatience = 700 * time.Millisecond
)

// scriptCoverage says which functions of a script have run. Offsets count UTF-16 units.
type scriptCoverage struct {
	ScriptID, URL string
	Functions     []struct{ Ranges []coveredRange }
}

type coveredRange struct{ StartOffset, EndOffset, Count int }

// makeClick runs the script's method of that name, and adds "testedTrust" to its report if code that ran
// asks whether an event is real. Nothing can watch that property, and a listener's own source hides what it calls.
func (d *Driver) makeClick(ctx context.Context, at driver.Frame, request string) (string, error) {
	t, _, err := d.ready(ctx, at.Tab)
	if err != nil {
		return "", err
	}
	session := d.sessionOf(t, at.ID)
	d.conn.send(session, "Profiler.enable", nil)
	d.conn.send(session, "Profiler.startPreciseCoverage", params{"callCount": true})
	// This also stops the counting.
	defer d.conn.send(session, "Profiler.disable", nil)
	_, _, result, err := d.run(ctx, at, "makeClick", request)
	var report params
	if err != nil || json.Unmarshal([]byte(result.Result.Value), &report) != nil {
		return result.Result.Value, err
	}
	report["testedTrust"] = d.testedTrust(ctx, t, session)
	text, err := json.Marshal(report)
	return string(text), err
}

func (d *Driver) testedTrust(ctx context.Context, t *tab, session string) bool {
	patience := sourcePatience
	if deadline, bounded := ctx.Deadline(); bounded {
		patience = min(patience, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	clock.Pause(ctx, handlerWait)
	var coverage struct{ Result []scriptCoverage }
	if d.await(ctx, t, d.conn.send(session, "Profiler.takePreciseCoverage", nil), &coverage) != nil {
		return false
	}
	ran := slices.DeleteFunc(coverage.Result, func(script scriptCoverage) bool { return !script.isThePages() })
	if len(ran) == 0 {
		return false
	}
	// A page's own `debugger` statement must not stop it.
	d.conn.send(session, "Debugger.setSkipAllPauses", params{"skip": true})
	defer d.conn.send(session, "Debugger.disable", nil)
	// A request for a source would overtake this one.
	if d.await(ctx, t, d.conn.send(session, "Debugger.enable", nil), nil) != nil {
		return false
	}
	return slices.ContainsFunc(ran, func(script scriptCoverage) bool {
		var source struct{ ScriptSource string }
		err := d.await(ctx, t, d.conn.send(session, "Debugger.getScriptSource", params{"scriptId": script.ScriptID}), &source)
		return err == nil && script.ranWord(source.ScriptSource, "isTrusted")
	})
}

// isThePages leaves out Action's scripts, which have no address, and those of extensions.
func (s scriptCoverage) isThePages() bool {
	return s.URL != "" && !strings.HasPrefix(s.URL, "chrome-extension:")
}

// ranWord reports an ASCII word in a function that has run, as against one that is only defined inside such a function.
func (s scriptCoverage) ranWord(source, word string) bool {
	offset := 0
	for {
		before, after, found := strings.Cut(source, word)
		if !found {
			return false
		}
		for _, r := range before {
			offset += utf16.RuneLen(r)
		}
		if s.ranAt(offset) {
			return true
		}
		offset += len(word)
		source = after
	}
}

func (s scriptCoverage) ranAt(offset int) bool {
	var innermost coveredRange
	for _, function := range s.Functions {
		for _, r := range function.Ranges {
			if r.StartOffset <= offset && offset < r.EndOffset && r.StartOffset >= innermost.StartOffset {
				innermost = r
			}
		}
	}
	return innermost.Count > 0
}
