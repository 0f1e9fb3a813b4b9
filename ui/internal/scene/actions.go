package scene

import (
	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Command is called with the scene as it is when its turn comes. Most bindings are one.
type Command func(Scene) action.Action

// IsAction implements action.Action.
func (Command) IsAction() {}

type (
	// Invoke runs a binding, as its key would.
	Invoke struct {
		action.Is
		Name string
	}
	// Focus makes a panel the active one.
	Focus struct {
		action.Is
		Panel Panel
	}
	// Show points the list and the viewer at a surface. Seek names what paging must not leave out.
	Show struct {
		action.Is
		Surface surface.Surface
		Seek    *surface.Seek
	}
	// ShowLine opens a terminal's view on a line of its history, and highlights Query there. Row is as in Engine.ReadRows
	// when the line was found. Text, which may be a part of the line, finds it again after more output.
	ShowLine struct {
		action.Is
		Surface     surface.Surface
		Row         int
		Text, Query string
	}
	// Resume ends the person's pause, and shows what has happened meanwhile.
	Resume struct{ action.Is }
	// Act sends an action to a target, after asking if it has a risk.
	Act struct {
		action.Is
		Target   target.Target
		Action   surface.Action
		Progress Progress
	}
	// ListActions opens a target's menu.
	ListActions struct {
		action.Is
		Target target.Target
	}
	// DoDefault does what the first row of a target's menu does.
	DoDefault struct {
		action.Is
		Target target.Target
	}
	// Copy puts text on the clipboard. What names it for the person.
	Copy struct {
		action.Is
		What, Text string
	}
	// Notice is a message above the footer. It goes with the next key, or by itself unless it Stays.
	// The zero Notice removes the present one.
	Notice struct {
		action.Is
		Mark  widget.Line
		Words string
		Stays bool
		// Minor marks news that shows only while the log is out of sight, and never over another kind of notice.
		Minor bool
	}
	// Leave quits once everything has been sent.
	Leave struct{ action.Is }
	// Stay takes a Leave back after a failure, which the person must get to see.
	Stay struct{ action.Is }
)

// Enter shows a surface and goes to the viewer.
func Enter(s surface.Surface) action.Action {
	return action.Batch{Focus{Panel: Viewer}, Show{Surface: s}}
}

// Say shows a notice for a few seconds.
func Say(mark lipgloss.Style, words string) action.Action {
	return Notice{Mark: widget.Mark(mark), Words: words}
}

// Announce shows a notice until the next key.
func Announce(mark lipgloss.Style, words string) action.Action {
	return Notice{Mark: widget.Mark(mark), Words: words, Stays: true}
}

// Inform says something that is neither a success nor a failure.
func Inform(words string) action.Action { return Say(theme.Info, words) }

// Complain announces a failure.
func Complain(words string) action.Action { return Announce(theme.Failed, words) }

// OnTarget is a command for what a key applies to. If there is nothing, it says why.
func OnTarget(do func(Scene, target.Target) action.Action) Command {
	return func(s Scene) action.Action {
		switch t, ok := s.Focused(); {
		case !ok:
			return Inform("No surface is open")
		case s.SelectionIsGone() && !t.InTerminal():
			return Inform("That target is gone")
		default:
			return do(s, t)
		}
	}
}

// IfNoDialog drops an action that would interrupt what the person has begun since they asked for it.
func IfNoDialog(a action.Action) action.Action {
	return Command(func(s Scene) action.Action {
		if s.Mode.InDialog {
			return nil
		}
		return a
	})
}

// Progress tells a dialog that stays open how its action goes. Both functions are set, or neither.
type Progress struct {
	Began func()
	Ended func(error) action.Action
}
