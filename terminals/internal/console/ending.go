package console

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/rules"
)

// judgeEnding is for a shell at its prompt, or a terminal whose program has exited.
func (f *Frame) judgeEnding() verdict {
	const interrupted = 130
	if f.ExitCode != nil && *f.ExitCode != 0 && *f.ExitCode != interrupted {
		return verdict{status: surface.StatusFailed, because: "the last command failed"}
	}
	if match, found := f.Rules.Ended(nil, f.lastOutput()); found && f.ExitCode == nil {
		return verdictOf(match)
	}
	return verdict{status: surface.StatusIdle, because: "the shell is at its prompt"}
}

func (f *Frame) describeEnding(s *surface.Surface) { s.ExitCode = f.ExitCode }

func (f *Frame) lastOutput() []string {
	cursor := f.Page.Cursor()
	lines := f.Page.Lines()[:max(cursor.Line, 0)]
	prompt := strings.TrimSpace(cursor.Before)
	for at, line := range slices.Backward(lines) {
		if prompt != "" && strings.HasPrefix(line, prompt) || afterPrompt(line) != "" {
			return lines[at+1:]
		}
	}
	return lines
}

// judgeByRules is for a program that is still running.
func (f *Frame) judgeByRules() (verdict, bool) {
	match, found := f.Rules.Running([]string{f.program(), f.Surface.App}, f.Surface.Title, f.Page.Lines())
	if !found {
		return verdict{}, false
	}
	return verdictOf(match), true
}

func verdictOf(match rules.Match) verdict {
	v := verdict{status: match.Status, because: match.Because()}
	if v.status == surface.StatusFailed {
		v.failure = match.TellingLine
	}
	return v
}
