package panel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// roomyAddress is the width from which the address line has room for all its notes.
const roomyAddress = 70

// drawAddress draws a page's address line.
func (v *Viewer) drawAddress(s scene.Scene, row widget.Area) {
	page := v.Current()
	row = row.Inset(1, 1)
	row.OnClick(scene.Invoke{Name: "address"})
	row.Sub(0, 0, 2, 1).OnClick(scene.Invoke{Name: "page-back"})
	row.Sub(2, 0, 2, 1).OnClick(scene.Invoke{Name: "page-forward"})
	notes := v.addressNotes(s, page, row.W)
	row.PutEnds(widget.Spaced(widget.Text(theme.Faint, "‹ ›"), shortAddress(page.URL)), notes, notes.Width())
}

// shortAddress leaves out a scheme that goes without saying, and makes the host stand out.
func shortAddress(address string) widget.Line {
	scheme, rest, _ := strings.Cut(address, "://")
	if scheme != "https" && scheme != "http" {
		return widget.Plain(address)
	}
	host, path, _ := strings.Cut(rest, "/")
	if path != "" {
		path = "/" + path
	}
	return widget.Join(widget.Text(theme.Strong, host), widget.Plain(path))
}

func (v *Viewer) addressNotes(s scene.Scene, page surface.Surface, width int) widget.Line {
	if matches := v.text.Matches(); matches != "" {
		return widget.Text(theme.Heading, matches)
	}
	var notes []widget.Line
	if page.Is("loading") {
		notes = append(notes, widget.Mark(theme.Running))
	}
	tabs := s.Listed.Tabs
	if at := slices.IndexFunc(tabs, func(tab surface.Surface) bool { return tab.ID == page.ID }); at >= 0 && len(tabs) > 1 {
		notes = append(notes, widget.Text(theme.Faint, fmt.Sprintf("tab %d/%d", at+1, len(tabs))))
	}
	if percent, scrolls := v.text.Percent(); scrolls && v.AsText && (page.Errors == nil || width >= roomyAddress) {
		notes = append(notes, widget.Text(theme.Faint, fmt.Sprint(percent, "%")))
	}
	if page.Errors != nil {
		notes = append(notes, widget.Text(theme.Bad, "⚠ "+page.Errors.String()))
	}
	return widget.Spaced(notes...)
}

// inOpeningOrder returns the listed pages, with those that are new after the ones known.
func inOpeningOrder(known, listed []surface.Surface) []surface.Surface {
	tabs := slices.DeleteFunc(slices.Clone(listed), func(s surface.Surface) bool { return s.Kind != surface.KindPage })
	position := func(tab surface.Surface) int {
		if at := slices.IndexFunc(known, func(s surface.Surface) bool { return s.ID == tab.ID }); at >= 0 {
			return at
		}
		return len(known)
	}
	slices.SortStableFunc(tabs, func(a, b surface.Surface) int { return position(a) - position(b) })
	return tabs
}
