package plain

import "strings"

// WithoutPassword drops the user and password from a URL.
func WithoutPassword(text string) string {
	start, rest, ok := strings.Cut(text, "://")
	if !ok {
		return text
	}
	end := strings.IndexAny(rest+"/", "/?#")
	if at := strings.LastIndexByte(rest[:end], '@'); at >= 0 {
		return start + "://" + rest[at+1:]
	}
	return text
}
