package cdp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/surface"
)

// releaseDelay gathers a burst of messages, whose objects one command then releases.
const releaseDelay = 200 * time.Millisecond

type consoleEvent struct {
	Type             string
	Timestamp        float64
	Args             []loggedValue
	StackTrace       journal.Stack
	ExceptionID      int
	ExceptionDetails struct {
		ExceptionID int
		Text        string
		journal.Frame
		StackTrace journal.Stack
		Exception  *loggedValue
	}
	Entry struct {
		Source, Level, Text string
		Timestamp           float64
		journal.Frame
		StackTrace journal.Stack
	}
}

func (d *Driver) noteMessage(t *tab, name string, m message) {
	var e consoleEvent
	d.mu.Lock()
	isTop := m.SessionID == t.session
	d.mu.Unlock()
	if isTop && name == "executionContextsCleared" {
		t.replay.noteNewDocument()
	}
	if strings.HasPrefix(name, "executionContext") || json.Unmarshal(m.Params, &e) != nil {
		return
	}
	if isTop && t.replay.isOld(cmp.Or(e.Timestamp, e.Entry.Timestamp)) {
		return
	}
	switch name {
	case "consoleAPICalled":
		if e.Type != "endGroup" && e.Type != "clear" {
			t.journal.Log(e.call())
		}
	case "exceptionThrown":
		t.journal.LogRejection(fmt.Sprint(m.SessionID, e.ExceptionDetails.ExceptionID), e.exception())
	case "exceptionRevoked":
		t.journal.Forgive(fmt.Sprint(m.SessionID, e.ExceptionID))
	case "entryAdded":
		// The journal has a failed request, and a worker's message, from their own events.
		if entry := e.Entry; entry.Source != "network" && entry.Source != "worker" && entry.Level != "verbose" {
			t.journal.Log(surface.Entry{Kind: surface.EntryConsole, Level: journal.LevelOf(entry.Level), Text: entry.Text, Stack: entry.StackTrace.Calls()})
		}
	}
	d.releaseSoon(t, m.SessionID)
}

// releaseSoon lets go of the objects in messages, which the browser would keep alive for as long as we might ask about them.
func (d *Driver) releaseSoon(t *tab, session string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.releasing[session] {
		return
	}
	t.releasing[session] = true
	time.AfterFunc(releaseDelay, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(t.releasing, session)
		d.conn.send(session, "Runtime.releaseObjectGroup", params{"objectGroup": "console"})
	})
}

func (e consoleEvent) call() surface.Entry {
	entry := surface.Entry{Kind: surface.EntryConsole, Level: journal.LevelOf(e.Type)}
	var values []journal.Value
	for _, argument := range e.Args {
		text, stack := argument.show()
		values = append(values, journal.Value{Text: text, IsString: argument.Type == "string"})
		// Where an error was made says more than where it was logged.
		if entry.Stack == nil {
			entry.Stack = stack
		}
	}
	entry.Text = journal.Format(values)
	if e.Type == "assert" {
		entry.Text = "Assertion failed: " + entry.Text
	}
	if entry.Stack == nil {
		entry.Stack = e.StackTrace.Calls()
	}
	return entry
}

func (e consoleEvent) exception() surface.Entry {
	details := e.ExceptionDetails
	entry := surface.Entry{Kind: surface.EntryException, Level: surface.LevelError, Text: details.Text}
	if details.Exception != nil {
		var text string
		text, entry.Stack = details.Exception.show()
		if !strings.HasSuffix(entry.Text, text) {
			entry.Text += " " + text
		}
	}
	if entry.Stack == nil {
		entry.Stack = details.StackTrace.Calls()
	}
	if entry.Stack == nil {
		entry.Stack = journal.Stack{CallFrames: []journal.Frame{details.Frame}}.Calls()
	}
	return entry
}

// loggedValue is a value of the page's. Its preview is all that is read of it, so that none of the page's getters runs.
type loggedValue struct {
	Type, Subtype, Description string
	Value                      json.RawMessage
	Preview                    *preview
}

type preview struct {
	Type, Subtype, Description string
	Overflow                   bool
	Properties                 []property
	Entries                    []struct{ Key, Value *preview }
}

type property struct {
	Name, Type, Subtype, Value string
	ValuePreview               *preview
}

func (o loggedValue) show() (text string, stack []surface.Call) {
	switch {
	case o.Type == "string":
		_ = json.Unmarshal(o.Value, &text)
		return text, nil
	case o.Subtype == "error":
		return journal.SplitStack(o.Description)
	case o.Preview != nil:
		return o.Preview.String(), nil
	default:
		return cmp.Or(o.Description, string(o.Value), o.Type), nil
	}
}

func (p *preview) String() string {
	switch {
	case p.Type == "string":
		return strconv.Quote(p.Description)
	case p.Type != "object", p.Subtype == "node", p.Subtype == "date", p.Subtype == "regexp", p.Subtype == "null", p.Subtype == "error":
		return firstLine(p.Description)
	}
	isList := p.Subtype == "array" || p.Subtype == "typedarray"
	var parts []string
	for _, entry := range p.Entries {
		switch {
		case entry.Value == nil:
		case entry.Key != nil:
			parts = append(parts, entry.Key.String()+" => "+entry.Value.String())
		default:
			parts = append(parts, entry.Value.String())
		}
	}
	for _, property := range p.Properties {
		_, err := strconv.Atoi(property.Name)
		switch {
		case isList && err == nil:
			parts = append(parts, property.String())
		case len(p.Entries) == 0 && p.Subtype != "typedarray":
			parts = append(parts, property.Name+": "+property.String())
		}
	}
	if p.Overflow {
		parts = append(parts, "…")
	}
	inside := strings.Join(parts, ", ")
	switch {
	case isList && strings.HasPrefix(p.Description, "Array(") && !p.Overflow:
		return "[" + inside + "]"
	case isList:
		return p.Description + " [" + inside + "]"
	case p.Description == "Object":
		return "{" + inside + "}"
	default:
		return p.Description + " {" + inside + "}"
	}
}

func (p property) String() string {
	switch {
	case p.ValuePreview != nil:
		return p.ValuePreview.String()
	case p.Type == "string":
		return strconv.Quote(p.Value)
	case p.Type == "function":
		return "function"
	case p.Type == "accessor":
		return "(…)"
	case p.Value == "Object":
		return "{…}"
	default:
		return firstLine(p.Value)
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
