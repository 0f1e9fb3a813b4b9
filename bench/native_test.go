package bench

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkAppTree races a whole action-tui process against pyatspi's walk of gtk3-widget-factory.
func BenchmarkAppTree(b *testing.B) {
	binary, desktop := testrig.Binary(b), testrig.StartDesktop(b)
	python := desktop.Python("import pyatspi")
	app := desktop.Spawn("gtk3-widget-factory")
	adapter := ax.New(atspi.New(atspi.Options{Env: desktop.Env}))
	var id string
	testrig.Until(b, "the widget factory", func() bool {
		surfaces, _ := adapter.List(b.Context())
		for _, s := range surfaces {
			if s.PID == app.PID && s.Problem == "" && len(s.Conditions) == 0 {
				id = s.ID
			}
		}
		return id != ""
	})
	_ = adapter.Close()

	race(b, "pyatspi", 3.5, 11, func() time.Duration {
		walk := desktop.Run(python, testrig.Root()+"/bench/testdata/pyatspi_tree.py", strconv.Itoa(app.PID))
		took, err := time.ParseDuration(walk + "s")
		if err != nil {
			b.Fatal(walk)
		}
		return took
	}, func() time.Duration {
		tree, took := timed(b, desktop.Env, binary, "snapshot", "--all", "-s", id)
		if strings.Count(tree, "checkbox") < 6 {
			b.Fatalf("the snapshot is incomplete:\n%s", tree)
		}
		return took
	})
}
