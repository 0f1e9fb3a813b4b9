package cli

import (
	"testing"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

func TestAnEmptyFlagNeverMeansTheDefaultPlace(t *testing.T) {
	program := Program{Ops: ops.Core()}
	for _, flag := range [][]string{{"-s", ""}, {"--surface="}, {"--into", ""}, {"--snapshot", ""}, {"--ssh", ""}} {
		if _, err := program.parse(append([]string{"type", "x"}, flag...), new(Flags)); surface.CodeOf(err) != surface.InvalidArgs {
			t.Errorf("%q gave %v", flag, err)
		}
	}
	if _, err := program.parse([]string{"fill", "Release", ""}, new(Flags)); err != nil {
		t.Errorf("an empty value gave %v", err)
	}
}

func TestTheVersionFlagIsTheCommand(t *testing.T) {
	program := Program{Commands: []Command{{Name: "version", Args: &struct{}{}}}}
	if chosen, err := program.parse([]string{"--version", "--json"}, new(Flags)); err != nil || chosen.name != "version" {
		t.Errorf("got %q, %v", chosen.name, err)
	}
}
