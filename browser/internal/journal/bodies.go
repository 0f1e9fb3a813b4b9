package journal

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/sensitive"
)

// fields match a name and then its value: in JSON, in a form, and in a form of several parts.
var fields = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`"([^"\\]{1,80})"\s*:\s*"((?:\\.|[^"\\])*)`),
		regexp.MustCompile(`"([^"\\]{1,80})"\s*:\s*(\d+)`),
		regexp.MustCompile(`(?:^|&)([\w.%\[\]-]{1,80})=([^&]*)`),
		regexp.MustCompile(`name="([^"]{1,80})"\r\n\r\n([^\r]*)`),
	}
})

// maskedBody cuts a body, and hides the values of fields that are named as secrets.
func maskedBody(body string) string {
	if !utf8.ValidString(body) || strings.ContainsRune(body, 0) {
		return fmt.Sprintf("(%d bytes that are not text)", len(body))
	}
	if body == "" {
		return ""
	}
	body = Cut(body, LongestBody)
	for _, pattern := range fields() {
		body = maskFields(pattern, body)
	}
	return sensitive.MaskedCode(body)
}

func maskFields(pattern *regexp.Regexp, body string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(body, -1) {
		if at[4] < at[5] && sensitive.Secret(body[at[2]:at[3]]) {
			out.WriteString(body[done:at[4]] + sensitive.Hidden)
			done = at[5]
		}
	}
	return out.String() + body[done:]
}
