package console

import (
	"strings"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/program"
)

// judgeRunning is for a program that asks nothing, and of which no rule knows.
func (f *Frame) judgeRunning() verdict {
	switch {
	case f.Active:
		return verdict{status: surface.StatusWorking, because: "it has just printed"}
	case f.readsLines() && f.activity() != process.ReadingTerminal:
		// Editors, agents and REPLs leave canonical mode, and a silent build does not.
		return verdict{status: surface.StatusWorking, because: "it is running, and not reading the terminal"}
	default:
		return verdict{status: surface.StatusIdle, because: "it is quiet, and takes input"}
	}
}

func (f *Frame) describeProgram(s *surface.Surface) { s.Program = f.program() }

// program is what a person would call the foreground program.
func (f *Frame) program() string { return f.inFront().Name }

// programPID is the process that program names, or zero. Behind a launcher such as npx, it is not Foreground.
func (f *Frame) programPID() int { return f.inFront().PID }

func (f *Frame) inFront() program.Program {
	if f.named.Name == "" && f.Foreground > 0 {
		f.named = program.InFront(f.Foreground)
	}
	if f.named.Name == "" {
		f.named = program.Program{Name: strings.TrimPrefix(f.Surface.App, "-")}
	}
	return f.named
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
