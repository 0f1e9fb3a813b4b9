package console

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/text/plain"
)

//go:embed scripts
var scripts embed.FS

// launch is how one command gets into a shell. What is typed is a short line
// that sources a file, so quotes, newlines and "!" in the command mean nothing
// to the line editor. The file draws the command over that line, and brackets
// its output with marks that the terminal does not show.
type launch struct {
	shell, command string
	dir, nonce     string
	// col is the column where the prompt ends, and cols the screen's width.
	col, cols int
}

// mostPaddedRows bounds the blanks that are typed to make room for a long command.
const mostPaddedRows = 4

func (l launch) startMark() string { return "\x1b]7770;" + l.nonce + ";start\a" }

func (l launch) endMark() string { return "\x1b]7770;" + l.nonce + ";end;" }

// words is the line that sources the file. The leading space keeps it out of most shells' history. The braces make it a
// syntax error if it gets joined to most drafts, and the backslash bypasses an alias.
func (l launch) words() string {
	if l.shell == "fish" {
		return " source " + l.dir + "/r"
	}
	if l.shell == "bash" {
		// `set -e` does not apply to the left of &&, so it cannot end the shell. The file sets $_r to its own path, to
		// be sourced again.
		return ` { \. ` + l.dir + `/r&&\. $_r&&:;}`
	}
	return ` { \. ` + l.dir + "/r;}"
}

// typed pads the words to as many rows as the command will take, so that the shell's own OSC 133 mark for the start of
// output lands on the right row.
func (l launch) typed() string {
	line := l.words()
	for l.rowsOf(line) < min(l.rowsOf(l.command), mostPaddedRows) || (l.col+len(line))%l.cols == 0 {
		line += " "
	}
	return line
}

func (l launch) rowsOf(text string) int {
	rows := 0
	col := l.col
	for line := range strings.SplitSeq(plain.Text(text), "\n") {
		rows += max(col+ansi.StringWidth(line)-1, 0)/l.cols + 1
		col = 0
	}
	return rows
}

// redraw returns the output that replaces the typed line with the command. It overwrites with spaces, since clearing a
// line would also clear its OSC 133 marks.
func (l launch) redraw() string {
	typed := l.typed()
	rows := l.rowsOf(typed)
	back := fmt.Sprintf("\x1b[%dA\x1b[%dG", rows, l.col+1)
	return back + strings.Repeat(" ", len(typed)) + "\n" + back + plain.Text(l.command) + strings.Repeat("\n", max(1, rows-l.rowsOf(l.command)+1))
}

// script fills in the shell's file. With piped, the command's output goes
// through tee, for a terminal whose own output cannot be tapped.
func (l launch) script(piped bool) string {
	frame, _ := scripts.ReadFile("scripts/run." + l.shell)
	// The marks are spelt with escapes, so that a command that prints this file does not print them.
	format := func(mark string) string {
		return plain.ShellWord(strings.NewReplacer("\x1b", `\033`, "\a", `\007`).Replace(mark))
	}
	// The user may have redefined printf, or redirected the shell's output.
	const show = "builtin printf >/dev/tty "
	startFormat := format(l.startMark())
	endFormat := format(l.endMark() + "%d\a")
	prepare := show + "%s " + plain.ShellWord(l.redraw())
	start := show + startFormat
	redirect := ""
	end := show + endFormat
	if piped {
		start = "builtin printf " + startFormat
		// tee runs apart from the shell's jobs, and outlives Action if that stops waiting.
		prepare += "; command sh -c " + plain.ShellWord(`cd "$0" && mkfifo in && { trap "" PIPE; { tee out <in; : >done; } 2>/dev/null & }`) + " " + l.dir
		redirect = ">" + l.dir + "/in 2>&1"
		// The end mark follows the last output, unless a background job keeps that open.
		end = "command sh -c " + plain.ShellWord(`n=100; cd "$0" 2>/dev/null || exit; until [ -e done ] || [ $((n -= 1)) = 0 ]; do sleep 0.01; done; `+
			`[ -p out ] && printf `+endFormat+` "$1" 1<>out`) + " " + l.dir
	}
	return strings.NewReplacer(
		"@COMMAND@", plain.ShellWord(l.command), "@FISH_COMMAND@", plain.ShellWord(withoutExec(l.command)),
		"@TRAPS@", strconv.FormatBool(setsTrap(l.command)), "@DIR@", l.dir, "@PREPARE@", prepare,
		"@START@", start, "@REDIRECT@", redirect, "@END@", end,
	).Replace(string(frame))
}

// withoutExec replaces exec with a function of run.fish, since a command must not end the shell that runs it. The other
// shells' scripts define a function named exec, which fish does not allow.
func withoutExec(command string) string {
	for _, c := range slices.Backward(scanShell(command).commands) {
		if c.words[0] == "exec" && len(c.words) > 1 && strings.HasPrefix(command[c.start:], "exec") {
			command = command[:c.start] + "__action_" + command[c.start:]
		}
	}
	return command
}

func setsTrap(command string) bool {
	return slices.ContainsFunc(scanShell(command).commands, func(c simpleCommand) bool { return c.words[0] == "trap" })
}
