// Package scene is all that panels, dialogs and commands know of the cockpit: a Scene to read, and actions to return.
package scene

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/useraction"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/handoff"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/recipes"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

const (
	// ReadTimeout bounds one read of a surface.
	ReadTimeout = 10 * time.Second
	// ActTimeout is how long an action waits for a target that is busy.
	ActTimeout = 3 * time.Second
	// ReadingTime is how long a question must have been in sight before a key can
	// answer it. A key that comes sooner was meant for something else.
	ReadingTime = 400 * time.Millisecond
	// Attention is how long after a key the person is taken to be looking at the selection.
	Attention = 8 * time.Second
)

// Panel names one of the cockpit's parts.
type Panel int

// The panels, in the order of their numbers on the screen.
const (
	Surfaces Panel = iota
	Viewer
	Details
	Activity
	PanelCount
)

// Env is the part of a scene that stays the same while the cockpit runs.
type Env struct {
	// Ctx ends with the cockpit.
	Ctx      context.Context
	Engine   *engine.Engine
	Session  string
	ReadOnly bool
	Keys     keys.Map
	Folders  phrase.Folders
	Commands target.Commands
	Recipes  *recipes.Index
	// OpenURL is nil if there is no browser.
	OpenURL func(ctx context.Context, url string) (surface.Surface, error)
	// OpenBeside opens a page in the browser of another. It may be nil.
	OpenBeside func(ctx context.Context, url, id string) (surface.Surface, error)
	// Browsing is set if the viewer has the whole window, for pages.
	Browsing bool
	// Panes may be nil.
	Panes   ops.PaneCommands
	Actions useraction.Table
	// WentTo may be nil.
	WentTo func(ctx context.Context, s surface.Surface)
	Drafts *Drafts
	Marks  *handoff.Marks
}

// Read reads a surface by the name that the person gave. It returns nil for no name.
func Read(ctx context.Context, e *engine.Engine, name, session string) (*engine.View, error) {
	if name == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, ReadTimeout)
	defer cancel()
	return e.Open(ctx, engine.Scope{Surface: name, Session: session}, surface.ObserveOptions{Colour: true, Request: true})
}

// Scope is the cockpit's session on a surface.
func (e *Env) Scope(id string) engine.Scope { return engine.Scope{Surface: id, Session: e.Session} }

// Offers reports whether a binding may be used.
func (e *Env) Offers(b *keys.Binding) bool { return !b.Acts || !e.ReadOnly }

// Tip offers a binding in the footer, unless it has no key or may not be used.
func (e *Env) Tip(name, does string) widget.Tip {
	if !e.Offers(e.Keys.Named(name)) {
		return widget.Tip{}
	}
	return widget.Tip{Key: e.Keys.Label(name), Does: does, Click: Invoke{Name: name}}
}

// Scene is what the person has before them at one moment. Work that outlasts
// the moment returns a Command, to get the scene as it is then.
type Scene struct {
	*Env
	Active Panel
	Mode   Mode
	// Paused is set while the person holds the picture still.
	Paused bool
	Listed Listed
	Shown  Shown
	// Projects says which git work tree a surface belongs to.
	Projects project.Index
	// Waiting counts the surfaces that ask something now, also while the picture is held still.
	Waiting int
	// Requests are the questions of other processes, oldest first.
	Requests []*supervise.Asked
	// OutsidePaused is what the person has last asked of the pause of outside actions.
	OutsidePaused bool
	// ViewerSize and Hints are those of the last frame. A viewer that was not drawn has no size.
	ViewerSize image.Point
	Hints      []widget.Hint
	// UsedAt is when the person last pressed a key or used the mouse.
	UsedAt time.Time
}

// Attended reports whether the person is likely to be looking.
func (s Scene) Attended() bool { return time.Since(s.UsedAt) < Attention }

// Focused returns the selection, or else its surface. It is false if no surface has been read.
func (s Scene) Focused() (target.Target, bool) {
	switch {
	case s.Shown.View == nil:
		return target.Target{}, false
	case s.Shown.Selected == nil || s.Active == Surfaces:
		return target.Whole(s.Shown.View), true
	case s.Shown.Past != nil:
		return target.Target{View: s.Shown.Past, Node: s.Shown.Selected}, true
	default:
		return target.Target{View: s.Shown.View, Node: s.Shown.Selected}, true
	}
}

// SelectionIsGone reports a selected node that the surface no longer has. It must not be taken for the whole surface.
func (s Scene) SelectionIsGone() bool {
	return s.Active != Surfaces && s.Shown.Selected == nil && s.Shown.Pin != nil
}

// ShowsCard reports whether the viewer ends in a prompt's question and choices.
func (s Scene) ShowsCard() bool {
	return s.Shown.Wording != "" && s.Active == Surfaces
}

// Listed is the state of the list of surfaces.
type Listed struct {
	// Surfaces leaves out the cockpit's own pane. Sort or filter a copy.
	Surfaces []surface.Surface
	// Tabs are the pages among them, in the order in which they appeared.
	Tabs []surface.Surface
	// Ready is set once any channel has answered.
	Ready bool
	// Incomplete is set until all have.
	Incomplete bool
	// Starting is set while there is nothing to put the cursor on yet.
	Starting bool
	Filtered bool
	// Gap is set while the cursor is on a channel that gave nothing.
	Gap *engine.Gap
	// Permission is the one that the Gap lacks, or else the first that is still to be asked for.
	Permission *surface.Permission
}

// MissingChannel is the kind of a row that stands for an engine.Gap.
const MissingChannel surface.Kind = "missing"

// Fold is the kind of a row that stands for several quiet ones.
const Fold surface.Kind = "fold"

// Shown is the state of the viewer.
type Shown struct {
	// Surface is as the list has it. Current is newer.
	Surface surface.Surface
	// View is nil until the surface has been read, and while there is a Failure.
	View    *engine.View
	Failure *surface.Error
	Recipes recipes.Matches
	// Next is a later reading that waits while the picture is held still.
	Next *Reading
	// Pin outlives Selected, so the cursor returns to a node that comes back.
	Selected *surface.Node
	Pin      *engine.Pin
	// Wording is that of the view's prompt.
	Wording string
	// AsText is set while a page is shown as text, and not as a tree.
	AsText bool
	// Past is the part of a terminal's history that is shown in View's place, or nil. Selected is then one of its nodes.
	Past *engine.View
	// Lines is nil unless lines of a terminal are selected.
	Lines *Lines
	// Travelling is set while the cursor waits for history to be read.
	Travelling bool
}

// Lines are selected lines of a terminal.
type Lines struct {
	// Text is as the program printed it: wrapped rows are joined, and no line ends in blanks.
	Text string
	// What names them, as in "3 lines", "stack trace" or "output".
	What string
	// From and To are their first and last row, as Engine.ReadRows numbered them when the view left the live screen.
	From, To int
}

// Reading is one report of a followed surface.
type Reading struct {
	View *engine.View
	Err  error
}

// Exists reports whether there is a surface to read.
func (s *Shown) Exists() bool {
	return s.Surface.ID != "" && s.Surface.Kind != MissingChannel && s.Surface.Kind != Fold
}

// Loading reports whether its first reading is still to come.
func (s *Shown) Loading() bool {
	return s.Exists() && s.View == nil && s.Failure == nil && s.Surface.Problem == ""
}

// IsTerminal reports a terminal that has been read.
func (s *Shown) IsTerminal() bool { return s.View != nil && s.View.Screen != nil }

// TakesRun also holds for an editor with a terminal of its own.
func (s *Shown) TakesRun() bool { return s.View != nil && s.View.Tree.Takes(surface.Run) }

// Dialog returns the one that keeps a page from being read.
func (s *Shown) Dialog() *surface.Dialog {
	if s.Failure == nil {
		return nil
	}
	return s.Failure.Dialog()
}

// Current is the surface as it was last read.
func (s *Shown) Current() surface.Surface {
	if s.View != nil {
		return s.View.Surface
	}
	current := s.Surface
	if asked := s.Dialog(); asked != nil {
		current.Status = surface.StatusWaiting
		current.Question = phrase.Dialog(asked)
	}
	return current
}
