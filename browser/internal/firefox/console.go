package firefox

import (
	"encoding/json"
	"fmt"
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
	case e.Type == "console":
		entry.Text = journal.Format(e.values())
		if e.Method == "assert" {
			entry.Text = "Assertion failed: " + entry.Text
		}
	case entry.Level == surface.LevelError:
		entry.Kind = surface.EntryException
		entry.Text = "Uncaught " + strings.TrimPrefix(e.Text, "uncaught exception: ")
	}
	t.journal.Log(entry)
}

// values shows each argument. An error comes without its message, which is only in the text that Firefox has made of them all.
func (e logEvent) values() []journal.Value {
	values := make([]journal.Value, len(e.Args))
	rest := e.Text
	for i, argument := range e.Args {
		values[i] = journal.Value{Text: argument.show(0), IsString: argument.Type == "string"}
		own := e.textOf(i, rest)
		if argument.Type == "error" && own != "" {
			values[i].Text = own
		}
		rest = strings.TrimPrefix(rest[len(own):], " ")
	}
	return values
}

// textOf returns the start of rest that stands for an argument: up to the next argument that is a string, or to the end.
func (e logEvent) textOf(index int, rest string) string {
	if own := e.Args[index].show(0); e.Args[index].Type != "error" && strings.HasPrefix(rest, own) {
		return own
	}
	if index+1 == len(e.Args) {
		return rest
	}
	next := " [object "
	switch following := e.Args[index+1]; following.Type {
	case "string", "number", "boolean", "null", "undefined":
		next = " " + following.show(0)
	case "error":
		if at := strings.Index(rest[min(len(rest), strings.Index(rest, ":")+1):], "Error"); at >= 0 {
			return rest[:max(0, strings.LastIndex(rest[:strings.Index(rest, ":")+1+at], " "))]
		}
	}
	own, _, _ := strings.Cut(rest, next)
	return own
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
