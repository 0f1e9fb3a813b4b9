package action_test

import (
	"context"
	"strings"
	"testing"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// deleteStaging is the manual's example, word for word.
func deleteStaging(ctx context.Context, done func(*engine.Result)) error {
	e, err := action.Open() // import "github.com/action-tui/action"
	if err != nil {
		return err
	}
	defer e.Close()

	result, err := e.Act(ctx, engine.Request{
		Scope:  engine.Scope{Surface: "Deploys"},
		Target: "Staging > button:Delete",
		Action: surface.Action{Verb: surface.Click},
	})
	done(result)
	return err
}

func TestTheManualsGoClicksInAWindow(t *testing.T) {
	testrig.Example(t, "docs/embedding.md", "action.Open()").IsIn(testrig.Contents("manual_test.go"))
	desktop := testrig.StartDesktop(t, "ACTION_SESSION=", "WAYLAND_DISPLAY=", "AT_SPI_BUS_ADDRESS=", "XDG_CONFIG_HOME=", "CODEX_HOME=")
	received := desktop.ShowDeploys()
	for _, entry := range desktop.Env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
	defer cancel()
	if err := deleteStaging(ctx, func(result *engine.Result) { t.Logf("%+v", result) }); err != nil {
		t.Fatal(err)
	}
	testrig.Holds(t, received, "delete Staging\n")
}
