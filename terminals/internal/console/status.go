package console

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/prompt"
)

var (
	busyHint    = regexp.MustCompile(`(?i)\b(esc|ctrl[+-]c) to (interrupt|stop)\b|\besc to cancel, \d`)
	failureLine = regexp.MustCompile(`^(--- )?FAIL(ED)?\b|^=+ .*\d+ (failed|errors?)\b|^(?i:error|fatal|panic)(\[\w+\])?:|^\w+(Error|Exception)\b|` +
		`^g?make(\[\d+\])?: \*\*\*|^npm (ERR!|error)|^exit status [1-9]|command not found|^fish: Unknown command|` +
		`: (No such file or directory|Permission denied)$|^Segmentation fault|^\S+:\d+:\d+: (error|undefined)`)
)

func (f *Frame) status(asked *prompt.Prompt) surface.Status {
	switch {
	case asked != nil:
		return surface.StatusWaiting
	case f.Dead || f.atShellPrompt():
		if f.lastCommandFailed() {
			return surface.StatusFailed
		}
		return surface.StatusIdle
	case f.Active || f.showsWork():
		return surface.StatusWorking
	case f.readsLines() && f.activity() != process.ReadingTerminal:
		// A silent program in canonical mode, such as a build, is still working. Editors, agents and REPLs leave that mode.
		return surface.StatusWorking
	default:
		return surface.StatusIdle
	}
}

func (f *Frame) activity() process.Activity {
	if f.Doing == nil && f.Foreground == 0 {
		return process.Unknown
	}
	if f.Doing == nil {
		f.Doing = new(process.Doing(f.Foreground))
	}
	return *f.Doing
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

// lastLines returns the last lines that are not blank.
func lastLines(lines []string, count int) []string {
	var last []string
	for i := len(lines) - 1; i >= 0 && len(last) < count; i-- {
		if strings.TrimSpace(lines[i]) != "" {
			last = append(last, lines[i])
		}
	}
	slices.Reverse(last)
	return last
}
