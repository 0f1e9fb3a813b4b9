package cdp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
)

const (
	trustProperty = "isTrusted"
	// handlerWait is the time for a handler that the page puts off for a frame or a task.
	handlerWait = 40 * time.Millisecond
	// searchTimeout keeps a very large page from using up the command's time.
	searchTimeout = time.Second
	// statementLines is how many lines above the property its statement may begin.
	statementLines = 5
	// statementColumns is the same within a long line of minified code.
	statementColumns = 300
)

// trustWatch sees whether a page reads an event's isTrusted. Nothing can watch that property itself, so there is a
// breakpoint on each statement that names it. The driver's lock guards it.
type trustWatch struct {
	session string
	scripts []parsedScript
	tested  bool
}

type parsedScript struct {
	ScriptID                string
	StartLine, StartColumn  int
	ExecutionContextAuxData struct{ IsDefault bool }
}

// location counts from the start of the script's file, and its column in UTF-16 units.
type location struct {
	ScriptID string `json:"scriptId"`
	Line     int    `json:"lineNumber"`
	Column   int    `json:"columnNumber"`
}

// noteTrust takes an event. The lock is held.
func (d *Driver) noteTrust(watch *trustWatch, m message) {
	if watch == nil || m.SessionID != watch.session {
		return
	}
	switch m.Method {
	case "Debugger.scriptParsed":
		var script parsedScript
		// Other worlds hold Action's scripts, and those of extensions.
		if json.Unmarshal(m.Params, &script) == nil && script.ExecutionContextAuxData.IsDefault {
			watch.scripts = append(watch.scripts, script)
		}
	case "Debugger.paused":
		var pause struct{ HitBreakpoints []string }
		_ = json.Unmarshal(m.Params, &pause)
		watch.tested = watch.tested || len(pause.HitBreakpoints) > 0
		d.conn.send(watch.session, "Debugger.resume", nil)
	}
}

// makeClick runs the script's method of that name, and adds "testedTrust" to its report.
func (d *Driver) makeClick(ctx context.Context, at driver.Frame, request string) (string, error) {
	t, _, err := d.ready(ctx, at.Tab)
	if err != nil {
		return "", err
	}
	watch := &trustWatch{session: d.sessionOf(t, at.ID)}
	d.mu.Lock()
	t.trust = watch
	d.mu.Unlock()
	defer d.endTrustWatch(t, watch)
	watching := d.breakAtTrustTests(ctx, t, watch)
	_, _, result, err := d.run(ctx, at, "makeClick", request)
	var report params
	if err != nil || !watching || json.Unmarshal([]byte(result.Result.Value), &report) != nil {
		return result.Result.Value, err
	}
	wait.Sleep(ctx, handlerWait)
	d.mu.Lock()
	report["testedTrust"] = watch.tested
	d.mu.Unlock()
	text, err := json.Marshal(report)
	return string(text), err
}

// endTrustWatch also removes the breakpoints, and ends any pause. It leaves a later watch alone.
func (d *Driver) endTrustWatch(t *tab, watch *trustWatch) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.trust == watch {
		t.trust = nil
	}
	d.conn.send(watch.session, "Debugger.disable", nil)
}

// breakAtTrustTests reports whether it has set any breakpoint.
func (d *Driver) breakAtTrustTests(ctx context.Context, t *tab, watch *trustWatch) (watching bool) {
	ctx, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, searchTimeout))
	defer cancel()
	// Skip pauses until they are needed, so that a page's own `debugger` statements stop it as seldom as possible.
	d.conn.send(watch.session, "Debugger.setSkipAllPauses", params{"skip": true})
	if d.await(ctx, t, d.conn.send(watch.session, "Debugger.enable", nil), nil) != nil {
		return false
	}
	for _, mention := range d.trustMentions(ctx, t, watch) {
		watching = d.breakBefore(ctx, t, watch.session, mention) || watching
	}
	if watching {
		d.conn.send(watch.session, "Debugger.setSkipAllPauses", params{"skip": false})
	}
	return watching
}

func (d *Driver) trustMentions(ctx context.Context, t *tab, watch *trustWatch) (mentions []location) {
	d.mu.Lock()
	scripts := slices.Clone(watch.scripts)
	d.mu.Unlock()
	var searches []command
	for _, script := range scripts {
		query := params{"scriptId": script.ScriptID, "query": trustProperty, "caseSensitive": true}
		searches = append(searches, d.conn.send(watch.session, "Debugger.searchInContent", query))
	}
	for i, search := range searches {
		var found struct {
			Result []struct {
				LineNumber  int
				LineContent string
			}
		}
		_ = d.await(ctx, t, search, &found)
		for _, line := range found.Result {
			mentions = append(mentions, scripts[i].mentionsIn(line.LineNumber, line.LineContent)...)
		}
	}
	return mentions
}

// mentionsIn returns where a line of the script names the property. The script may begin in the middle of an HTML file.
func (s parsedScript) mentionsIn(number int, line string) (mentions []location) {
	column := 0
	if number == 0 {
		column = s.StartColumn
	}
	parts := strings.Split(line, trustProperty)
	for _, before := range parts[:len(parts)-1] {
		for _, r := range before {
			column += utf16.RuneLen(r)
		}
		mentions = append(mentions, location{s.ScriptID, s.StartLine + number, column})
		column += len(trustProperty)
	}
	return mentions
}

// breakBefore sets a breakpoint at the last possible place before the mention. The next place may not be reached,
// depending on the property's value.
func (d *Driver) breakBefore(ctx context.Context, t *tab, session string, mention location) bool {
	start := location{ScriptID: mention.ScriptID, Line: max(0, mention.Line-statementLines)}
	if mention.Column > statementColumns {
		start = location{mention.ScriptID, mention.Line, mention.Column - statementColumns}
	}
	end := mention
	end.Column++
	var possible struct{ Locations []location }
	err := d.await(ctx, t, d.conn.send(session, "Debugger.getPossibleBreakpoints", params{"start": start, "end": end}), &possible)
	if err != nil || len(possible.Locations) == 0 {
		return false
	}
	last := possible.Locations[len(possible.Locations)-1]
	return d.await(ctx, t, d.conn.send(session, "Debugger.setBreakpoint", params{"location": last}), nil) == nil
}
