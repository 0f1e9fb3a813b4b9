package cli

import (
	"encoding/json"
	"testing"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

func TestAnEmptyFlagNeverMeansTheDefaultPlace(t *testing.T) {
	var program Program
	for _, flag := range [][]string{{"-s", ""}, {"--surface="}, {"--into", ""}, {"--snapshot", ""}, {"--ssh", ""}} {
		if _, err := program.parse(append([]string{"type", "x"}, flag...), new(ops.Flags)); surface.CodeOf(err) != surface.InvalidArgs {
			t.Errorf("%q gave %v", flag, err)
		}
	}
	if _, err := program.parse([]string{"fill", "Release", ""}, new(ops.Flags)); err != nil {
		t.Errorf("an empty value gave %v", err)
	}
}

func TestTheVersionFlagIsTheCommand(t *testing.T) {
	var program Program
	if chosen, err := program.parse([]string{"--version", "--json"}, new(ops.Flags)); err != nil || chosen.Name != "version" {
		t.Errorf("got %q, %v", chosen.Name, err)
	}
}

func TestSubcommandsMayHaveFlagsBetweenTheirWords(t *testing.T) {
	var program Program
	for want, args := range map[string][]string{
		"browser open":          {"-s", "dialog", "browser", "--json", "open", "dialog"},
		"browser dialog accept": {"browser", "dialog", "-s", "open", "accept"},
	} {
		if chosen, err := program.parse(args, new(ops.Flags)); err != nil || chosen.Name != want {
			t.Errorf("%q gave %q, %v", args, chosen.Name, err)
		}
	}
	chosen, _ := program.parse([]string{"browser", "--json", "open", "dialog"}, new(ops.Flags))
	if arguments, _ := json.Marshal(chosen.Args); string(arguments) != `{"url":"dialog"}` {
		t.Errorf("the arguments are %s", arguments)
	}
	if _, err := program.parse([]string{"browser", "dialog", "shut"}, new(ops.Flags)); surface.AsError(err).Message != "browser dialog needs one of: accept, dismiss" {
		t.Errorf("an unknown subcommand gave %v", err)
	}
}
