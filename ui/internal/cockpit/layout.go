package cockpit

import (
	"image"
	"strconv"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/review"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

const (
	// narrowestList and widestList include the border, and hold beside the viewer.
	narrowestList, widestList = 56, 78
	// stripHeight, with the border, is that of the log or the list while the other panels matter more.
	stripHeight = 5
	// activityFrom is the height below which the activity panel costs more than it gives.
	activityFrom = 16
	// tallestNotice is in rows.
	tallestNotice = 6
)

// layout draws one frame: the panels, their chrome and the notice.
type layout struct {
	scene   scene.Scene
	panels  [scene.PanelCount]panel.Panel
	list    *panel.Surfaces
	receipt *review.Receipt
	hasLog  bool
	window  int
	zoomed  bool
	notice  *scene.Notice
	flags   widget.Line
	// areas gets where the panels were drawn.
	areas [scene.PanelCount]image.Rectangle
}

// Draw implements loop.Program.
func (c *Cockpit) Draw(screen widget.Area) action.Action {
	s := c.scene()
	l := layout{scene: s, panels: c.panels(), list: c.surfaces, receipt: c.receipt, hasLog: !c.activity.IsEmpty(), window: screen.W, zoomed: c.zoomed, notice: c.notice, flags: c.flags(s)}
	body := screen
	footer := screen.Sub(0, 0, 0, 0)
	if screen.H > 2 {
		body, footer = screen.SplitBottom(1)
	}
	// Only the top dialog takes clicks.
	body = body.Clickable(!s.Mode.InDialog)
	switch {
	case s.Browsing && s.Active == scene.Viewer:
		body, footer = l.drawNotice(body, footer)
		l.drawPanel(scene.Viewer, body)
	case body.W < widget.WideFrom || body.H < widget.BordersFrom:
		body = l.drawNarrow(body)
	default:
		body, footer = l.drawNotice(body, footer)
		l.drawBoxed(body)
	}
	for _, d := range c.dialogs {
		d.Draw(s, body.Clickable(d == c.dialogs.Top()))
	}
	if badge := s.Mode.Badge; badge != nil {
		footer = footer.Inset(footer.Put(1, 0, badge), 0)
	}
	footer.Footer(c.tips(s))
	c.areas = l.areas
	c.hints = screen.Hints()
	return action.Batch{scene.Command(c.fitter.fit), scene.Command(c.details.Photograph), scene.Command(c.surfaces.Tick)}
}

// drawNarrow shows one panel under a breadcrumb, and returns the rows that popups may use.
func (l *layout) drawNarrow(area widget.Area) widget.Area {
	s := l.scene
	body := area
	if area.H > 1 {
		var header widget.Area
		header, body = area.SplitTop(1)
		l.drawBreadcrumb(header.Inset(1, 1))
	}
	if body.H > 3 {
		body = l.drawStrip(body)
	}
	if s.Active != scene.Surfaces || l.zoomed || s.Shown.Surface.ID == "" || body.H < widget.BordersFrom {
		if s.Active == scene.Surfaces {
			l.list.Fit(s, l.window, body.W, l.listShare(area.H-2))
		}
		l.drawPanel(s.Active, body)
		return body
	}
	// A notice takes its rows from the preview, so that the list holds still.
	tallest := l.listShare(area.H - 2)
	lines := l.list.Fit(s, l.window, body.W, tallest)
	list, preview := body.SplitTop(min(max(lines+1, 3), tallest))
	divider, preview := preview.SplitTop(1)
	divider.Rule(l.heading(scene.Viewer))
	l.drawPanel(scene.Viewer, preview)
	l.drawPanel(scene.Surfaces, list)
	return body
}

// listShare is the most that the list may take of rows that it shares with the viewer.
func (l *layout) listShare(rows int) int {
	const usefulPreview = 14
	if l.zoomed || rows < widget.BordersFrom {
		return rows
	}
	return max(rows*3/5, rows-usefulPreview)
}

func (l *layout) drawBreadcrumb(row widget.Area) {
	title, note := l.panels[l.scene.Active].Heading(l.scene)
	crumb := widget.Text(theme.Heading, "Action")
	row.Sub(0, 0, crumb.Width(), 1).OnClick(scene.Focus{Panel: scene.Surfaces})
	if l.scene.Active != scene.Surfaces {
		crumb = widget.Join(crumb, widget.Text(theme.Faint, " › "), widget.Text(theme.Strong, title))
	}
	if l.scene.Active == scene.Surfaces && crumb.Width()+widget.Spaced(l.flags, note).Width()+2 > row.W {
		note = l.list.Tally(l.scene)
		if len(note) > 0 && len(l.flags) == 0 && crumb.Width()+max(note.Width(), 5)+2 > row.W {
			row.Put(0, 0, note)
			return
		}
	}
	end := widget.Spaced(l.flags, note)
	if len(l.flags) > 0 && crumb.Width()+end.Width()+2 > row.W {
		end = l.flags
	}
	row.PutEnds(crumb, end, l.flags.Width())
}

// drawStrip ends a narrow window in a rule with the notice, or else the numbers of the panels. It returns the rest.
func (l *layout) drawStrip(body widget.Area) widget.Area {
	lines := l.noticeLines(body.W-2, body.H/2)
	if len(lines) > 1 {
		rest, strip := body.SplitBottom(len(lines) + 1)
		strip.Rule(nil, nil)
		strip.Sub(1, 1, strip.W-2, len(lines)).PutLines(lines)
		return rest
	}
	rest, strip := body.SplitBottom(1)
	if len(lines) == 1 {
		strip.Rule(lines[0], nil)
		return rest
	}
	var numbers widget.Line
	for id := range scene.PanelCount {
		style := theme.Faint
		if id == l.scene.Active {
			style = theme.Heading
		}
		numbers = widget.Spaced(numbers, widget.Text(style, number(id)))
		strip.Sub(strip.W-2*int(scene.PanelCount-id), 0, 1, 1).OnClick(scene.Focus{Panel: id})
	}
	strip.Rule(nil, numbers)
	return rest
}

func number(id scene.Panel) string { return strconv.Itoa(int(id) + 1) }

func (l *layout) noticeLines(width, height int) []widget.Line {
	if l.notice == nil {
		return nil
	}
	lines := widget.Paragraphs(theme.Plain, l.notice.Words, width-2)
	lines = lines[:min(len(lines), tallestNotice, height)]
	mark := l.notice.Mark
	for i := range lines {
		lines[i] = widget.Spaced(mark, lines[i])
		mark = widget.Plain(" ")
	}
	return lines
}

// drawNotice puts a short notice beside the keys and a long one above them, and returns what is left of both.
func (l *layout) drawNotice(body, footer widget.Area) (widget.Area, widget.Area) {
	corner := l.flags
	if lines := l.noticeLines(body.W-2, body.H/3); len(lines) == 1 && lines[0].Width() <= body.W*3/5 {
		corner = widget.Spaced(lines[0], corner)
	} else if len(lines) > 0 {
		var strip widget.Area
		body, strip = body.SplitBottom(len(lines))
		strip.Inset(1, 1).PutLines(lines)
	}
	footer.Put(footer.W-corner.Width()-1, 0, corner)
	return body, footer.Inset(0, corner.Width()+2)
}

func (l *layout) drawBoxed(body widget.Area) {
	areas := l.arrange(body)
	for id := range scene.PanelCount {
		if areas[id].W == 0 {
			continue
		}
		name, note := l.heading(id)
		border := theme.Faint
		if id == l.scene.Active {
			border = theme.Accent
			name.SetStyle(theme.Heading)
		}
		areas[id].OnClick(scene.Focus{Panel: id})
		l.drawPanel(id, areas[id].Box(border, widget.Spaced(widget.Text(theme.Faint, number(id)), name), note))
	}
}

// arrange gives each panel its rectangle. Details and the log get none until they have something to say, or are asked for.
func (l *layout) arrange(body widget.Area) (areas [scene.PanelCount]widget.Area) {
	switch active := l.scene.Active; {
	case l.zoomed:
		l.boxedListHeight(body.W, body.H)
		areas[active] = body
	case body.W >= widget.SideBySideFrom:
		return l.arrangeSideBySide(body)
	case active == scene.Activity:
		areas[scene.Viewer], areas[scene.Activity] = body.SplitBottom(body.H * 3 / 5)
	case active == scene.Details:
		areas[scene.Viewer], areas[scene.Details] = body.SplitLeft(body.W * 45 / 100)
	default:
		height := l.boxedListHeight(body.W, l.listShare(body.H))
		if active == scene.Viewer {
			// A built-in shell takes the viewer's size, which must not change with the list.
			height = min(stripHeight, max(body.H/4, 3))
		}
		areas[scene.Surfaces], areas[scene.Viewer] = body.SplitTop(height)
	}
	return areas
}

// arrangeSideBySide puts the details below the list, so that the viewer keeps its size when they come and go.
func (l *layout) arrangeSideBySide(body widget.Area) (areas [scene.PanelCount]widget.Area) {
	s := l.scene
	width := widget.Clamp(body.W*47/100, narrowestList, widestList)
	listHeight := l.boxedListHeight(width, body.H)
	switch {
	case s.Active == scene.Activity:
		body, areas[scene.Activity] = body.SplitBottom(body.H / 2)
	case l.hasLog && body.H >= activityFrom:
		body, areas[scene.Activity] = body.SplitBottom(stripHeight)
	}
	column, viewer := body.SplitLeft(width)
	areas[scene.Viewer] = viewer
	switch {
	case s.Active == scene.Details && body.H < activityFrom:
		areas[scene.Details] = column
	case s.Active == scene.Details, s.Active == scene.Viewer && s.Shown.Selected != nil && body.H >= activityFrom:
		areas[scene.Surfaces], areas[scene.Details] = column.SplitTop(min(listHeight, body.H/3))
	default:
		areas[scene.Surfaces] = column
	}
	return areas
}

// boxedListHeight fits the list into a box of at most this size, and returns the height that the box needs.
func (l *layout) boxedListHeight(width, height int) int {
	const border, shortest = 2, 3
	lines := l.list.Fit(l.scene, l.window, width-border, height-border)
	if lines == 0 {
		// It says why it is empty.
		return height
	}
	return min(max(lines, shortest)+border, height)
}

func (l *layout) drawPanel(id scene.Panel, area widget.Area) {
	p := l.panels[id]
	l.areas[id] = area.Bounds()
	focused := id == l.scene.Active
	if filtering := focused && l.scene.Mode.Filtering; filtering || p.Filter().String() != "" {
		var row widget.Area
		row, area = area.SplitTop(1)
		p.Filter().Draw(row.Inset(1, 1), filtering)
	}
	switch {
	case id == scene.Viewer && l.receipt != nil:
		l.receipt.Draw(l.scene, area.Clickable(false), false)
	case id == scene.Viewer && l.scene.Shown.Surface.Kind == scene.Fold:
		l.list.DrawFolded(area)
	default:
		p.Draw(l.scene, area, focused)
	}
}

func (l *layout) heading(id scene.Panel) (title, note widget.Line) {
	if id == scene.Viewer && l.receipt != nil {
		title, note = l.receipt.Heading(l.scene)
		return title.SetStyle(theme.Plain), note
	}
	words, note := l.panels[id].Heading(l.scene)
	return widget.Plain(words), note
}
