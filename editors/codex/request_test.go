package codex

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

func offersYes(r *request) bool {
	return slices.ContainsFunc(r.choices, func(c choice) bool { return strings.HasPrefix(c.name, yes) })
}

func TestTheServersYesIsOfferedOnlyWithAllThatItGrants(t *testing.T) {
	for fields, question := range map[string]string{
		`"environmentId":"local","networkApprovalContext":null,"startedAtMs":1`: "Run: ls",
		`"environmentId":"build-7"`:    "Run in build-7: ls",
		`"additionalPermissions":null`: "Run: ls",
		`"additionalPermissions":{"network":null,"fileSystem":{"read":["/a","/b"]}}`:       "Run with read `/a`, `/b`: ls",
		`"additionalPermissions":{"camera":true}`:                                          "",
		`"additionalPermissions":{"fileSystem":{"entries":[{"path":{"type":"special"}}]}}`: "",
		`"networkApprovalContext":{"host":"example.com"}`:                                  "",
		`"kind":"writeStdin"`: "",
		`"runAs":"root"`:      "",
	} {
		r := serverRequest(packet{Method: "item/commandExecution/requestApproval", Params: []byte(`{"command":"ls",` + fields + `}`)}, nil)
		_, value, _ := strings.Cut(fields, ":")
		if question == "" && (offersYes(r) || !strings.Contains(fmt.Sprint(r.details), value)) || question != "" && (!offersYes(r) || r.question != question) {
			t.Errorf("%s: got %+v", fields, r)
		}
	}
}

func TestAPanesYesIsOfferedOnlyWithAllThatItGrants(t *testing.T) {
	const heading = "  " + commandHeading + "\n\n"
	for prompt, want := range map[string]string{
		heading + "  Environment: local\n\n  Reason: a\n  b\n\n  $ ls\n\n":                             "Run: ls []",
		heading + "  Environment: build-7\n\n  Run as: root\n\n  $ ls\n":                               "Run in build-7: ls [Run as: root]",
		heading + "  Reason: a\n\n  Permission rule: none\n\n  Permission rule: network\n\n  $ ls\n\n": "Run with none; network: ls []",
		heading + "  $ ls\n  [… 9 lines] ^a view all\n":                                                "",
		"  rm -rf b\n\n": "",
	} {
		options := []*surface.Node{{Role: surface.RoleOption, Name: "Yes, proceed"}, {Role: surface.RoleOption, Name: "No, and tell Codex"}}
		text := prompt + "› 1. Yes, proceed (y)\n  2. No, and tell Codex (esc)"
		r := screenRequest(&surface.Observation{Tree: &surface.Node{Children: options}, Screen: &surface.Screen{Text: text}}, "", "")
		if offersYes(r) != (want != "") || len(r.choices) == 0 || want != "" && fmt.Sprint(r.question, " ", r.details) != want {
			t.Errorf("%q: got %+v", prompt, r)
		}
	}
}
