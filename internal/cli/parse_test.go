package cli

import (
	"os"
	"reflect"
	"strings"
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

func TestABareCommandMeansWhatItsGrammarSays(t *testing.T) {
	t.Setenv("ACTION_SESSION", "review")
	t.Setenv("ACTION_TMUX_SOCKET", "/run/tmux")
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Flags]()) {
		if variable := field.Tag.Get("env"); variable != "" && os.Getenv(variable) == "" {
			t.Errorf("parse and this test must both learn of %s", variable)
		}
	}
	program := Program{Ops: ops.Core()}
	for _, e := range program.entries() {
		var flags, wantFlags Flags
		got, err := program.parse(strings.Fields(e.name), &flags)
		want, wantErr := program.parseByGrammar(e.name, []string{e.name}, []entry{e}, &wantFlags)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual([]any{got.args, flags}, []any{want.args, wantFlags}) {
			t.Errorf("%s gave %+v, %+v, %v; want %+v, %+v, %v", e.name, got.args, flags, err, want.args, wantFlags, wantErr)
		}
	}
}
