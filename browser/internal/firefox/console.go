package firefox

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/surface"
)

const (
	// deepestValue and widestValue bound how much of a logged object is written out.
	deepestValue = 3
	widestValue  = 100
)

type logEvent struct {
	Type, Level, Method, Text string
	Source                    struct{ Context string }
	Args                      []remoteValue
	StackTrace                journal.Stack
}

func (b *browser) noteMessage(m message) {
	var e logEvent
	if json.Unmarshal(m.Params, &e) != nil || e.Method == "groupEnd" || e.Method == "clear" {
		return
	}
	t := b.tabOf(e.Source.Context)
	if t == nil {
		return
	}
	entry := surface.Entry{Kind: surface.EntryConsole, Level: journal.LevelOf(e.Level), Text: e.Text, Stack: e.StackTrace.Calls()}
	switch {
	case e.Method == "assert":
		entry.Text = "Assertion failed: " + strings.TrimPrefix(e.text(), "Assertion failed: ")
	case e.Type == "console":
		entry.Text = e.text()
	case entry.Stack != nil || isThrown(e.Text):
		entry.Kind = surface.EntryException
		entry.Text = "Uncaught " + strings.TrimPrefix(e.Text, "uncaught exception: ")
		if entry.Stack == nil {
			entry.Stack = t.takeRejection(e.Text)
		}
	}
	t.journal.Log(entry)
}

// isThrown tells an exception from a complaint of the browser's own, such as a blocked request.
func isThrown(text string) bool {
	name, _, _ := strings.Cut(text, ":")
	return name == "uncaught exception" || !strings.Contains(name, " ") && (strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception"))
}

// text is the message. Only Firefox's own text has an error's message or a timer's time, but it says no more of an object than "Object(2)".
func (e logEvent) text() string {
	hasError := slices.ContainsFunc(e.Args, func(v remoteValue) bool { return v.Type == "error" })
	if !hasError && !strings.HasPrefix(e.Method, "time") && !strings.HasPrefix(e.Method, "count") {
		values := make([]journal.Value, len(e.Args))
		for i, argument := range e.Args {
			values[i] = journal.Value{Text: argument.show(0), IsString: argument.Type == "string"}
		}
		return journal.Format(values)
	}
	var done strings.Builder
	rest := e.Text
	for _, argument := range e.Args {
		var parts []json.RawMessage
		if json.Unmarshal(argument.Value, &parts) != nil || argument.Type == "" {
			continue
		}
		brief := fmt.Sprintf("%s%s(%d)", strings.ToUpper(argument.Type[:1]), argument.Type[1:], len(parts))
		if before, after, found := strings.Cut(rest, brief); found {
			done.WriteString(before + argument.show(0))
			rest = after
		}
	}
	return done.String() + rest
}

// remoteValue is a value of the page's, which Firefox has already copied.
type remoteValue struct {
	Type  string
	Value json.RawMessage
}

// UnmarshalJSON also takes a bare string, which is how an object's keys come.
func (v *remoteValue) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*v = remoteValue{Type: "key", Value: append(json.RawMessage(nil), data...)}
		return nil
	}
	type plain remoteValue
	return json.Unmarshal(data, (*plain)(v))
}

func (v remoteValue) show(depth int) string {
	var text string
	isText := json.Unmarshal(v.Value, &text) == nil
	switch v.Type {
	case "string":
		if depth > 0 {
			return strconv.Quote(text)
		}
		return text
	case "bigint":
		return text + "n"
	case "key", "number", "boolean", "date":
		if isText {
			return text
		}
		return string(v.Value)
	case "regexp":
		var pattern struct{ Pattern, Flags string }
		_ = json.Unmarshal(v.Value, &pattern)
		return "/" + pattern.Pattern + "/" + pattern.Flags
	case "node":
		var node struct{ LocalName string }
		_ = json.Unmarshal(v.Value, &node)
		return "<" + node.LocalName + ">"
	case "array", "nodelist", "htmlcollection":
		return "[" + v.items(depth) + "]"
	case "set":
		return "Set {" + v.items(depth) + "}"
	case "object":
		return "{" + v.pairs(depth, ": ") + "}"
	case "map":
		return "Map {" + v.pairs(depth, " => ") + "}"
	case "error":
		return "Error"
	default:
		return v.Type
	}
}

func (v remoteValue) items(depth int) string {
	var items []remoteValue
	if depth >= deepestValue || json.Unmarshal(v.Value, &items) != nil {
		return "…"
	}
	return listed(len(items), func(i int) string { return items[i].show(depth + 1) })
}

func (v remoteValue) pairs(depth int, between string) string {
	var pairs [][2]remoteValue
	if depth >= deepestValue || json.Unmarshal(v.Value, &pairs) != nil {
		return "…"
	}
	return listed(len(pairs), func(i int) string { return pairs[i][0].show(depth+1) + between + pairs[i][1].show(depth+1) })
}

func listed(count int, show func(int) string) string {
	var parts []string
	for i := range min(count, widestValue) {
		parts = append(parts, show(i))
	}
	if count > widestValue {
		parts = append(parts, fmt.Sprintf("… %d more", count-widestValue))
	}
	return strings.Join(parts, ", ")
}
