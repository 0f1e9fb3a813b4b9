package codex

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
)

// permissionProfile is what a command would gain beyond its sandbox.
type permissionProfile struct {
	Network    struct{ Enabled bool }
	FileSystem struct {
		Read, Write []string
		Entries     []struct {
			Access string
			Path   struct{ Type, Path string }
		}
	}
}

// permissionsInWords words them as Codex's own prompt does. It understands the network, and reading and writing plain paths.
func permissionsInWords(encoded json.RawMessage) (words string, understood bool) {
	if len(encoded) == 0 {
		return "", true
	}
	var profile permissionProfile
	if !decodesWholly(encoded, &profile) {
		return "", false
	}
	paths := map[string][]string{"read": profile.FileSystem.Read, "write": profile.FileSystem.Write}
	for _, entry := range profile.FileSystem.Entries {
		listed, known := paths[entry.Access]
		if !known || entry.Path.Type != "path" {
			return "", false
		}
		if !slices.Contains(listed, entry.Path.Path) {
			paths[entry.Access] = append(listed, entry.Path.Path)
		}
	}
	var parts []string
	if profile.Network.Enabled {
		parts = append(parts, "network")
	}
	for _, access := range []string{"read", "write"} {
		if len(paths[access]) > 0 {
			parts = append(parts, access+" `"+strings.Join(paths[access], "`, `")+"`")
		}
	}
	return strings.Join(parts, "; "), true
}

// decodesWholly is false if the value has a field that Action does not know.
func decodesWholly(encoded []byte, into any) bool {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into) == nil
}

// permissionsRequest is for permissions that are asked for apart from any command. No grants none, and the turn goes on.
func permissionsRequest(params json.RawMessage) *request {
	var p struct {
		Cwd, EnvironmentID string
		Permissions        json.RawMessage
	}
	err := json.Unmarshal(params, &p)
	words, understood := permissionsInWords(p.Permissions)
	if err != nil || !understood || words == "" {
		return nil
	}
	r := &request{question: "Grant", cwd: p.Cwd, permissions: words}
	if p.EnvironmentID != "" && p.EnvironmentID != localEnvironment {
		r.environment = p.EnvironmentID
		r.question += " in " + r.environment
	}
	r.question = plain.Line(r.question + ": " + words)
	r.choices = []choice{
		{name: yes, reply: object{"permissions": p.Permissions, "scope": "turn"}},
		{name: no, reply: object{"permissions": object{}, "scope": "turn"}},
		{name: always + " in this session", reply: object{"permissions": p.Permissions, "scope": "session"}},
	}
	return r
}
