package ui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/ui/internal/canvas"
)

// frame is one drawing of the screen, with what can be clicked or hinted on it.
type frame struct {
	screen canvas.Canvas
	cursor *tea.Cursor
	// field is the one that has the cursor.
	field *field
	spots []spot
}

// spot is a part of the screen that stands for something. Later spots lie on top.
type spot struct {
	area  canvas.Canvas
	click func()
	// answers marks a choice of the prompt that is being answered.
	answers bool
	// A spot with a hint can get a label, which ends where the area does if there is room.
	hint *hint
}

type hint struct {
	// id is the node or the surface id that the spot stands for.
	id     any
	choose func()
}

func (f *frame) reset() {
	f.screen.Clear()
	f.cursor, f.field, f.spots = nil, nil, f.spots[:0]
}

func (f *frame) onClick(area canvas.Canvas, click func()) {
	f.spots = append(f.spots, spot{area: area, click: click})
}

func (f *frame) onHint(area canvas.Canvas, id any, choose func()) {
	if area.W > 0 {
		f.spots = append(f.spots, spot{area: area, hint: &hint{id: id, choose: choose}})
	}
}

func (f *frame) click(x, y int) bool {
	for _, s := range slices.Backward(f.spots) {
		if s.click != nil && image.Pt(x, y).In(s.area.Bounds()) {
			s.click()
			return true
		}
	}
	return false
}

func (f *frame) placeCursor(area canvas.Canvas, x, y int) {
	if area.W > 0 && y < area.H {
		// A blinking block is the shape that leaves the terminal's own setting alone.
		f.cursor = tea.NewCursor(area.X+min(x, area.W-1), area.Y+y)
	}
}

// box draws a rounded border with a title and a note, and returns its inside.
func box(area canvas.Canvas, border *canvas.Style, title, note line) canvas.Canvas {
	if area.H < 3 || area.W < 4 {
		return area
	}
	across := strings.Repeat("─", area.W-2)
	area.Put(0, 0, text(border, "╭"+across+"╮"))
	area.Put(0, area.H-1, text(border, "╰"+across+"╯"))
	side := text(border, "│")
	for y := 1; y < area.H-1; y++ {
		area.Put(0, y, side)
		area.Put(area.W-1, y, side)
	}
	caption(area.Row(0).Inset(1, 1), title, note)
	return area.Sub(1, 1, area.W-2, area.H-2)
}

// caption writes on a rule, with a space on either side of the words.
func caption(row canvas.Canvas, title, note line) {
	spaced := func(l line, room int) line {
		if len(l) == 0 || room < 4 {
			return nil
		}
		return canvas.Join(text(nil, " "), l.Cut(room-2), text(nil, " "))
	}
	note = spaced(note, max(row.W-title.Width()-3, row.W/2))
	row.Put(0, 0, spaced(title, row.W-note.Width()))
	row.Put(row.W-note.Width(), 0, note)
}

func rule(row canvas.Canvas, title, note line) {
	row.Inset(1, 1).Rule(0, faint, "─")
	caption(row, title, note)
}

// explain says why a panel has nothing to show, and what to do.
func explain(area canvas.Canvas, what, advice string) {
	area = area.Inset(1, 1)
	lines := canvas.Paragraphs(nil, sentence(what), area.W)
	lines = append(lines, canvas.Paragraphs(faint, advice, area.W)...)
	if len(lines) < area.H {
		_, area = area.SplitTop(1)
	}
	area.PutLines(lines)
}

// sentence ends a message with a full stop. Its first word may be a program's name, so it keeps its case.
func sentence(message string) string {
	if message == "" || strings.HasSuffix(message, "…") || strings.ContainsAny(message[len(message)-1:], ".?!") {
		return message
	}
	return message + "."
}

// cursorBar marks the row under a cursor, in the first column.
func cursorBar(row canvas.Canvas, focused bool) {
	if focused {
		row.Restyle(embolden)
		row.Put(0, 0, text(accent, "▌"))
	} else {
		row.Put(0, 0, text(faint, "›"))
	}
}

// tip is one key in the footer.
type tip struct {
	key, does string
	click     func()
}

// footer draws as many tips as fit. The last always does.
func (f *frame) footer(row canvas.Canvas, tips []tip) {
	const gap = 2
	tips = slices.DeleteFunc(tips, func(t tip) bool { return t.key == "" })
	spell := func(t tip) line { return canvas.Spaced(text(strong, t.key), text(faint, t.does)) }
	x := 1
	for i, t := range tips {
		words := spell(t)
		if i < len(tips)-1 && x+words.Width()+gap+spell(tips[len(tips)-1]).Width() > row.W {
			continue
		}
		if t.click != nil {
			f.onClick(row.Sub(x, 0, words.Width(), 1), t.click)
		}
		x = row.Put(x, 0, words) + gap
	}
}

// scroller is a cursor in a list, and the part of the list that is shown.
type scroller struct{ at, top int }

func (s *scroller) move(by, length int) { s.at = clamp(s.at+by, 0, length-1) }

// window scrolls as little as keeps the cursor, and a little around it, in view.
func (s *scroller) window(length, height int) (first, end int) {
	margin := min(2, (height-1)/2)
	s.top = clamp(clamp(s.top, s.at+margin-height+1, s.at-margin), 0, length-height)
	return s.top, max(min(s.top+height, length), s.top)
}

// scrollbar draws a thumb in the last column when a list is longer than its area.
func scrollbar(area canvas.Canvas, first, length int) {
	if length <= area.H || area.H < 2 {
		return
	}
	size := max(area.H*area.H/length, 1)
	top := (area.H - size) * first / (length - area.H)
	for y := range size {
		area.Put(area.W-1, top+y, text(faint, "▕"))
	}
}

// clamp prefers low when the bounds cross.
func clamp(n, low, high int) int { return max(min(n, high), low) }
