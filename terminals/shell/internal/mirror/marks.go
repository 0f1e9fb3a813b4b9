package mirror

import (
	"strconv"
	"strings"
)

// Output is what a command printed, as the screen showed it.
type Output struct {
	Text string
	// ExitCode is nil while the command runs, and where the shell does not send it.
	ExitCode *int
	// Truncated is set when a part of it is no longer in the history.
	Truncated bool
}

// commands follows OSC 133: C is where output starts, D where it ends, and A where a prompt starts.
type commands struct {
	running bool
	// start is the running command's first row, counted as history.total is.
	start      int
	incomplete bool
	last       *Output
	exitCode   *int
}

func (m *Mirror) mark(body string) {
	if m.grid != m.main {
		return
	}
	c := &m.commands
	fields := append(strings.Split(body, ";"), "")
	switch fields[0] {
	case "C":
		_, y := m.cursor()
		*c = commands{running: true, start: m.history.total + y}
	case "D", "A":
		if code, err := strconv.Atoi(fields[1]); err == nil && fields[0] == "D" {
			c.exitCode = &code
		}
		if c.running {
			c.last = m.outputSoFar()
			c.running = false
		}
	}
}

// LastOutput returns the output of the running command, or else of the last one. It is nil if no command was marked.
func (m *Mirror) LastOutput() *Output {
	if m.commands.running {
		return m.outputSoFar()
	}
	return m.commands.last
}

func (m *Mirror) outputSoFar() *Output {
	c := m.commands
	from := c.start - m.history.total
	x, to := m.main.cursor()
	if x == 0 {
		to--
	}
	return &Output{
		Text:     strings.TrimRight(joinRows(m.rowsOf(m.main, from, to)), "\n"),
		ExitCode: c.exitCode, Truncated: c.incomplete || from < -len(m.history.rows),
	}
}
