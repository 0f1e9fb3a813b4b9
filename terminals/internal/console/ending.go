package console

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

var failureLine = regexp.MustCompile(`^(--- )?FAIL(ED)?\b|^=+ .*\d+ (failed|errors?)\b|^(?i:error|fatal|panic)(\[\w+\])?:|^\w+(Error|Exception)\b|` +
	`^g?make(\[\d+\])?: \*\*\*|^npm (ERR!|error)|^exit status [1-9]|command not found|^fish: Unknown command|` +
	`: (No such file or directory|Permission denied)$|^Segmentation fault|^\S+:\d+:\d+: (error|undefined)`)

// judgeEnding is for a shell at its prompt, or a terminal whose program has exited.
func (f *Frame) judgeEnding() verdict {
	if f.lastCommandFailed() {
		return verdict{status: surface.StatusFailed, because: "the last command failed"}
	}
	return verdict{status: surface.StatusIdle, because: "the shell is at its prompt"}
}

func (f *Frame) describeEnding(s *surface.Surface) { s.ExitCode = f.ExitCode }

var busyHint = regexp.MustCompile(`(?i)\b(esc|ctrl[+-]c) to (interrupt|stop)\b|\besc to cancel, \d`)

func (f *Frame) judgeByRules() (verdict, bool) {
	return verdict{status: surface.StatusWorking, because: "it shows a spinner, or how to interrupt it"}, f.showsWork()
}

// showsWork reports the signs of a busy coding agent: a spinner in the title, or a hint on how to interrupt it.
func (f *Frame) showsWork() bool {
	if r, _ := utf8.DecodeRuneInString(f.Surface.Title); r > 0x2800 && r <= 0x28ff {
		return true
	}
	return slices.ContainsFunc(lastLines(f.Page.Lines(), 8), func(line string) bool {
		return strings.Contains(line, " to ") && busyHint.MatchString(line)
	})
}

// lastCommandFailed goes by the exit code if there is one, and otherwise by the last lines of output.
func (f *Frame) lastCommandFailed() bool {
	if f.ExitCode != nil {
		const interrupted = 130
		return *f.ExitCode != 0 && *f.ExitCode != interrupted
	}
	lines := f.Page.Lines()
	cursor := f.Page.Cursor()
	if cursor.Line < 0 {
		return false
	}
	prompt := strings.TrimSpace(cursor.Before)
	for _, line := range slices.Backward(lastLines(lines[:cursor.Line], 3)) {
		ownPrompt := prompt != "" && strings.HasPrefix(line, prompt)
		if !ownPrompt && failureLine.MatchString(strings.TrimSpace(line)) {
			return true
		}
		// What is above the command's own line belongs to an earlier one.
		if ownPrompt || afterPrompt(line) != "" {
			break
		}
	}
	return false
}
