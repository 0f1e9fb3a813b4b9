package plain

import (
	"strconv"
	"strings"
	"unicode"
)

// Quote puts text in double quotes, on one line. Unlike strconv.Quote, it leaves emoji joiners and the like as they are.
func Quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		if unicode.IsControl(r) || r == '"' || r == '\\' {
			escaped := strconv.Quote(string(r))
			quoted.WriteString(escaped[1 : len(escaped)-1])
		} else {
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}
