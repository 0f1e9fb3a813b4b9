package surface

import (
	"slices"
	"strings"
)

// Verb names an action.
type Verb string

// The verbs. The table below says how each is treated.
const (
	Click   Verb = "click"
	Fill    Verb = "fill"
	Type    Verb = "type"
	Press   Verb = "press"
	Select  Verb = "select"
	Check   Verb = "check"
	Uncheck Verb = "uncheck"
	Scroll  Verb = "scroll"
	// Hover and Drag apply to anything that is shown, so nodes do not list them.
	Hover Verb = "hover"
	Drag  Verb = "drag"
	// Choose takes a path in a file dialog or a file manager.
	Choose Verb = "choose"
	// Run runs a command in a terminal's shell, and waits for it.
	Run Verb = "run"
	// Focus takes the person to a surface. Nodes do not list it, so only a Router can offer it.
	Focus Verb = "focus"
	// Upload gives files to a page's file input.
	Upload Verb = "upload"
	// Goto and Close are for a tab. Accept and Dismiss answer its Dialog.
	Goto    Verb = "goto"
	Close   Verb = "close"
	Accept  Verb = "accept"
	Dismiss Verb = "dismiss"
	// Back, Forward and Reload go through a tab's history. Resize changes how it is shown, and Eval runs a script in it.
	Back    Verb = "back"
	Forward Verb = "forward"
	Reload  Verb = "reload"
	Resize  Verb = "resize"
	Eval    Verb = "eval"
	// Open shows a Location in an editor, and Command runs one of the editor's own.
	Open    Verb = "open"
	Command Verb = "command"
	// ClosePane, RenamePane and RestartPane are for a tmux pane.
	ClosePane   Verb = "pane close"
	RenamePane  Verb = "pane rename"
	RestartPane Verb = "pane restart"
)

// A new verb is a row here, its arguments in internal/ops, and its delivery in the adapters that offer it.
var verbs = []VerbInfo{
	{Verb: Click, Past: "clicked", Effect: AnyEffect, TakesReadOnly: true, Scripted: true},
	{Verb: Fill, Past: "filled", Text: TypedText, Asks: "empty", Effect: KnownEffect, Edits: true, Scripted: true},
	{Verb: Type, Past: "typed", Aim: AtFocus, Text: TypedText, Asks: "text to add", Effect: KnownEffect, Edits: true, Scripted: true},
	{Verb: Press, Past: "pressed", Aim: AtFocus, Asks: "keys, such as ctrl+c Enter", TakesReadOnly: true, Scripted: true},
	{Verb: Select, Past: "selected", Text: OptionText, Asks: "an option's name", Effect: KnownEffect, Edits: true, Scripted: true},
	{Verb: Check, Past: "changed", Effect: KnownEffect, Edits: true, Scripted: true},
	{Verb: Uncheck, Past: "changed", Effect: KnownEffect, Edits: true, Scripted: true},
	{Verb: Scroll, Past: "scrolled", Harmless: true, TakesDisabled: true, TakesReadOnly: true, Scripted: true},
	{Verb: Hover, Past: "hovered over", Harmless: true, TakesDisabled: true, TakesReadOnly: true, Scripted: true},
	{Verb: Drag, Past: "dragged", TakesReadOnly: true},
	{Verb: Upload, Past: "uploaded", Asks: "a path", Edits: true},
	{Verb: Choose, Past: "chosen", Aim: AtRoot, Text: PathText, Asks: "a path"},
	{Verb: Run, Past: "run", Aim: AtRoot, Text: TypedText, Asks: "a command"},
	{Verb: Focus, Past: "changed", Aim: AtSurface, Harmless: true},
	{Verb: Goto, Past: "changed", Group: "browser", Aim: AtSurface, Text: AddressText, Asks: "an address"},
	{Verb: Back, Past: "changed", Group: "browser", Aim: AtSurface},
	{Verb: Forward, Past: "changed", Group: "browser", Aim: AtSurface},
	{Verb: Reload, Past: "reloaded", Group: "browser", Aim: AtSurface},
	{Verb: Resize, Past: "resized", Group: "browser", Aim: AtSurface, Text: SizeText, Asks: "a size such as 390x844, or reset", Harmless: true},
	{Verb: Eval, Past: "run", Group: "browser", Aim: AtSurface, Text: TypedText, Asks: "JavaScript"},
	{Verb: Close, Past: "closed", Group: "browser", Aim: AtSurface},
	{Verb: Accept, Past: "answered", Group: "browser dialog", Aim: AtSurface, Text: TypedText},
	{Verb: Dismiss, Past: "answered", Group: "browser dialog", Aim: AtSurface},
	{Verb: Open, Past: "opened", Group: "editor", Aim: AtSurface},
	{Verb: Command, Past: "run", Group: "editor", Aim: AtSurface, Text: TypedText},
	{Verb: ClosePane, Past: "closed", Aim: AtSurface},
	{Verb: RenamePane, Past: "renamed", Aim: AtSurface, Text: TypedText, Asks: "a name", Harmless: true},
	{Verb: RestartPane, Past: "restarted", Aim: AtSurface},
}

// VerbInfo is what the engine and the front ends need to know about a verb.
type VerbInfo struct {
	Verb Verb
	// Past completes "nothing was ...".
	Past string
	// Group is the words before the verb on the command line.
	Group string
	Aim   Aim
	Text  TextKind
	// Asks says what a person must enter before the action can be sent. It is empty if that is nothing.
	Asks   string
	Effect Effect
	// Edits marks a verb that changes a field's value.
	Edits bool
	// Harmless marks a verb that changes only what is in view.
	Harmless bool
	// TakesDisabled and TakesReadOnly say that a target in that state is no obstacle.
	TakesDisabled, TakesReadOnly bool
	// Scripted marks a verb that recipes and packs may use.
	Scripted bool
}

// Aim says which node a verb goes to.
type Aim int

// The aims.
const (
	// AtTarget needs a target.
	AtTarget Aim = iota
	// AtFocus goes to the target or, with none, to whatever has the surface's focus.
	AtFocus
	// AtRoot goes to the root of the tree.
	AtRoot
	// AtSurface needs nothing of the tree.
	AtSurface
)

// TextKind says what Action.Text holds.
type TextKind int

// The kinds of text.
const (
	NoText TextKind = iota
	// TypedText may be a secret, so traces leave it out.
	TypedText
	OptionText
	PathText
	AddressText
	SizeText
)

// Effect says what reading the target back can show.
type Effect int

// The effects.
const (
	NoEffect Effect = iota
	// AnyEffect is proved by any change, and may well be none.
	AnyEffect
	// KnownEffect has failed if it is not seen.
	KnownEffect
)

// Verbs returns the table of verbs.
func Verbs() []VerbInfo { return slices.Clone(verbs) }

// Info returns a verb's row of the table. A verb of an adapter's own needs a target, and its text counts as typed.
func (v Verb) Info() VerbInfo {
	for _, info := range verbs {
		if info.Verb == v {
			return info
		}
	}
	return VerbInfo{Verb: v, Past: "changed", Text: TypedText}
}

// IsForSurface reports a verb that needs nothing of a surface's tree.
func (v Verb) IsForSurface() bool { return v.Info().Aim == AtSurface }

// IsForRoot reports a verb that takes no target.
func (v Verb) IsForRoot() bool { return v.Info().Aim == AtRoot || v.IsForSurface() }

// CommandName returns the words of the command that does the verb, such as "browser goto".
func (v Verb) CommandName() string { return strings.TrimSpace(v.Info().Group + " " + string(v)) }
