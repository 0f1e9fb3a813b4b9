package ops

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// writeItems gives one line for each item. A field has the same column in all of them.
func writeItems(w io.Writer, result engine.Extraction) {
	defer writeOmission(w, result.Omission)
	if result.Entries != nil {
		for _, entry := range result.Entries {
			writeEntry(w, entry)
		}
		return
	}
	columns := columnsOf(result.Items)
	for _, item := range result.Items {
		output, hasOutput := item["output"].(string)
		switch {
		case hasOutput && hasOnly(item, "output", "exit_code", "truncated"):
			writeRead(w, engine.Reading{Text: output, Omission: engine.Omission{Truncated: item["truncated"] == true, Rest: "A part of the output may be missing."}})
		case isDiagnostic(item):
			writeDiagnostic(w, item)
		default:
			fmt.Fprintln(w, strings.Join(fieldsIn(item, columns), "\t"))
		}
	}
}

func hasOnly(item surface.Item, names ...string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(item)), func(name string) bool { return !slices.Contains(names, name) })
}

func isDiagnostic(item surface.Item) bool {
	return item["severity"] != nil && item["file"] != nil && item["message"] != nil && hasOnly(item, "file", "range", "severity", "message", "source")
}

// writeDiagnostic prints it as a compiler does, which makes it a target in a pane.
func writeDiagnostic(w io.Writer, item surface.Item) {
	place := cellText(item["file"])
	if start, ok := item["range"].(fmt.Stringer); ok {
		place += ":" + start.String()
	}
	fmt.Fprintf(w, "%s: %s: %s\n", place, cellText(item["severity"]), cellText(item["message"]))
}

// columnsOf puts first what a script would want first, and the rest in order of name.
func columnsOf(items []surface.Item) []string {
	found := map[string]bool{}
	for _, item := range items {
		for name := range item {
			found[name] = true
		}
	}
	// Links whose text is only their address need no column for it.
	if !slices.ContainsFunc(items, func(item surface.Item) bool { return cellText(item["text"]) != cellText(item["url"]) }) && found["url"] {
		delete(found, "text")
	}
	var columns []string
	for _, name := range []string{"cells", "url", "text"} {
		if found[name] {
			columns = append(columns, name)
			delete(found, name)
		}
	}
	return append(columns, slices.Sorted(maps.Keys(found))...)
}

func fieldsIn(item surface.Item, columns []string) (fields []string) {
	for _, name := range columns {
		cells, ok := item[name].([]string)
		if !ok || name != "cells" {
			fields = append(fields, cellText(item[name]))
			continue
		}
		for _, cell := range cells {
			fields = append(fields, plain.Line(cell))
		}
	}
	return fields
}

// cellText leaves text as it is, and writes anything else as JSON. What is missing is empty.
func cellText(value any) string {
	text, isText := value.(string)
	if !isText && value != nil {
		encoded, _ := json.Marshal(value)
		if json.Unmarshal(encoded, &text) != nil {
			text = string(encoded)
		}
	}
	return plain.Line(text)
}
