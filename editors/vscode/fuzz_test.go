package vscode

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/action-tui/action/editors/internal/workbench"
)

func FuzzSavedTabs(f *testing.F) {
	f.Add([]byte(`{"type":"branch","data":[{"type":"leaf","data":{"id":0,"mru":[0],"editors":[{"value":"{\"resourceJSON\":{\"scheme\":\"file\",\"path\":\"/a.go\"}}"}]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var root gridNode
		var state workbench.State
		if json.Unmarshal(data, &root) != nil || !root.addTabs(&state, 0) || state.ActiveFile == "" {
			return
		}
		if !slices.ContainsFunc(state.Tabs, func(tab workbench.Tab) bool { return tab.Active && tab.Path == state.ActiveFile }) {
			t.Fatalf("the active file has no tab: %+v", state)
		}
	})
}
