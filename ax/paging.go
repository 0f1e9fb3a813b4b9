package ax

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const (
	// pageRows is how much of a larger grid is read unasked: a screenful, with some on both sides.
	pageRows = 100
	// maxCells is the most that is ever read of one grid, such as a spreadsheet.
	maxCells = 200_000
)

// pager reads the rows that an observation needs.
type pager struct {
	backend platform.Backend
	options surface.ObserveOptions
	rows    map[*platform.Element][]*platform.Element
	leftOut []string
}

func (p *pager) load(ctx context.Context, element *platform.Element) error {
	for _, child := range element.Children {
		if err := p.load(ctx, child); err != nil {
			return err
		}
	}
	grid := element.Grid
	if grid == nil {
		return nil
	}
	name := string(element.Role)
	if own := nameOf(element); own != "" {
		name = fmt.Sprintf("%s %q", name, own)
	}
	wanted, err := p.choose(ctx, element)
	if err == nil {
		p.rows[element], err = p.backend.Rows(ctx, element, wanted)
	}
	if surface.CodeOf(err) == surface.Timeout && grid.Rows > pageRows {
		return surface.Errorf(surface.Timeout, "the time ran out while reading the %d rows of the %s", grid.Rows, name).
			Suggest("Allow more with --timeout. A target with a role, such as button:Save, skips the rows.")
	}
	if len(wanted) < grid.Rows {
		p.leftOut = append(p.leftOut, fmt.Sprintf("%s shows %d of its %d rows", name, len(wanted), grid.Rows))
	}
	if grid.Clipped {
		p.leftOut = append(p.leftOut, fmt.Sprintf("%s shows its first %d columns", name, grid.Columns))
	}
	return err
}

func (p *pager) choose(ctx context.Context, element *platform.Element) ([]int, error) {
	grid, seek := element.Grid, p.options.Seek
	reach := min(grid.Rows, maxCells/max(grid.Columns, 1))
	if p.options.All || grid.Rows <= pageRows || seek != nil && seek.Name == nil && livesInRows(seek.Role) {
		return span(0, reach), nil
	}
	first := max(0, min(grid.Shown-pageRows/4, grid.Rows-pageRows))
	rows := span(first, first+pageRows)
	if seek == nil || !livesInRows(seek.Role) {
		return rows, nil
	}
	texts, err := p.backend.RowTexts(ctx, element, reach)
	if err != nil {
		return nil, err
	}
	for row, names := range texts {
		joined := strings.Join(strings.Fields(strings.Join(names, " ")), " ")
		if slices.ContainsFunc(names, seek.Name) || seek.Name(joined) {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows), nil
}

// livesInRows reports whether a grid can hold the role. Grids draw their cells,
// so they hold no real widgets, and a query for a button need not search them.
func livesInRows(role surface.Role) bool {
	switch role {
	case "", surface.RoleRow, surface.RoleCell, surface.RoleCheckbox, surface.RoleOption, roleListItem, roleTreeItem:
		return true
	default:
		return false
	}
}

func span(from, to int) []int {
	rows := make([]int, to-from)
	for i := range rows {
		rows[i] = from + i
	}
	return rows
}
