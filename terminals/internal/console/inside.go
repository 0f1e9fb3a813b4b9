package console

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/program"
	"github.com/action-tui/action/terminals/internal/prompt"
	"github.com/action-tui/action/terminals/internal/tty"
)

// InnerPane is the active pane of a tmux that runs in a terminal.
type InnerPane struct {
	Frame *Frame
	// Left and Top are its corner on the outer screen.
	Left, Top int
	// Covered is set if keys would not reach it, as in copy mode or at tmux's own prompt.
	Covered bool
}

// PaneFinder returns the active pane of the tmux client with this pid and terminal device, or nil.
type PaneFinder func(client int, device string) *InnerPane

// LookInside finds the terminal behind a wrapper such as script or sudo. The status, the program and the prompt are
// then that terminal's. What may be typed is still judged by the outer one, which is the first to get it.
//
// A host calls it once, on a new frame. findPane may be nil.
func (f *Frame) LookInside(findPane PaneFinder) {
	const deepest = 4
	for range deepest {
		if f.Dead || f.Foreground == 0 || f.Line == nil || !f.Line.PassesThrough {
			return
		}
		f.inside = f.nextInside(findPane)
		if f.inside == nil {
			return
		}
		f = f.inside.Frame
	}
}

func (f *Frame) nextInside(findPane PaneFinder) *InnerPane {
	front := program.InFront(f.Foreground)
	if front.Name == "tmux" && findPane != nil {
		return findPane(front.PID, f.Device)
	}
	wrapped, found := program.WrappedBy(f.Foreground)
	if !found || !wrapped.ByName && !f.mayShowWhole(wrapped.Device, front.Name) {
		return nil
	}
	inner := *f
	inner.Device = wrapped.Device
	inner.Foreground = wrapped.Foreground
	inner.Doing = nil
	line, err := tty.Read(wrapped.Device)
	if err != nil {
		// The device is another user's. The screen alone must tell what the program is doing.
		f.named = program.InFront(wrapped.Foreground)
		return nil
	}
	inner.Line = &line
	inner.Surface.App = program.Executable(wrapped.Foreground)
	return &InnerPane{Frame: &inner}
}

// mayShowWhole tells a wrapper from a program that has a terminal in part of its screen, or for its own commands.
func (f *Frame) mayShowWhole(device, name string) bool {
	cols, rows := tty.Size(device)
	ownCols, ownRows := tty.Size(f.Device)
	return cols > 0 && cols == ownCols && rows == ownRows && !isOneOf(viewers, name) && !isOneOf(terminalUsers, name)
}

// innermost returns the frame that LookInside has found, or this one.
func (f *Frame) innermost() *Frame {
	for f.inside != nil {
		f = f.inside.Frame
	}
	return f
}

// showsInside reports an inner terminal that keys would reach.
func (f *Frame) showsInside() bool { return f.inside != nil && !f.inside.Covered }

func (f *Frame) describeInside() surface.Surface {
	s := f.inside.Frame.Describe()
	s.App = f.Surface.App
	s.Title = f.Surface.Title
	s.PID = f.Surface.PID
	s.FullScreen = f.FullScreen
	return s
}

// options returns a node for each choice, at its place on this terminal's screen.
func (f *Frame) options(asked *prompt.Prompt) []*surface.Node {
	if !f.showsInside() {
		return optionsOf(asked, f.Page)
	}
	nodes := f.inside.Frame.options(asked)
	for _, node := range nodes {
		node.Rect.X += f.inside.Left
		node.Rect.Y += f.inside.Top
		for i := range node.Spans {
			node.Spans[i].Col += f.inside.Left
			node.Spans[i].Row += f.inside.Top
		}
	}
	return nodes
}
