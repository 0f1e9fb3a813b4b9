package main

import (
	"os"
	"testing"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine/conformance"
)

func (b *board) Show(_ *testing.T, controls []conformance.Control) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.parts = nil
	for _, c := range controls {
		b.parts = append(b.parts, part{key: c.ID, label: c.Name, section: c.Group, input: c.Field, off: c.Disabled, concealed: c.Hidden, locked: c.ReadOnly})
	}
	return boardID
}

func (b *board) Received() conformance.Received {
	b.mu.Lock()
	defer b.mu.Unlock()
	return conformance.Received{Clicks: b.pressed, Text: b.entered}
}

func TestMain(m *testing.M) {
	_ = os.Unsetenv("ACTION_SESSION")
	m.Run()
}

func TestConformance(t *testing.T) {
	panel, home := &board{}, t.TempDir()
	e, err := action.Open(action.WithHome(home), action.WithAdapters(adapter{panel}))
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	conformance.Run(t, conformance.Subject{App: panel, Call: e.Call, Home: home, Skip: map[string]string{
		"stable": "A board's parts have no position.",
		"policy": "A board has no focus to take.",
	}})
}

func Example() {
	main()
	// Output:
	// 2 targets match "Restart"; nothing was clicked (AMBIGUOUS_TARGET)
	// delivered to group:Staging > button:Restart
	// pressed: [restart-staging]
}
