// Package console is what every terminal has in common, whoever hosts it: how a
// screen becomes an observation with a status and a prompt, and how text, keys,
// answers and commands are delivered. A host supplies Frames and a Console.
package console

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// Frame is one look at a terminal. A host leaves at zero what it cannot know.
type Frame struct {
	// Surface.App is the foreground program. Describe adds the status.
	Surface surface.Surface
	Source  surface.Channel
	// At is a moment no later than the look.
	At   time.Time
	Page *screen.Page
	// CursorGuessed is set by hosts that cannot tell where the cursor is.
	CursorGuessed bool
	// Line is the terminal device's state.
	Line *tty.State
	// Foreground is the pid of the foreground program, if it is on this machine.
	Foreground int
	// Foreign is set when a foreground program on another machine is known to be another user's.
	Foreign bool
	Modes   keys.Modes
	// AsksForPastes is set when the program is known to have asked for bracketed pastes.
	AsksForPastes bool
	// ScrolledBack is set while the host would drop a paste's brackets.
	ScrolledBack bool
	// FullScreen is set while a program uses the alternate screen.
	FullScreen bool
	// Active is set when the terminal has printed something in the last few seconds.
	Active bool
	// Dead is set when the terminal's program has exited and the terminal is still shown.
	Dead bool
	// ExitCode is the dead program's, or else the last command's where the shell marks it.
	ExitCode *int
	Patterns []screen.Pattern
	// Doing is what the foreground program is at. If the host leaves it out, it is read when first needed.
	Doing *process.Activity

	// group and typing are worked out when first needed.
	group  []int
	typing *screen.Page
}

// Console is one terminal, as long as the same program is behind it. Both
// methods fail with StaleRef once that has been replaced.
type Console interface {
	Look(ctx context.Context) (*Frame, error)
	// Send delivers all of the bytes or none. Bracketed marks them as a paste,
	// if the program has asked for that.
	Send(ctx context.Context, data string, bracketed bool) error
}

// Describe returns the surface with its status, and what it asks if it is waiting.
func (f *Frame) Describe() surface.Surface { return f.describe(f.prompt()) }

func (f *Frame) describe(asked *prompt) surface.Surface {
	s := f.Surface
	s.Status = f.status(asked)
	s.FullScreen = f.FullScreen
	if asked != nil {
		s.Question = asked.question
	}
	if f.hidesInput() {
		s.Conditions = append(slices.Clip(s.Conditions), surface.PasswordPrompt)
	}
	return s
}

// Observation returns the frame as a tree. The host adds its own sections, and
// keeps in Private whatever leads it back to the Frame and the Console.
func (f *Frame) Observation() *surface.Observation {
	asked := f.prompt()
	tree := f.Page.Tree(f.Surface.Title, f.Patterns...)
	if isShell(f.Surface.App) {
		tree.Actions = append(tree.Actions, surface.Run)
	}
	if asked != nil {
		tree.Children = append(tree.Children, asked.nodes(f.Page)...)
	}
	return &surface.Observation{
		Surface: f.describe(asked), Tree: tree, Source: f.Source, Screen: f.Page.Screen, Intake: f.intake, Printed: f.printed,
		Reader: func() any { return f.recipient() },
	}
}

// Routes offers the frame's channel for whatever Act can do.
func Routes(step surface.Step) []surface.Route {
	if !step.Target.Takes(step.Action.Verb) && step.Action.Verb != surface.Run || step.Action.IsGesture() {
		return nil
	}
	return []surface.Route{{Channel: step.Observation.Source, Risk: surface.RiskBackground}}
}

// Check refuses what the program would not get whole, or should not get now.
func (f *Frame) Check(step surface.Step) error {
	action := step.Action
	for _, key := range action.Keys {
		if _, err := keys.Encode(key, f.Modes); err != nil {
			return err
		}
	}
	if action.Verb == surface.Run {
		return f.checkPrompt()
	}
	if err := f.checkRecipient(step); err != nil {
		return err
	}
	if err := f.checkDraft(step); err != nil {
		return err
	}
	if err := f.checkPaste(action); err != nil {
		return err
	}
	return f.checkLength(action.Text)
}

// Act delivers a step that has passed Check. The frame is the one it was resolved in.
func Act(ctx context.Context, c Console, f *Frame, step surface.Step) (outcome surface.Outcome, err error) {
	outcome = surface.Outcome{Unverifiable: true}
	t, err := takeTurn(ctx, c, f, step, (*turn).uncover)
	if err != nil {
		return outcome, err
	}
	defer func() { t.end(err) }()
	if err := t.keepApart(ctx); err != nil {
		return outcome, err
	}
	if err := t.settleDoubts(ctx); err != nil {
		return outcome, err
	}
	switch step.Action.Verb {
	case surface.Type:
		outcome.Verification, err = t.typeText(ctx)
	case surface.Press:
		err = t.press(ctx)
	case surface.Click:
		outcome.Verification, err = answer(ctx, c, step.Target)
	case surface.Run:
		return t.run(ctx)
	default:
		err = surface.Errorf(surface.ActionNotSupported, "a terminal does not take %s", step.Action.Verb)
	}
	if errors.Is(err, errNeedsNoEnter) {
		outcome.Warnings = []string{errNeedsNoEnter.Message}
		return outcome, nil
	}
	return outcome, err
}

// ActThrough is Act for a host that has its own way to deliver a whole step, and cannot send a probe.
// Deliver is given the keys to send first, which empty the line.
func ActThrough(ctx context.Context, c Console, f *Frame, step surface.Step, deliver func(first string) (surface.Outcome, error)) (outcome surface.Outcome, err error) {
	t, err := takeTurn(ctx, c, f, step, (*turn).refuseCovered)
	if err != nil {
		return surface.Outcome{}, err
	}
	defer func() { t.end(err) }()
	if t.wouldActAsKeys() {
		return surface.Outcome{}, t.actsAsKeys()
	}
	if needsFreeIntake(step) && t.line.reader == shellReader && !shellPrompt().MatchString(t.line.before) {
		return surface.Outcome{}, deniedAnswer("the prompt in %s may be a question", f.Surface.ID)
	}
	var first string
	if t.mayJoinUnseen() {
		first = t.frame.freshStart()
	}
	outcome, err = deliver(first)
	switch action := step.Action; {
	case err != nil:
	case action.Verb == surface.Press:
		t.notePressed(ctx)
	case action.Enter:
		t.noteSubmitted(ctx, action.Text)
	default:
		t.noteTyped(action.Text, t.awaitEcho(ctx))
	}
	return outcome, err
}

func (f *Frame) hidesInput() bool { return f.Line != nil && f.Line.HidesInput() }

func (f *Frame) readsLines() bool { return f.Line != nil && f.Line.Canonical }

func (f *Frame) evidence(detail string) *surface.Evidence {
	return &surface.Evidence{Channel: f.Source, Detail: detail}
}

// await looks until the condition holds, and returns nil if it has not within the limit.
func await(ctx context.Context, c Console, limit time.Duration, condition func(*Frame) bool) (*Frame, error) {
	until := time.Now().Add(limit)
	for rest := 2 * time.Millisecond; ; rest = min(2*rest, 40*time.Millisecond) {
		now, err := c.Look(ctx)
		if err != nil || condition(now) {
			return now, err
		}
		if time.Now().After(until) || !wait.Sleep(ctx, rest) {
			return nil, nil
		}
	}
}

// partly reports a failure after some of the input has gone in.
func partly(err error, what string) error {
	failure := *surface.AsError(err)
	failure.Message = what + ": " + failure.Message
	if failure.Delivery == surface.NotDelivered {
		failure.Delivery = surface.Delivered
	}
	return &failure
}
