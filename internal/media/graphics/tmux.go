package graphics

import (
	"cmp"
	"context"
	"image"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/sys/tmuxcall"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
)

// redrawTime lets tmux finish a redraw, during which it drops what should pass through.
const redrawTime = 80 * time.Millisecond

// pane is the tmux pane that this process runs in.
type pane struct {
	id string
	// restore is set while Action has turned allow-passthrough on.
	restore func()
	// outer is the reply of the terminal on the device outerOf.
	outer   answers
	outerOf string
}

// viewer is a terminal that shows the pane.
type viewer struct {
	// device and since tell one attachment from another.
	device, since  string
	name           string
	sixel, control bool
	cell, origin   image.Point
	// whole is false when the window is larger than the terminal, so that the pane may be cut off.
	whole, active bool
	// layout changes when tmux has drawn the window anew.
	layout string
}

var viewerFormat = "#{" + strings.Join([]string{
	"client_tty", "client_termfeatures", "client_control_mode", "client_cell_width", "client_cell_height", "window_bigger",
	"status", "status-position", "window_id", "client_flags", "client_created", "client_termtype",
}, "}|#{") + "}"

const paneFormat = "#{window_id}|#{pane_left}|#{pane_top}|#{pane_active}|#{window_zoomed_flag}|#{pane_in_mode}|#{window_visible_layout}"

func tmux(ctx context.Context, args ...string) (string, error) {
	return tmuxcall.Run(ctx, tmuxcall.Options{Timeout: answerTime}, append([]string{"-N"}, args...)...)
}

// viewers is empty while the pane is out of sight.
func (p *pane) viewers(ctx context.Context) ([]viewer, error) {
	out, err := tmux(ctx, "display-message", "-p", "-t", p.id, paneFormat, ";", "list-clients", "-F", viewerFormat)
	return parseViewers(out), err
}

func parseViewers(out string) []viewer {
	number := func(text string) int {
		n, _ := strconv.Atoi(text)
		return n
	}
	lines := strings.Split(out, "\n")
	own := strings.Split(lines[0], "|")
	if len(own) != 7 {
		return nil
	}
	active := own[3] == "1"
	if isHidden := own[4] == "1" && !active || own[5] != "0"; isHidden {
		return nil
	}
	var viewers []viewer
	for _, line := range lines[1:] {
		f := strings.SplitN(line, "|", 12)
		if len(f) != 12 || f[0] == "" || f[8] != own[0] || strings.Contains(f[9], "suspended") {
			continue
		}
		v := viewer{
			device: f[0], since: f[10], name: plain.Cut(plain.Line(f[11]), 40), sixel: slices.Contains(strings.Split(f[1], ","), "sixel"), control: f[2] == "1",
			cell: image.Pt(number(f[3]), number(f[4])), origin: image.Pt(number(own[1]), number(own[2])), whole: f[5] != "1", active: active, layout: own[6],
		}
		if f[7] == "top" && f[6] != "off" {
			v.origin.Y += max(number(f[6]), 1)
		}
		viewers = append(viewers, v)
	}
	return viewers
}

// terminal chooses a protocol that suits every viewer. Own is what tmux itself answered.
func (p *pane) terminal(ctx context.Context, link Link, own answers, viewers []viewer) Terminal {
	if len(viewers) == 0 {
		return Terminal{Name: own.name}.lacking("shows this pane in no terminal", "Attach to its session, and go to its window.")
	}
	v := viewers[0]
	outer := answers{name: v.name, sixel: v.sixel}
	// A reply goes to the active pane, where it would be typed, so no other pane may ask.
	if p.outerOf != v.device+v.since && len(viewers) == 1 && v.active && v.hidesFacts(own) && p.letThrough(ctx) {
		p.outer = outer
		p.outer.ask(ctx, link, ansi.TmuxPassthrough(askLast))
		if p.outer.sixel {
			p.outer.ask(ctx, link, ansi.TmuxPassthrough(askSixelRoom+askLast))
		}
		p.outerOf = v.device + v.since
	}
	if p.outerOf == v.device+v.since {
		outer = p.outer
	}
	return chooseUnderTmux(own, outer, viewers)
}

// hidesFacts reports that tmux knows too little: whether there is sixel, before 3.4, or how little of it xterm has.
func (v viewer) hidesFacts(own answers) bool {
	if v.control || hasPlaceholders(v.name) || named(v.name, "kitty(", "Warp", "iTerm2 ", "WezTerm ", "tmux ") {
		return false
	}
	return v.sixel && named(v.name, "XTerm") || !v.sixel && !isAtLeast(own.name, "tmux ", 3, 4)
}

// hasPlaceholders goes by the name. A terminal without them answers the same, and then draws over other panes.
func hasPlaceholders(name string) bool {
	return named(name, "ghostty ") || isAtLeast(name, "kitty(", 0, 28)
}

func chooseUnderTmux(own, outer answers, viewers []viewer) Terminal {
	v := viewers[0]
	all := func(holds func(viewer) bool) bool {
		return !slices.ContainsFunc(viewers, func(other viewer) bool { return !holds(other) })
	}
	t := Terminal{Name: v.name, Cell: v.cell, colours: cmp.Or(outer.colours, usualColours), largest: outer.largest, underTmux: true, passes: true, origin: v.origin}
	if outer.colours == 0 && named(v.name, "XTerm") {
		t.colours = fewestColours
	}
	switch {
	case v.control:
		return t.lacking("gets no pictures through tmux -CC", "Attach without -CC.")
	case all(func(other viewer) bool { return hasPlaceholders(other.name) }):
		t.Protocol = Placeholders
	case own.sixel && isCell(own.cell) && all(func(other viewer) bool { return other.sixel && isCell(other.cell) }):
		// tmux keeps the picture, measures it by its own idea of a cell, and draws it for each terminal.
		t.Protocol = Sixel
		t.Cell = own.cell
		t.passes = false
	case named(v.name, "kitty(") && !hasPlaceholders(v.name):
		return t.lacking("would leave a picture over tmux's other windows", "Update kitty to 0.28 or later, or run Action outside tmux.")
	case named(v.name, "Warp", "tmux "):
		return t.lacking("cannot keep a picture inside a tmux pane", "Run Action outside tmux.")
	case !all(func(other viewer) bool {
		return other.name == v.name && other.cell == v.cell && other.origin == v.origin
	}):
		return t.lacking("shares this pane with a terminal that draws in another way", "Detach the others with `tmux detach-client -a`.")
	case !outer.drawsInline() && !outer.sixel:
		return t.drawsNone()
	case !all(func(other viewer) bool { return other.whole }):
		return t.lacking("is smaller than the tmux window", "Fit the window with `tmux resize-window -a`.")
	case outer.drawsInline():
		t.Protocol = Inline
	case !isCell(v.cell):
		return t.lacking("does not tell the size of its cells, which sixel needs", anotherTerminal)
	default:
		t.Protocol = Sixel
	}
	return t
}

// letThrough turns allow-passthrough on for this pane alone, if it is off.
func (p *pane) letThrough(ctx context.Context) bool {
	const option = "allow-passthrough"
	// A tmux without the option prints nothing, and lets everything through.
	if value, err := tmux(ctx, "show-options", "-Apqv", "-t", p.id, option); err != nil || value != "off" {
		return err == nil
	}
	p.close()
	undo := []string{"-pu", "-t", p.id, option}
	if own, _ := tmux(ctx, "show-options", "-pqv", "-t", p.id, option); own != "" {
		undo = []string{"-p", "-t", p.id, option, own}
	}
	// The shell waits for its input to close, so the option is put back even if this process is killed.
	keeper := exec.Command("/bin/sh", append([]string{"-c", `read -r _; exec tmux -N set-option "$@"`, "sh"}, undo...)...)
	keeper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	input, err := keeper.StdinPipe()
	if err != nil || keeper.Start() != nil {
		return false
	}
	p.restore = func() {
		_ = input.Close()
		limit := time.AfterFunc(answerTime, func() { _ = keeper.Process.Kill() })
		defer limit.Stop()
		_ = keeper.Wait()
	}
	// If this were cut short, it could take effect after it has been undone.
	_, err = tmux(context.WithoutCancel(ctx), "set-option", "-p", "-t", p.id, option, "on")
	return err == nil && wait.Sleep(ctx, redrawTime)
}

// bytesWritten counts what tmux has sent to its terminals so far.
func bytesWritten(ctx context.Context) int {
	out, _ := tmux(ctx, "list-clients", "-F", "#{e|-:#{client_written},#{client_discarded}}")
	total := 0
	for field := range strings.FieldsSeq(out) {
		count, _ := strconv.Atoi(field)
		total += count
	}
	return total
}

// unwrappedLength is what tmux passes on of sequences that have been wrapped for it, in which every escape is doubled.
func unwrappedLength(wrapped string) int {
	return len(wrapped) - strings.Count(wrapped, "\x1bPtmux;")*len(ansi.TmuxPassthrough("")) - strings.Count(wrapped, "\x1b\x1b")
}

func (p *pane) close() {
	if p.restore != nil {
		p.restore()
		p.restore = nil
	}
}

// finder finds out how the terminal draws, as often as that may have changed.
type finder struct {
	link Link
	pane pane
	// viewers are those of the last finding, if inPane. moved is set once they have been seen to change.
	viewers       []viewer
	inPane, moved bool
}

func (f *finder) find(ctx context.Context) Terminal {
	own := askTerminal(ctx, f.link)
	f.pane.id = os.Getenv("TMUX_PANE")
	f.inPane = false
	f.moved = false
	// $TMUX alone proves nothing: a terminal that was started from a pane inherits it.
	if !named(own.name, "tmux ") || os.Getenv("TMUX") == "" {
		return own.terminal()
	}
	if f.pane.id == "" {
		return Terminal{Name: own.name}.lacking("draws no pictures in a popup", "Run Action in a pane.")
	}
	viewers, err := f.pane.viewers(ctx)
	if err != nil {
		return own.terminal()
	}
	f.viewers = viewers
	f.inPane = true
	return f.pane.terminal(ctx, f.link, own, viewers)
}

func (f *finder) isOutOfSight() bool { return f.inPane && len(f.viewers) == 0 }

// hasMoved reports that tmux shows the pane elsewhere, or to others, than at the last finding.
func (f *finder) hasMoved(ctx context.Context) bool {
	if f.inPane && !f.moved {
		viewers, err := f.pane.viewers(ctx)
		f.moved = err == nil && !slices.Equal(viewers, f.viewers)
	}
	return f.moved
}

// redraw has tmux draw the viewers' screens anew, which erases what it passed through.
func (f *finder) redraw(ctx context.Context) {
	for _, v := range f.viewers {
		_, _ = tmux(ctx, "refresh-client", "-t", v.device)
	}
}
