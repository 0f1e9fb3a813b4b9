// Package picture is the sheet that shows a page, a window or the selection as an image.
package picture

import (
	"context"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"

	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

const (
	mostZoom = 16
	// takeTime allows for a long page.
	takeTime = 30 * time.Second
)

// Sheet is a dialog.Sheet.
type Sheet struct {
	on target.Target
	// save writes a picture to a file.
	save func(scene.Scene, target.Target, image.Image) action.Action
	// subjects are what can be shown. The first is.
	subjects []subject
	colours  colorprofile.Profile

	// cancel is set while a picture is being taken, and taken once it has been or has failed.
	cancel  func()
	taken   bool
	photo   photo
	failure *surface.Error
	view    graphics.View

	// terminal is nil until it has been asked. cells is the size that the picture last had.
	terminal *graphics.Terminal
	cells    image.Point
	blocks   blocks
}

// blocks are a view as text, for a terminal that draws no pictures.
type blocks struct {
	of    graphics.View
	cells image.Point
	lines []widget.Line
}

// New returns the sheet for a target.
func New(on target.Target, save func(scene.Scene, target.Target, image.Image) action.Action) *Sheet {
	return &Sheet{on: on, save: save, subjects: subjectsOf(on), colours: theme.Colours()}
}

// Refresh takes the picture, if there is none.
func (p *Sheet) Refresh(s scene.Scene) action.Action {
	if p.taken || p.cancel != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(s.Ctx)
	p.cancel = cancel
	shown := p.subjects[0]
	return action.Within(ctx, takeTime, func(ctx context.Context) action.Action {
		taken, err := shown.take(ctx, s.Env, p.on)
		return action.Change(func() {
			p.retake()
			p.taken = true
			p.failure = nil
			if err != nil {
				p.failure = surface.AsError(err)
			}
			if p.view.Image == nil {
				p.view = graphics.View{Zoom: 1, FitWidth: shown == wholePage, X: taken.x, Y: taken.y}
			}
			p.photo = taken
			p.view.Image = taken.marked
		})
	})
}

func (p *Sheet) retake() {
	if p.cancel != nil {
		p.cancel()
	}
	p.cancel = nil
	p.taken = false
}

// Heading names what is shown.
func (p *Sheet) Heading(scene.Scene) (title, note widget.Line) {
	name := p.on.Root().String()
	if p.subjects[0] == selection {
		name = p.on.String()
	}
	words := p.subjects[0].name(p.on)
	if p.view.Zoom > 1 {
		words += " ×" + strconv.Itoa(int(p.view.Zoom))
	}
	note = widget.Text(theme.Faint, words)
	if !p.taken {
		note = widget.Spaced(widget.Mark(theme.Sending), note)
	}
	return widget.Text(theme.Strong, name), note
}

// Move scrolls down by steps.
func (p *Sheet) Move(by int) { p.pan(0, float64(by)/4) }

// pan moves by a share of what is in sight.
func (p *Sheet) pan(across, down float64) {
	if p.view.Image == nil || p.terminal == nil || p.cells.X <= 0 || p.cells.Y <= 0 {
		return
	}
	cell := p.terminal.Cell
	if p.terminal.Protocol == "" || cell.X == 0 || cell.Y == 0 {
		cell = image.Pt(1, 2)
	}
	part, _ := p.view.Part(image.Pt(p.cells.X*cell.X, p.cells.Y*cell.Y))
	moved := func(at, share float64, seen, whole int) float64 {
		if seen == whole {
			return at
		}
		return min(max(at+share*float64(seen)/float64(whole-seen), 0), 1)
	}
	p.view.X = moved(p.view.X, across, part.Dx(), p.view.Image.Rect.Dx())
	p.view.Y = moved(p.view.Y, down, part.Dy(), p.view.Image.Rect.Dy())
}

// Key zooms, pans, or shows something else.
func (p *Sheet) Key(s scene.Scene, in keys.Input, leave action.Action) action.Action {
	switch name := s.Keys.NameOf(in); {
	case name == "picture":
		return leave
	case name == "capture":
		return p.saved(s)
	case name == "restart":
		p.retake()
	case in.Is("tab"):
		p.next()
	case in.Is("+", "="):
		p.zoom(2)
	case in.Is("-"):
		p.zoom(0.5)
	default:
		by := map[string][2]float64{
			"left": {-0.25, 0}, "right": {0.25, 0}, "up": {0, -0.25}, "down": {0, 0.25},
			"page-up": {0, -0.5}, "page-down": {0, 0.5}, "top": {0, -widget.Farthest}, "bottom": {0, widget.Farthest},
		}[name]
		p.pan(by[0], by[1])
	}
	return nil
}

func (p *Sheet) zoom(by float64) { p.view.Zoom = min(max(p.view.Zoom*by, 1), mostZoom) }

func (p *Sheet) next() {
	p.subjects = append(p.subjects[1:], p.subjects[0])
	p.retake()
	p.view = graphics.View{}
	p.failure = nil
}

func (p *Sheet) saved(s scene.Scene) action.Action {
	// While the terminal is being asked, a letter may be part of a reply that tmux has taken for keys.
	if p.view.Image == nil || p.terminal == nil {
		return nil
	}
	of := p.on.Root()
	if p.subjects[0] == selection {
		of = p.on
	}
	return p.save(s, of, p.photo.plain)
}

// Draw leaves the area to the terminal, or fills it with blocks.
func (p *Sheet) Draw(s scene.Scene, area widget.Area, _ action.Action) {
	if p.failure != nil {
		area.Inset(1, 1).PutLines(widget.Paragraphs(theme.Plain, "There is no picture: "+p.failure.Message, area.W-2))
	}
	if p.view.Image == nil {
		return
	}
	words := p.photo.note
	lacksPictures := p.terminal != nil && p.terminal.Protocol == ""
	if lacksPictures {
		words = strings.TrimSpace(p.terminal.Why + ". " + p.terminal.Fix + " " + words)
		if key := s.Keys.Label("capture"); key != "" {
			words += " To save this one as a PNG, press " + key + "."
		}
	}
	if words != "" {
		lines := widget.Paragraphs(theme.Plain, words, area.W-2)
		var below widget.Area
		area, below = area.SplitBottom(min(len(lines), area.H))
		below.Inset(1, 1).PutLines(lines)
	}
	p.cells = image.Pt(area.W, area.H)
	area.ShowSlide(p.view, func(t graphics.Terminal) { p.terminal = &t })
	if lacksPictures && p.colours >= colorprofile.ANSI256 && area.W > 0 && area.H > 0 {
		p.drawBlocks(area)
	}
}

func (p *Sheet) drawBlocks(area widget.Area) {
	if p.blocks.of != p.view || p.blocks.cells != p.cells {
		small := p.view.Render(image.Pt(area.W, 2*area.H))
		p.blocks = blocks{of: p.view, cells: p.cells, lines: widget.HalfBlocks(small, p.colours == colorprofile.ANSI256)}
	}
	for y, line := range p.blocks.lines {
		area.Put((area.W-len(line))/2, (area.H-len(p.blocks.lines))/2+y, line)
	}
}

// Tips are the sheet's keys.
func (p *Sheet) Tips(s scene.Scene, _ action.Action) []widget.Tip {
	var tips []widget.Tip
	if len(p.subjects) > 1 {
		tips = append(tips, widget.Tip{Key: "tab", Does: p.subjects[1].name(p.on), Click: action.Change(p.next)})
	}
	tips = append(tips, widget.Tip{Key: "+ -", Does: "zoom", Click: action.Change(func() { p.zoom(2) })})
	if p.view.Zoom > 1 || p.view.FitWidth {
		tips = append(tips, widget.Tip{Key: "←↓↑→", Does: "move"})
	}
	return append(tips,
		widget.Tip{Key: s.Keys.Label("capture"), Does: "save", Click: scene.Command(p.saved)},
		widget.Tip{Key: s.Keys.Label("restart"), Does: "retake", Click: action.Change(p.retake)},
	)
}
