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

func TestSubcommandsMayHaveFlagsBetweenTheirWords(t *testing.T) {
	var open struct {
		URL string `arg:""`
	}
	program := Program{Commands: []Command{{Name: "browser open", Args: &open}, {Name: "browser dialog accept", Args: &struct{}{}}}}
	for want, args := range map[string][]string{
		"browser open":          {"-s", "dialog", "browser", "--json", "open", "dialog"},
		"browser dialog accept": {"browser", "dialog", "-s", "open", "accept"},
	} {
		if chosen, err := program.parse(args, new(Flags)); err != nil || chosen.name != want {
			t.Errorf("%q gave %q, %v", args, chosen.name, err)
		}
	}
	if open.URL != "dialog" {
		t.Errorf("the argument is %q", open.URL)
	}
	if _, err := program.parse([]string{"browser", "shut"}, new(Flags)); surface.AsError(err).Message != "browser needs one of: open, dialog" {
		t.Errorf("an unknown subcommand gave %v", err)
	}
}
