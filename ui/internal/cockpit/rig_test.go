package cockpit

import (
	"os"
	"testing"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestMain(m *testing.M) {
	uitest.Isolate()
	os.Exit(m.Run())
}

type rig struct {
	*uitest.Rig
	cockpit *Cockpit
}

// startCockpit opens a cockpit on one adapter.
func startCockpit(t testing.TB, adapter surface.Adapter, width int, options Options) *rig {
	t.Helper()
	if options.Engine == nil {
		options.Engine = uitest.NewEngine(t, adapter)
	}
	c, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return &rig{uitest.Start(t, c, width), c}
}
