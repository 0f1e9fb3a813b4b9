// Package graphics shows a picture in a terminal, by kitty's graphics protocol, iTerm2's or sixel.
package graphics

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/text/plain"
)

// Protocol is a way to draw a picture. It is empty for none.
type Protocol string

// The protocols, named for people.
const (
	Kitty        Protocol = "kitty graphics"
	Placeholders Protocol = "kitty graphics with placeholders"
	Inline       Protocol = "iTerm2's protocol"
	Sixel        Protocol = "sixel"
)

const (
	// answerTime allows for a slow SSH link.
	answerTime = 2 * time.Second
	// A terminal with sixel that does not count its colours has usualColours. xterm may have as few as fewestColours.
	usualColours, fewestColours = 256, 16

	askCell      = "\x1b[16t"
	askSixelRoom = "\x1b[?1;1;0S\x1b[?2;1;0S"
	// askLast is answered by every terminal, so its reply ends those to the questions before it.
	askLast = ansi.RequestPrimaryDeviceAttributes
)

// Link is the way to a terminal and back.
type Link interface {
	// Exchange writes text, and returns the terminal's replies up to its device attributes, or until ctx ends.
	Exchange(ctx context.Context, text string) []uv.Event
	// Cell is the size of a cell in pixels as the kernel has it, or zero.
	Cell() image.Point
}

// Terminal is what is known of how a terminal draws.
type Terminal struct {
	// Name is what it calls itself. Under tmux, it is that of the terminal outside.
	Name     string
	Protocol Protocol
	// Why and Fix are set if there is no Protocol.
	Why, Fix string
	// Cell is in pixels.
	Cell image.Point

	// colours and largest are the limits of sixel. A zero size is no limit.
	colours int
	largest image.Point
	// underTmux limits the length of a sequence.
	underTmux bool
	// passes is set when pictures go through tmux unread. The pane's corner is then at origin in the terminal.
	passes bool
	origin image.Point
}

// answers are a terminal's replies, sorted out.
type answers struct {
	name                   string
	answered, sixel, kitty bool
	cell, largest          image.Point
	colours                int
}

func (a *answers) ask(ctx context.Context, link Link, questions string) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	for _, reply := range link.Exchange(ctx, questions) {
		a.note(reply)
	}
}

func (a *answers) note(reply uv.Event) {
	const sixelAttribute = 4
	switch reply := reply.(type) {
	case uv.TerminalVersionEvent:
		a.name = plain.Cut(plain.Line(reply.Name), 40)
	case uv.CellSizeEvent:
		a.cell = image.Pt(reply.Width, reply.Height)
	case uv.KittyGraphicsEvent:
		a.kitty = string(reply.Payload) == "OK"
	case uv.PrimaryDeviceAttributesEvent:
		a.answered = true
		// The first number is the terminal's class.
		a.sixel = len(reply) > 1 && slices.Contains(reply[1:], sixelAttribute)
	case uv.UnknownCsiEvent:
		var first, second int
		if _, err := fmt.Sscanf(string(reply), "\x1b[?1;0;%dS", &first); err == nil {
			a.colours = first
		}
		if _, err := fmt.Sscanf(string(reply), "\x1b[?2;0;%d;%dS", &first, &second); err == nil && first > 0 && second > 0 {
			a.largest = image.Pt(first, second)
		}
	}
}

// askTerminal asks what is on the other end of the link, which may be tmux.
func askTerminal(ctx context.Context, link Link) answers {
	var a answers
	a.ask(ctx, link, ansi.RequestNameVersion+askCell+askLast)
	if !isCell(a.cell) {
		a.cell = link.Cell()
	}
	// A terminal that does not know these may print the first, as Apple's does, or scroll at the second.
	var more string
	if a.name != "" && !named(a.name, "tmux ") {
		more = ansi.KittyGraphics([]byte("AAAA"), "a=q", "i=1", "s=1", "v=1", "f=24")
	}
	if a.sixel {
		more += askSixelRoom
	}
	if more != "" {
		a.ask(ctx, link, more+askLast)
	}
	return a
}

// terminal chooses the protocol for a terminal that gets the pictures itself.
func (a answers) terminal() Terminal {
	t := Terminal{Name: a.name, Cell: a.cell, colours: cmp.Or(a.colours, usualColours), largest: a.largest, underTmux: named(a.name, "tmux ")}
	switch {
	case a.drawsInline():
		t.Protocol = Inline
	case a.kitty:
		t.Protocol = Kitty
	case named(a.name, "Warp"):
		t.Protocol = Inline
	case a.sixel && isCell(a.cell):
		t.Protocol = Sixel
	case a.sixel:
		return t.lacking("does not tell the size of its cells, which sixel needs", anotherTerminal)
	case !a.answered:
		return t.lacking("did not say what it can draw", anotherTerminal)
	case t.underTmux:
		return t.lacking("has no sixel, and cannot be asked for more from here", "Run Action outside tmux, or on the same machine as tmux.")
	default:
		return t.drawsNone()
	}
	return t
}

// drawsInline goes by the name, since no question asks for iTerm2's protocol. xterm.js gains it together with sixel.
func (a answers) drawsInline() bool {
	return named(a.name, "iTerm2 ", "WezTerm ") || named(a.name, "xterm.js") && a.sixel
}

const anotherTerminal = "Use kitty, Ghostty, iTerm2 or WezTerm."

func (t Terminal) drawsNone() Terminal {
	fix := anotherTerminal
	switch {
	case named(t.Name, "XTerm"):
		fix = "Start it as `xterm -ti vt340`."
	case named(t.Name, "xterm.js"):
		fix = "In VS Code, turn on terminal.integrated.enableImages."
	}
	return t.lacking("draws no pictures", fix)
}

func (t Terminal) lacking(why, fix string) Terminal {
	return Terminal{Name: t.Name, Cell: t.Cell, Why: cmp.Or(t.Name, "This terminal") + " " + why, Fix: fix}
}

func named(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isAtLeast reads the version that follows a prefix.
func isAtLeast(name, prefix string, major, minor int) bool {
	var version [2]int
	_, err := fmt.Sscanf(name, prefix+"%d.%d", &version[0], &version[1])
	return err == nil && slices.Compare(version[:], []int{major, minor}) >= 0
}

func isCell(size image.Point) bool {
	const largest = 256
	return size.In(image.Rect(2, 2, largest, largest))
}
