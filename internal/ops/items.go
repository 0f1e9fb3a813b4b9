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
	columns := columnsOf(result.Items)
	for _, item := range result.Items {
		if output, ok := item["output"].(string); ok && hasOnly(item, "output", "exit_code", "truncated") {
			writeRead(w, engine.Reading{Text: output, Omission: engine.Omission{Truncated: item["truncated"] == true, Rest: "A part of the output may be missing."}})
		} else if item["severity"] != nil && item["file"] != nil && item["message"] != nil && hasOnly(item, "file", "range", "severity", "message", "source") {
			writeDiagnostic(w, item)
		} else {
			fmt.Fprintln(w, strings.Join(fieldsIn(item, columns), "\t"))
		}
	}
}

func hasOnly(item surface.Item, names ...string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(item)), func(name string) bool { return !slices.Contains(names, name) })
}

// writeDiagnostic prints it as a compiler does, which makes it a target in a pane.
func writeDiagnostic(w io.Writer, item surface.Item) {
	place := spelled(item["file"])
	if start, ok := item["range"].(fmt.Stringer); ok {
		place += ":" + start.String()
	}
	fmt.Fprintf(w, "%s: %s: %s\n", place, spelled(item["severity"]), spelled(item["message"]))
}

// columnsOf puts first what a script would want first, and the rest in order of name.
func columnsOf(items []surface.Item) []string {
	found := map[string]bool{}
	for _, item := range items {
		for name := range item {
			found[name] = true
		}
	}
	// A bare link has nothing to say beside its address.
	if !slices.ContainsFunc(items, func(item surface.Item) bool { return spelled(item["text"]) != spelled(item["url"]) }) && found["url"] {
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
			fields = append(fields, spelled(item[name]))
			continue
		}
		for _, cell := range cells {
			fields = append(fields, plain.Line(cell))
		}
	}
	return fields
}

// spelled leaves text as it is, and writes anything else as JSON. What is missing is empty.
func spelled(value any) string {
	text, isText := value.(string)
	if !isText && value != nil {
		encoded, _ := json.Marshal(value)
		if json.Unmarshal(encoded, &text) != nil {
			text = string(encoded)
		}
	}
	return plain.Line(text)
}
