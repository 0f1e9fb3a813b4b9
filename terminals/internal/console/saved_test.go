package console

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var update = flag.Bool("update", false, "write what is read now into the screens that have no \"want\" yet")

type savedCase struct {
	// Want is the status, the question and the options. The marked option has a > before it, and a box is [ ] or [x].
	Want []string `json:"want"`
	Saved
}

func summaryOf(frame *Frame) []string {
	observation := frame.Observation()
	summary := []string{string(observation.Surface.Status)}
	if question := observation.Surface.Question; question != "" {
		summary = append(summary, question)
	}
	for node := range observation.Tree.All() {
		if node.Role != surface.RoleOption {
			continue
		}
		name := node.Name
		if node.Takes(surface.Check) {
			name = map[bool]string{true: "[x] ", false: "[ ] "}[node.Is(surface.StateChecked)] + name
		}
		if node.Is(surface.StateDisabled) {
			name += " [disabled]"
		}
		if node.Is(surface.StateSelected) {
			name = "> " + name
		}
		summary = append(summary, name)
	}
	return summary
}

// The screens were captured from real programs in tmux.
func TestScreensOfRealPrograms(t *testing.T) {
	files, _ := filepath.Glob("testdata/screens/*.json")
	if len(files) == 0 {
		t.Fatal("there are no screens")
	}
	for _, file := range files {
		var c savedCase
		if err := json.Unmarshal([]byte(testrig.Contents(file)), &c); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		got := summaryOf(c.Frame())
		if *update && c.Want == nil {
			c.Want = got
			var text strings.Builder
			encoder := json.NewEncoder(&text)
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			_ = encoder.Encode(c)
			testrig.Write(t, file, text.String())
			t.Logf("%s: %q", filepath.Base(file), got)
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", c.Want) {
			t.Errorf("%s:\ngot  %q\nwant %q", file, got, c.Want)
		}
	}
}
