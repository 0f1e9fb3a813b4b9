package apps

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const tabStop = 8

// lastRows splits a text whose every row is there, blank ones too, above its last rows. A line that wraps across that edge is cut.
func lastRows(text string, cols, rows int) (above, last string) {
	text = strings.TrimSuffix(text, "\n")
	start := len(text) + 1
	for rows > 0 && start > 0 {
		end := start - 1
		start = strings.LastIndexByte(text[:end], '\n') + 1
		line := text[start:end]
		rows -= 1 + max(cellsIn(line)-1, 0)/cols
		if rows < 0 {
			hidden := ansi.Truncate(line, -rows*cols, "")
			start += len(hidden)
		}
	}
	start = min(start, len(text))
	return text[:start], text[start:]
}

func cellsIn(line string) (cells int) {
	for i, piece := range strings.Split(line, "\t") {
		if i > 0 {
			cells += tabStop - cells%tabStop
		}
		cells += ansi.StringWidth(piece)
	}
	return cells
}

// split returns the text above the terminal's last rows, and those rows. Unless the app's text ends at the foot of
// the screen, all of it counts as the latter.
func (t *Terminal) split(rows int) (above, last string) {
	if !t.EndsAtFoot || t.Cols <= 0 || t.Rows <= 0 {
		return "", t.Text
	}
	return lastRows(t.Text, t.Cols, rows)
}
