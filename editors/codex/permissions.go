package codex

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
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
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&profile) != nil {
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
