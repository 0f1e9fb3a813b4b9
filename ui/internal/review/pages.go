package review

import (
	"net/url"
	"slices"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/handoff"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// brokenPages returns the pages with errors that one of the members serves.
func brokenPages(all, members []surface.Surface) []surface.Surface {
	return slices.DeleteFunc(slices.Clone(all), func(page surface.Surface) bool {
		_, isOwn := surface.ServerOf(page, members)
		return page.Errors == nil || !isOwn
	})
}

// pageErrors is a section only if there are any.
func (r *Receipt) pageErrors() []item {
	if len(r.pages) == 0 {
		return nil
	}
	items := r.section("Pages", nil)
	for _, page := range r.pages {
		name := page.Title
		if address, err := url.Parse(page.URL); err == nil {
			name = address.Host + address.Path
		}
		title := widget.Spaced(widget.Text(theme.Strong, name), widget.Plain(page.Errors.String()))
		piece := handoff.Logged(page, surface.Entry{Text: page.Errors.String() + ", the first: " + page.Errors.First})
		items = append(items, item{id: "page " + page.ID, lines: r.marked(theme.Failed, title, widget.Text(theme.Bad, page.Errors.First)), choice: Choice{Page: page, Piece: piece}})
	}
	return items
}

func (r *Receipt) pageVerdict() widget.Line {
	if len(r.pages) == 0 {
		return nil
	}
	return widget.Spaced(widget.Mark(theme.Failed), widget.Text(theme.Strong, "page"))
}
