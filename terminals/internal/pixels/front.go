package pixels

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

// A row's outline has one of these characters for each cell, by whether anything is drawn in it.
const inked, blank = 'x', '_'

// inFront places cells in an app that does not say which of its tabs is in front. If it has several, the picture must
// show this terminal's text.
func (g grid) inFront(cells image.Rectangle) (surface.Placement, error) {
	estimate, err := g.placement(cells)
	if err != nil || g.hasView {
		return estimate, err
	}
	checked := estimate
	checked.Refine = func(picture surface.Picture) (surface.Placement, error) {
		placement := estimate
		if estimate.Refine != nil {
			refined, err := estimate.Refine(picture)
			if err != nil {
				return refined, err
			}
			placement = refined
		}
		if process.Terminals(g.window.PID) < 2 || g.showsText(picture, placement, cells) {
			return placement, nil
		}
		// Text that changes fast may match at the next try.
		return surface.Placement{}, surface.Refusef("stable", "the terminal's window does not show the pane's text, so another tab seems to be in front").
			Suggest("Switch to its tab, or capture the whole window.")
	}
	return checked, nil
}

// showsText compares where words begin and end, which needs no font. It tries small shifts, since an estimated
// placement may be off by part of a cell.
func (g grid) showsText(picture surface.Picture, placement surface.Placement, cells image.Rectangle) bool {
	if len(g.Lines) == 0 {
		return placement.Measured
	}
	origin := vectorOf(placement.Rect.Bounds().Min).minus(vectorOf(cells.Min).scaledBy(g.cell))
	shifts := []float64{0}
	if !placement.Measured {
		shifts = append(shifts, -0.25, 0.25, 0.5)
	}
	for _, down := range shifts {
		for _, across := range shifts {
			g.origin = origin.plus(vector{across, down}.scaledBy(g.cell))
			if outlinesMost(g.outlineOf(picture), g.Lines) {
				return true
			}
		}
	}
	return false
}

// outlinesMost reports whether more than half of the text has its outline in one of the rows.
func outlinesMost(rows, lines []string) bool {
	var found, all int
	for _, line := range lines {
		all += len(line)
		if slices.ContainsFunc(rows, outlinePattern(line).MatchString) {
			found += len(line)
		}
	}
	return 2*found > all
}

// outlinePattern allows for a pane's border on either side, and for characters of unknown width.
func outlinePattern(line string) *regexp.Regexp {
	var pattern strings.Builder
	for _, r := range line {
		switch {
		case r == ' ':
			pattern.WriteRune(blank)
		case r > unicode.MaxASCII:
			pattern.WriteString(".{0,2}")
		case r == '_':
			// An underscore may lie on the very edge of its cell, which hasInk ignores.
			pattern.WriteString(".")
		default:
			pattern.WriteRune(inked)
		}
	}
	return regexp.MustCompile("(^|_)x?" + pattern.String() + "x?(_|$)")
}

func (g grid) outlineOf(picture surface.Picture) []string {
	scale := picture.Scale()
	corner := g.origin.minus(vectorOf(picture.Rect.Bounds().Min))
	at := func(col, row int) image.Point {
		return corner.plus(vectorOf(image.Pt(col, row)).scaledBy(g.cell)).times(scale).round()
	}
	rows := make([]string, g.Rows)
	for row := range rows {
		outline := make([]byte, g.Cols)
		for col := range outline {
			outline[col] = blank
			if hasInk(picture.Image, image.Rectangle{Min: at(col, row), Max: at(col+1, row+1)}) {
				outline[col] = inked
			}
		}
		rows[row] = string(outline)
	}
	return rows
}

// hasInk reports whether anything is drawn in a cell. It ignores the edges, which a neighbour or a hollow cursor may touch.
func hasInk(picture *image.RGBA, cell image.Rectangle) bool {
	// This is more than a dimmed background picture varies, summed over three colours.
	const contrast = 90
	cell = cell.Inset(max(1, cell.Dx()/6)).Intersect(picture.Rect)
	darkest := 3 * 255
	lightest := 0
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for x := cell.Min.X; x < cell.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			light := int(c.R) + int(c.G) + int(c.B)
			darkest = min(darkest, light)
			lightest = max(lightest, light)
		}
	}
	return lightest-darkest > contrast
}
