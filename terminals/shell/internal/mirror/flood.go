package mirror

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// keptTail is how much of a write is always drawn: enough to fill a screen.
	keptTail = 32 << 10
	// SkippedNote stands in the history for output that came too fast to draw.
	SkippedNote = "[action-tui: output skipped here]"
)

func (m *Mirror) isAtBottom() bool {
	x, y := m.cursor()
	return x == 0 && y == m.rows-1 && !m.grid.margins && !m.modes.noWrap
}

// fastForward puts lines that would only scroll past straight into the history,
// since vt copies every cell of the screen for each. The cursor is at the start
// of a blank last row. It returns how many bytes it took, and how many it looked at.
func (m *Mirror) fastForward(data []byte) (taken, seen int) {
	count := 0
	for length := plainLine(data); length > 0; length = plainLine(data[seen:]) {
		seen += length
		count++
	}
	// The last lines are drawn, and leave the cursor on the last row again.
	skipped := count - (m.rows - 1)
	if skipped < 4 {
		return 0, seen
	}
	m.archive(m.rows - 1)
	for ; skipped > 0; skipped-- {
		length := bytes.IndexByte(data[taken:], '\n') + 1
		if skipped > HistoryRows {
			m.history.total++
		} else if m.grid == m.main {
			m.remember(data[taken : taken+length-len("\r\n")])
		}
		taken += length
	}
	m.carryColours(data[:taken])
	return taken, seen
}

// plainLine measures a line of only text, tabs and colours, with its CRLF. Anything else is zero.
func plainLine(data []byte) int {
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c >= ' ' || c == '\t':
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2
		case colourLength(data[i:]) > 0:
			i += colourLength(data[i:]) - 1
		default:
			return 0
		}
	}
	return 0
}

// colourLength returns the length of a leading SGR sequence or "erase to end of row", which erases nothing on a new
// row. Otherwise it is zero.
func colourLength(data []byte) int {
	if len(data) < 3 || data[0] != ansi.ESC || data[1] != '[' {
		return 0
	}
	for i := 2; i < min(len(data), longestSequence); i++ {
		if data[i] == 'm' || data[i] == 'K' && i == 2 {
			return i + 1
		} else if data[i] < '0' || data[i] > ';' {
			break
		}
	}
	return 0
}

// remember adds the rows that a plain line would have taken.
func (m *Mirror) remember(line []byte) {
	if len(line) <= m.cols && !slices.ContainsFunc(line, func(c byte) bool { return c < ' ' || c > '~' }) {
		m.history.add(row{text: string(line)})
		return
	}
	var text strings.Builder
	text.Grow(min(len(line), m.cols))
	for x := 0; len(line) > 0; {
		cluster := line[:1]
		cells := 1
		size := 1
		switch c := line[0]; {
		case c == ansi.ESC:
			cluster = nil
			cells = 0
			size = colourLength(line)
		case c == '\t':
			cells = max(0, min(8-x%8, m.cols-1-x))
			cluster = []byte("        ")[:cells]
		case c >= utf8.RuneSelf || c == ansi.DEL:
			cluster, cells, size = firstCluster(line)
		}
		if x+cells > m.cols {
			m.history.add(row{text.String(), true})
			text.Reset()
			x = 0
		}
		if cells > 0 || text.Len() < longestCluster*x {
			text.Write(cluster)
		}
		x += cells
		line = line[size:]
	}
	m.history.add(row{text: text.String()})
}

// carryColours applies the last colours of lines that were not drawn.
func (m *Mirror) carryColours(lines []byte) {
	lines = lines[max(0, len(lines)-keptTail):]
	lines = lines[max(0, bytes.LastIndex(lines, []byte("\x1b[0m")), bytes.LastIndex(lines, []byte("\x1b[m"))):]
	for at := bytes.IndexByte(lines, ansi.ESC); at >= 0; at = bytes.IndexByte(lines, ansi.ESC) {
		end := at + max(colourLength(lines[at:]), 1)
		if lines[end-1] == 'm' {
			_, _ = m.grid.Write(lines[at:end])
		}
		lines = lines[end:]
	}
}

// skim skips all but the tail of the data, which it returns. It still applies the sequences that change state.
func (m *Mirror) skim(data []byte) []byte {
	if bytes.IndexByte(data[:len(data)-keptTail], '\n') >= 0 {
		m.NoteSkipped()
	}
	for len(data) > keptTail {
		if m.scanner.state == inText {
			at := bytes.IndexByte(data[:len(data)-keptTail], ansi.ESC)
			if at < 0 {
				data = data[len(data)-keptTail:]
				break
			}
			data = data[at:]
			if !changesState(data) {
				data = data[1:]
				continue
			}
		}
		data = data[m.step(data):]
	}
	// Drawing resumes at a line or a sequence, and not in the middle of either.
	if at := bytes.IndexAny(data, "\r\x1b"); at >= 0 && m.scanner.state == inText {
		data = data[at:]
	}
	return data
}

// changesState reports a sequence that sets a private mode, the keyboard, the title or a mark.
func changesState(sequence []byte) bool {
	return sequence[1] == '[' && sequence[2] >= '<' && sequence[2] <= '?' && sequence[3] != 'J' || sequence[1] == ']' && sequence[2] != '8'
}

// NoteSkipped records that some output will never be written.
func (m *Mirror) NoteSkipped() {
	defer m.resetOnPanic()
	if m.grid == m.main {
		m.archive(m.main.usedRows())
		m.history.add(row{text: SkippedNote})
		m.commands.incomplete = true
	}
}
