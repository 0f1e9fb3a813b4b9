package tmux

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/host"
	"github.com/action-tui/action/terminals/internal/pixels"
)

const (
	// deepestNesting also ends the circle of a tmux that is attached to itself.
	deepestNesting = 4
	// A snapshot waits less for the window system than a capture does, since it is still useful without a placement.
	captureTimeout  = 2 * time.Second
	envelopeTimeout = 500 * time.Millisecond
)

var _ surface.Placer = (*adapter)(nil)

// Place implements surface.Placer.
func (a *adapter) Place(ctx context.Context, observation *surface.Observation, node *surface.Node) (surface.Placement, error) {
	if node.Rect == nil {
		return surface.Placement{}, surface.Refusef("visible", "%s %q has no place on the pane's screen", node.Role, node.Name)
	}
	p := observation.Private.(*pane)
	if node == observation.Tree {
		return a.place(ctx, p, node.Rect.Bounds(), captureTimeout)
	}
	if p.mode != "" {
		return surface.Placement{}, surface.Refusef("visible", "the pane is in %s, which shows other text", p.mode).
			Suggest("Leave that mode, or capture the whole pane.")
	}
	placement, err := a.place(ctx, p, node.Rect.Bounds(), captureTimeout)
	placement.Hint = pixels.TextFraming
	return placement, err
}

// nativeSection says where the pane is on the screen, or why it is not.
func (a *adapter) nativeSection(ctx context.Context, p *pane) surface.Section {
	ctx, cancel := context.WithTimeout(ctx, 2*envelopeTimeout)
	defer cancel()
	placement, err := a.place(ctx, p, image.Rect(0, 0, p.cols, p.rows), envelopeTimeout)
	if err != nil {
		return surface.Missing(surface.AsError(err).Message)
	}
	return pixels.Section(placement)
}

func (a *adapter) place(ctx context.Context, p *pane, cells image.Rectangle, timeout time.Duration) (surface.Placement, error) {
	if a.client.remote != "" {
		return surface.Placement{}, pixels.NotShown("its tmux is on " + a.client.remote + ", whose processes and windows are not this machine's").
			Suggest("Capture the local pane or window that shows it.")
	}
	search := placeSearch{screen: a.display, client: a.client}
	search.screen.DesktopTimeout = timeout
	for _, line := range p.page.Screen.Lines {
		line = strings.TrimSpace(line)
		if line != "" && p.mode == "" {
			search.lines = append(search.lines, line)
		}
	}
	return search.from(ctx, p, cells)
}

// placeSearch follows some cells outwards, through any tmux around this one, to a window.
type placeSearch struct {
	screen pixels.Screen
	client *client
	depth  int
	lines  []string
}

// from tries each terminal that shows the pane, and prefers one that shows all of the cells.
func (s placeSearch) from(ctx context.Context, p *pane, cells image.Rectangle) (surface.Placement, error) {
	if len(p.viewers) == 0 {
		return surface.Placement{}, pixels.NotShown("no terminal is attached to its session").Suggest("Attach one with `tmux attach`.")
	}
	viewers := slices.Clone(p.viewers)
	slices.SortStableFunc(viewers, func(a, b *viewer) int { return b.areaShown(p, cells) - a.areaShown(p, cells) })
	var first error
	for _, v := range viewers {
		placement, err := s.through(ctx, v, p, cells)
		if err == nil {
			return placement, nil
		}
		first = cmp.Or(first, err)
	}
	return surface.Placement{}, first
}

func (s placeSearch) through(ctx context.Context, v *viewer, p *pane, cells image.Rectangle) (surface.Placement, error) {
	const goThere = "`action-tui focus --allow focus` takes you there."
	switch {
	case strings.Contains(v.flags, "suspended"):
		return surface.Placement{}, pixels.NotShown("its tmux client is suspended").Suggest("Resume it with `fg`.")
	case p.zoomed && !p.active:
		return surface.Placement{}, pixels.NotShown("another pane is zoomed over it").Suggest(goThere)
	case v.control:
		// iTerm2 gives each pane a view of its own, and each window a tab.
		return s.screen.Place(ctx, pixels.Terminal{Host: v.host, Cols: p.cols, Rows: p.rows, Cell: v.cell, Lines: s.lines}, cells)
	case v.windowID != p.windowID:
		return surface.Placement{}, pixels.NotShown("its session shows another window").Suggest(goThere)
	}
	shown := v.cellsOf(p, cells)
	if shown.Empty() {
		return surface.Placement{}, pixels.NotShown("it lies outside the part of its window that fits the terminal").Suggest("Enlarge the terminal.")
	}
	if whole := image.Rect(0, 0, p.cols, p.rows); v.cellsOf(p, whole).Size() != whole.Size() {
		s.lines = nil
	}
	if v.host.Kind != host.Tmux || v.host.Via != "" {
		return s.screen.Place(ctx, pixels.Terminal{
			Host: v.host, Cols: v.cols, Rows: v.rows, Cell: v.cell, Bar: v.colouredStatus(), Lines: s.lines, Label: v.session,
		}, shown)
	}
	s.depth++
	if s.depth > deepestNesting {
		return surface.Placement{}, pixels.NotShown("it is inside more than " + strconv.Itoa(deepestNesting) + " levels of tmux")
	}
	outer, err := s.client.outerPane(ctx, v)
	if err != nil {
		return surface.Placement{}, err
	}
	if outer.mode != "" {
		return surface.Placement{}, pixels.NotShown("the tmux pane around it is in " + outer.mode).Suggest("Leave that mode.")
	}
	return s.from(ctx, outer, shown)
}

// statusRows returns the cells of the status lines. tmux drops them from a terminal that has room for nothing else.
func (v *viewer) statusRows() image.Rectangle {
	lines, _ := strconv.Atoi(v.status)
	if v.status == "on" {
		lines = 1
	}
	switch {
	case lines >= v.rows:
		return image.Rectangle{}
	case v.statusPosition == "top":
		return image.Rect(0, 0, v.cols, lines)
	}
	return image.Rect(0, v.rows-lines, v.cols, v.rows)
}

func (v *viewer) colouredStatus() image.Rectangle {
	background := ""
	for word := range strings.FieldsFuncSeq(v.statusStyle, func(r rune) bool { return r == ',' || r == ' ' }) {
		if colour, ok := strings.CutPrefix(word, "bg="); ok {
			background = colour
		}
	}
	plain := func(colour string) bool { return colour == "" || colour == "default" || colour == "terminal" }
	if plain(background) && plain(v.statusBg) {
		return image.Rectangle{}
	}
	return v.statusRows()
}

// cellsOf turns a pane's cells into the terminal's, less those that do not fit.
func (v *viewer) cellsOf(p *pane, cells image.Rectangle) image.Rectangle {
	status := v.statusRows().Dy()
	shown := cells.Add(image.Pt(p.left, p.top).Sub(v.offset)).Intersect(image.Rect(0, 0, v.cols, v.rows-status))
	if v.statusPosition == "top" {
		shown = shown.Add(image.Pt(0, status))
	}
	return shown
}

func (v *viewer) areaShown(p *pane, cells image.Rectangle) int {
	if v.windowID != p.windowID {
		return 0
	}
	size := v.cellsOf(p, cells).Size()
	return size.X * size.Y
}
