package screen

import (
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/action-tui/action/surface"
)

// Pattern is one of the user's own kinds of target. If its expression has a
// group, the first group is the target.
type Pattern struct {
	Name       string
	Expression *regexp.Regexp
}

// PatternsOf returns the patterns in order of name.
func PatternsOf(named map[string]*regexp.Regexp) []Pattern {
	var patterns []Pattern
	for _, name := range slices.Sorted(maps.Keys(named)) {
		patterns = append(patterns, Pattern{Name: name, Expression: named[name]})
	}
	return patterns
}

func findMatches(text string, patterns []Pattern) []found {
	var matches []found
	for _, pattern := range patterns {
		for _, at := range pattern.Expression.FindAllStringSubmatchIndex(text, -1) {
			if len(at) > 2 && at[2] >= 0 {
				at = at[2:]
			}
			if name := text[at[0]:at[1]]; strings.TrimSpace(name) != "" {
				matches = append(matches, found{role: "match", name: name, kind: pattern.Name, start: at[0], end: at[1]})
			}
		}
	}
	return matches
}

// findLinks names an OSC 8 link by where it leads, which its text may hide.
func findLinks(l line) []found {
	var links []found
	for _, link := range l.links {
		links = append(links, found{role: surface.RoleURL, name: link.url, kind: "hyperlink", start: link.start, end: link.end})
	}
	return links
}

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

// findAddresses finds IPv4 and IPv6 addresses, with their port or prefix length.
func findAddresses(text string) []found {
	if strings.Count(text, ".") < 3 && strings.Count(text, ":") < 2 {
		return nil
	}
	var addresses []found
	for start := 0; start < len(text); start++ {
		length := len(text[start:]) - len(strings.TrimLeft(text[start:], "0123456789abcdefABCDEF.:[]/"))
		end := start + length
		joined := start > 0 && isWordByte(text[start-1]) || end < len(text) && isWordByte(text[end])
		if length >= 3 && !joined {
			if from, to := addressIn(text[start:end]); to > 0 {
				addresses = append(addresses, found{role: "ip", name: text[start+from : start+to], start: start + from, end: start + to})
			}
		} else if colon := strings.IndexByte(text[start:end], ':'); joined && colon >= 0 && strings.Contains(text[start:end], ".") {
			// As in "host:10.0.0.1".
			end = start + colon + 1
			if from, to := addressIn(text[end : start+length]); to > 0 && strings.Count(text[end:end+to], ".") == 3 {
				addresses = append(addresses, found{role: "ip", name: text[end+from : end+to], start: end + from, end: end + to})
			}
			end = start + length
		}
		start = end
	}
	return addresses
}

func isWordByte(c byte) bool { return isASCIILetter(c) || isDigit(c) || c == '_' }

func addressIn(run string) (from, to int) {
	if strings.Count(run, ".") < 3 && strings.Count(run, ":") < 2 || !strings.ContainsAny(run, "0123456789") {
		return 0, 0
	}
	for _, candidate := range []string{run, strings.TrimRight(run, ".:/"), strings.Trim(run, ".:/[]")} {
		_, notAddress := netip.ParseAddr(candidate)
		_, notWithPort := netip.ParseAddrPort(candidate)
		_, notPrefix := netip.ParsePrefix(candidate)
		if notAddress == nil || notWithPort == nil || notPrefix == nil {
			from = strings.Index(run, candidate)
			return from, from + len(candidate)
		}
	}
	return 0, 0
}

func isUUID(word string) bool {
	if len(word) != 36 || strings.Count(word, "-") != 4 || word[8] != '-' || word[13] != '-' || word[18] != '-' || word[23] != '-' {
		return false
	}
	return strings.Trim(word, "0123456789abcdefABCDEF-") == ""
}
