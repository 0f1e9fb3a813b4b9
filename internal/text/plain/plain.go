// Package plain makes observed text safe to show in a terminal or paste into a shell.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Text removes control sequences and characters, and keeps newlines and tabs.
func Text(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	// Line by line, so that a sequence left open swallows no more than its own.
	lines := strings.Split(strings.ToValidUTF8(text, "\uFFFD"), "\n")
	for i, line := range lines {
		lines[i] = strings.Map(func(r rune) rune {
			if isUnsafe(r) {
				return -1
			}
			return r
		}, ansi.Strip(line))
	}
	return strings.Join(lines, "\n")
}

// Line is Text on one line: newlines and tabs become spaces.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, Text(text))
}

// isUnsafe includes the marks that reorder text, with which one name can pose as another.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r >= '\u202A' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069'
}

// ShellWord quotes text as one word, the same in sh, bash, zsh and fish.
func ShellWord(text string) string {
	if text != "" && !strings.ContainsFunc(text, needsQuotes) && text[0] != '=' && text[0] != '%' {
		return text
	}
	// fish reads a backslash inside single quotes, so those go outside too.
	return "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(text) + "'"
}

func needsQuotes(r rune) bool {
	return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=@%:,./", r)
}
