package config_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/config"
	"github.com/action-tui/action/internal/testrig"
)

func loadRules(t *testing.T, text string) (config.Config, error) {
	return config.Load(testrig.Write(t, filepath.Join(t.TempDir(), "config.toml"), text))
}

func TestAFaultyRuleIsNamed(t *testing.T) {
	const good = "[[rules]]\nname = 'a'\ncontains = 'x'\nstatus = 'Failed'\n[[rules]]\n"
	for text, want := range map[string]string{
		"name = 'b'\nmatch = '('\nstatus = 'idle'":                `rule 2 ("b"): match: error parsing regexp`,
		"name = 'b'\nmatch = 'x'\nstatus = 'red'":                 `rule 2 ("b"): there is no status "red"`,
		"name = 'b'\nmatch = 'x'\nstatus = 'idle'\nwhere = 'top'": `there is no place "top"`,
		"name = 'b'\nmatch = ['']\nstatus = 'idle'":               "match has an empty text",
		"name = 'b'\nmatch = 'x'":                                 "it needs a status",
		"name = 'b'\nstatus = 'idle'":                             "nothing to look for",
		"name = 'b'\nmach = 'x'":                                  "mach",
		"name = 'a'\nmatch = 'x'\nstatus = 'idle'":                "the same name",
		"name = 'eror-line'\noff = true":                          "there is no bundled rule",
		"match = 'x'\nstatus = 'idle'":                            "rule 2: ",
	} {
		if _, err := loadRules(t, good+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, without %q", text, err, want)
		}
	}
}

func TestARuleReplacesOrRemovesABundledOne(t *testing.T) {
	for _, text := range []string{"off = true", "where = 'output'\ncontains = 'other words'\nstatus = 'failed'"} {
		settings, err := loadRules(t, "[[rules]]\nname = 'error-line'\n"+text)
		if err != nil {
			t.Fatal(err)
		}
		if match, found := settings.Rules.Ended(nil, []string{"error: no"}); found {
			t.Errorf("with %q, %s", text, match.Because())
		}
	}
}
