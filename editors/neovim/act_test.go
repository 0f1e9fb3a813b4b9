package neovim

import (
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestAPanesRefusalIsPassedOn(t *testing.T) {
	panes := fake.NewDesktop()
	editor := &surface.Observation{Surface: surface.Surface{Pane: panes.Window("pane")}}
	a := New(Options{Panes: panes})
	panes.RequireRefusals(t, func() error {
		_, err := a.Act(t.Context(), surface.Step{Action: surface.Action{Verb: surface.Focus}, Observation: editor})
		return err
	})
}
