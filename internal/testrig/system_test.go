package testrig

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAMacSkipsWhatOnlyLinuxHasEvenInCI(t *testing.T) {
	defer func(actual string) { system = actual }(system)
	system = "darwin"
	t.Setenv("CI", "true")
	t.Setenv("PATH", t.TempDir())
	for name, need := range map[string]func(t *testing.T){
		"zenity":     func(t *testing.T) { Tool(t, "zenity") },
		"a new tool": func(t *testing.T) { Tool(t, "never-heard-of") },
		"a desktop":  func(t *testing.T) { StartDesktop(t) },
		"a stand-in": func(t *testing.T) { StandInBinary(t) },
		"a browser":  func(t *testing.T) { missingApp(t, "Firefox") },
	} {
		t.Run(name, func(t *testing.T) {
			need(t)
			t.Error("it was not skipped")
		})
	}
}

func TestEachBrewedToolIsInstalled(t *testing.T) {
	var installed []string
	for _, list := range regexp.MustCompile(`brew_packages="([^"]*)"`).FindAllStringSubmatch(Contents(Root()+"/scripts/install-deps"), -1) {
		installed = append(installed, strings.Fields(list[1])...)
	}
	for tool, formula := range brewedTools {
		if !slices.Contains(installed, formula) {
			t.Errorf("scripts/install-deps does not install %s, for %s", formula, tool)
		}
	}
}
