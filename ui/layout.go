package ui

import (
	"strconv"

	"github.com/action-tui/action/ui/internal/canvas"
)

const (
	twoPanelsFrom  = 80
	fourPanelsFrom = 120
	// Below these heights, borders and then the activity panel cost more than they give.
	bordersFrom  = 8
	activityFrom = 16
	// longestNotice is in rows.
	longestNotice = 6
)

func (c *cockpit) draw(f *frame) {
	c.outside.present()
	c.catchUp()
	c.aimSpotlight()
	c.areas = [panelCount]canvas.Canvas{}
	body, footer := f.screen, canvas.Canvas{}
	if f.screen.H > 2 {
		body, footer = f.screen.SplitBottom(1)
	}
	if body.W < twoPanelsFrom || body.H < bordersFrom {
		body = c.drawNarrow(f, body)
	} else {
		body, footer = c.drawNotice(body, footer)
		c.drawBoxed(f, body)
	}
	if c.mode != nil {
		c.mode.draw(f, body)
		if t, ok := c.mode.(*typing); ok {
			footer = t.drawBadge(footer)
		}
		f.footer(footer, c.mode.tips())
		return
	}
	tips := append(c.panel().tips(), c.tip("palette", "commands"), c.tip("quit", "quit"), c.tip("help", "help"))
	if c.recording != nil {
		tips = append([]tip{c.tip(recordBinding, "stop")}, tips...)
	}
	if c.outside.paused {
		tips = append([]tip{c.tip(pauseOutside, "resume")}, tips...)
	}
	if c.panel().filter().String() != "" {
		tips = append([]tip{c.tip("back", "clear")}, tips...)
	}
	f.footer(footer, tips)
}

// drawNarrow shows one panel under a breadcrumb, and returns the rows that popups may use.
func (c *cockpit) drawNarrow(f *frame, area canvas.Canvas) canvas.Canvas {
	body := area
	if area.H > 1 {
		var header canvas.Canvas
		header, body = area.SplitTop(1)
		c.drawBreadcrumb(f, header.Inset(1, 1))
	}
	if body.H > 3 {
		lines := c.noticeLines(body.W-2, body.H/2)
		var strip canvas.Canvas
		if len(lines) > 1 {
			body, strip = body.SplitBottom(len(lines) + 1)
			rule(strip.Row(0), nil, nil)
			strip.Sub(1, 1, strip.W-2, len(lines)).PutLines(lines)
		} else {
			body, strip = body.SplitBottom(1)
			c.drawStrip(f, strip, lines)
		}
	}
	list := body
	if rows := max(c.surfaces.height(), 3); c.active == surfacesPanel && !c.zoomed && c.viewer.surface.ID != "" && body.H >= bordersFrom {
		var preview, divider canvas.Canvas
		listHeight := body.H * 3 / 5
		if c.viewer.showsCard() {
			listHeight = body.H * 2 / 5
		}
		list, preview = body.SplitTop(min(rows, listHeight))
		divider, preview = preview.SplitTop(1)
		title, note := c.viewer.heading()
		rule(divider, text(nil, title), note)
		c.drawPanel(f, viewerPanel, preview)
	}
	c.drawPanel(f, c.active, list)
	return body
}

// drawStrip is the rule above the footer. It carries a short notice, or else the numbers of the panels.
func (c *cockpit) drawStrip(f *frame, row canvas.Canvas, notice []line) {
	if len(notice) > 0 {
		rule(row, notice[0], nil)
		return
	}
	var numbers line
	for id := range panelCount {
		style := faint
		if id == c.active {
			style = heading
		}
		numbers = canvas.Spaced(numbers, text(style, strconv.Itoa(int(id)+1)))
		f.onClick(row.Sub(row.W-2*int(panelCount-id), 0, 1, 1), func() { c.active = id })
	}
	rule(row, nil, numbers)
}

func (c *cockpit) drawBreadcrumb(f *frame, row canvas.Canvas) {
	title, note := c.panel().heading()
	crumb := text(heading, "Action")
	f.onClick(row.Sub(0, 0, crumb.Width(), 1), func() { c.active = surfacesPanel })
	if c.active != surfacesPanel {
		crumb = canvas.Join(crumb, text(faint, " › "), text(strong, title))
	}
	end := canvas.Spaced(c.flags(), note)
	if len(c.flags()) > 0 && crumb.Width()+end.Width()+2 > row.W {
		end = c.flags()
	}
	row.PutEnds(0, crumb, end, c.flags().Width())
}

// flags are the cockpit's own states, which must stay in sight.
func (c *cockpit) flags() line {
	flags := canvas.Spaced(c.recording.flag(), c.outside.flags())
	if c.paused {
		flags = canvas.Spaced(flags, text(badge, " paused "))
	}
	if waiting := c.surfaces.waiting(); waiting > 0 && (c.active != surfacesPanel || c.paused) {
		flags = canvas.Spaced(flags, text(caution, "●"), text(strong, strconv.Itoa(waiting)+" waiting"))
	}
	if c.readOnly {
		flags = canvas.Spaced(flags, text(accent, "read-only"))
	}
	return flags
}

func (c *cockpit) noticeLines(width, height int) []line {
	if c.notice == nil {
		return nil
	}
	lines := canvas.Paragraphs(nil, c.notice.words, width-2)
	lines = lines[:min(len(lines), longestNotice, height)]
	for i := range lines {
		mark := text(nil, " ")
		if i == 0 {
			mark = c.notice.mark
		}
		lines[i] = canvas.Spaced(mark, lines[i])
	}
	return lines
}

// drawNotice puts a short notice beside the keys and a long one above them, and returns what is left of both.
func (c *cockpit) drawNotice(body, footer canvas.Canvas) (canvas.Canvas, canvas.Canvas) {
	corner := c.flags()
	if lines := c.noticeLines(body.W-2, body.H/3); len(lines) == 1 && lines[0].Width() <= body.W*3/5 {
		corner = canvas.Spaced(lines[0], corner)
	} else if len(lines) > 0 {
		var strip canvas.Canvas
		body, strip = body.SplitBottom(len(lines))
		strip.Inset(1, 1).PutLines(lines)
	}
	footer.Put(footer.W-corner.Width()-1, 0, corner)
	return body, footer.Inset(0, corner.Width()+2)
}

func (c *cockpit) drawBoxed(f *frame, body canvas.Canvas) {
	for id, area := range c.arrange(body) {
		if area.W == 0 {
			continue
		}
		id := panelID(id)
		title, note := c.panels()[id].heading()
		border, name := faint, (*canvas.Style)(nil)
		if id == c.active {
			border, name = accent, heading
		}
		f.onClick(area, func() { c.active = id })
		label := canvas.Spaced(text(faint, strconv.Itoa(int(id)+1)), text(name, title))
		c.drawPanel(f, id, box(area, border, label, note))
	}
}

// arrange gives each panel its rectangle.
func (c *cockpit) arrange(body canvas.Canvas) (areas [panelCount]canvas.Canvas) {
	_, searching := c.mode.(*search)
	listWidth := clamp(body.W*23/100, 30, 40)
	switch {
	case c.zoomed:
		areas[c.active] = body
	case body.W >= fourPanelsFrom && body.H >= activityFrom:
		logHeight, detailsWidth := clamp(body.H/5, 5, 8), clamp(body.W/4, 32, 48)
		if c.active == activityPanel {
			logHeight = body.H / 2
		}
		if searching {
			detailsWidth = body.W * 38 / 100
		}
		body, areas[activityPanel] = body.SplitBottom(logHeight)
		areas[surfacesPanel], body = body.SplitLeft(listWidth)
		areas[viewerPanel], areas[detailsPanel] = body.SplitLeft(body.W - detailsWidth)
	case c.active == activityPanel:
		areas[viewerPanel], areas[activityPanel] = body.SplitBottom(body.H * 3 / 5)
	case c.active == detailsPanel:
		areas[viewerPanel], areas[detailsPanel] = body.SplitLeft(body.W * 45 / 100)
	default:
		areas[surfacesPanel], areas[viewerPanel] = body.SplitLeft(listWidth)
	}
	return areas
}

func (c *cockpit) drawPanel(f *frame, id panelID, area canvas.Canvas) {
	p := c.panels()[id]
	c.areas[id] = area
	if id == viewerPanel {
		c.fitViewer(area)
	}
	_, filtering := c.mode.(*filtering)
	if filtering = filtering && id == c.active; filtering || p.filter().String() != "" {
		var row canvas.Canvas
		row, area = area.SplitTop(1)
		p.filter().draw(f, row.Inset(1, 1), "/", "filter", filtering)
	}
	p.draw(f, area, id == c.active)
}
