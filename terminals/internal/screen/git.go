package screen

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/action-tui/action/surface"
)

// findGitPaths reads the lines of git status, whose paths may have spaces and no slash.
func findGitPaths(text string) []found {
	start := gitPathStart(text)
	line := strings.TrimRight(text, " ")
	if start <= 0 || start >= len(line) {
		return nil
	}
	line, _, _ = strings.Cut(line, " (new commits")
	line, _, _ = strings.Cut(line, " (modified content")
	var paths []found
	for part := range strings.SplitSeq(line[min(start, len(line)):], " -> ") {
		name := part
		if unquoted, err := strconv.Unquote(part); err == nil && part[0] == '"' && !strings.ContainsFunc(unquoted, unicode.IsControl) {
			name = unquoted
		} else if start == len("XY ") && strings.Contains(part, " ") {
			// The short form quotes a path with a space, so this is only prose.
			return nil
		}
		if strings.TrimSpace(name) != "" {
			paths = append(paths, found{role: surface.RolePath, name: name, kind: "git", start: start, end: start + len(part)})
		}
		start += len(part) + len(" -> ")
	}
	return paths
}

func gitPathStart(text string) int {
	if len(text) > 3 && text[2] == ' ' && text[3] != ' ' {
		if code := text[:2]; code == "??" || code != "  " && strings.Trim(code, " MADRCUT") == "" {
			return 3
		}
	}
	state, path, ok := strings.Cut(text, ":")
	if !ok || !strings.HasPrefix(state, "        ") {
		return 0
	}
	switch strings.TrimSpace(state) {
	case "modified", "new file", "deleted", "renamed", "copied", "typechange",
		"both modified", "both added", "both deleted", "added by us", "added by them", "deleted by us", "deleted by them":
		return len(text) - len(strings.TrimLeft(path, " "))
	default:
		return 0
	}
}

// untrackedPath reads a line under git's "Untracked files:", where only the heading says what it is.
func untrackedPath(text string) []found {
	path := strings.TrimSpace(text)
	if !strings.HasPrefix(text, "        ") || path == "" {
		return nil
	}
	start := strings.Index(text, path)
	return []found{{role: surface.RolePath, name: path, kind: "git", start: start, end: start + len(path)}}
}
