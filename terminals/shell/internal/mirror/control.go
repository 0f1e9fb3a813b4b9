package mirror

import (
	"bytes"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

func (m *Mirror) control(c byte) {
	switch c {
	case '\b', '\n', '\v', '\f', '\r':
		m.move(string(rune(c)))
	case '\t':
		m.grid.send("\t")
	case ansi.SO, ansi.SI:
		// vt ignores these two, which programs use to draw lines under TERM=screen.
		if m.modes.shiftDraws {
			m.grid.send(map[byte]string{ansi.SO: "\x1b(0", ansi.SI: "\x1b(B"}[c])
		}
	}
}

func (m *Mirror) escape(intermediate string, final byte) {
	switch sequence := intermediate + string(rune(final)); sequence {
	case "D", "M":
		m.move("\x1b" + sequence)
	case "E":
		m.move("\r\n")
	case "8":
		// A move by nothing brings a cursor saved before a resize back onto the screen.
		m.move("\x1b8\x1b[0A")
	case "7", "H", "(0", "(B":
		m.grid.send("\x1b" + sequence)
	case ")0", ")B":
		m.modes.shiftDraws = final == '0'
	case "c":
		m.archive(m.main.usedRows())
		m.reset()
	}
}

// numbers are a sequence's parameters. One that is missing or is not a number is zero.
type numbers []int

func parseNumbers(text string) numbers {
	var parsed numbers
	for field := range strings.SplitSeq(text, ";") {
		number, _ := strconv.ParseUint(field, 10, 16)
		parsed = append(parsed, int(number))
	}
	return append(parsed, 0)
}

func (m *Mirror) csi(body string, final byte) {
	prefix := body[:len(body)-len(strings.TrimLeft(body, "<=>?"))]
	parameters := strings.TrimRight(body[len(prefix):], " !\"#$%&'()*+,-./")
	name := prefix + body[len(prefix)+len(parameters):] + string(rune(final))
	if name == "m" {
		m.grid.send("\x1b[" + body + "m")
		return
	}
	n := parseNumbers(parameters)
	switch name {
	case "@", "A", "B", "C", "D", "E", "F", "G", "I", "L", "M", "P", "S", "T", "X", "Z", "`", "a", "d", "e":
		m.move("\x1b[" + strconv.Itoa(min(max(n[0], 1), max(m.cols, m.rows))) + name)
	case "H", "f":
		m.move(fmt.Sprintf("\x1b[%d;%dH", n[0], n[1]))
	case "J", "?J":
		m.eraseScreen(n[0])
	case "K", "?K":
		m.eraseRow(n[0])
	case "b":
		m.repeatLast(min(max(n[0], 1), m.cols))
	case "r":
		m.setMargins(max(n[0], 1), n[1])
	case "g":
		m.grid.send("\x1b[" + strconv.Itoa(n[0]) + "g")
	case "s":
		m.escape("", '7')
	case "u":
		m.escape("", '8')
	case "!p":
		m.modes.insert = false
		m.modes.cursorHidden = false
		m.modes.applicationCursor = false
		m.modes.noWrap = false
	case "h", "l":
		if n[0] == 4 {
			m.modes.insert = final == 'h'
		}
	case "?h", "?l":
		for _, mode := range n {
			m.setMode(mode, final == 'h')
		}
	case ">m", ">u", "<u", "=u":
		m.modes.setKeyboard(name, n)
	case "c", ">c", "n":
		m.answer(name, n[0])
	}
}

func (m *Mirror) repeatLast(count int) {
	if len(m.repeatable) == 0 {
		return
	}
	character := bytes.Clone(m.repeatable)
	for range count {
		m.text(character)
	}
}

func (m *Mirror) setMargins(top, bottom int) {
	if bottom == 0 || bottom > m.rows {
		bottom = m.rows
	}
	if top < bottom {
		m.move(fmt.Sprintf("\x1b[%d;%dr", top, bottom))
		m.grid.margins = top > 1 || bottom < m.rows
	}
}

func (m *Mirror) eraseRow(how int) {
	x, y := m.cursor()
	// Programs such as grep erase to the end of the row after every colour. That must not erase the last cell of a full row.
	if how == 0 && m.grid.full {
		return
	}
	if how == 2 || how == 0 && x == 0 {
		m.grid.markRow(y-1, "")
	}
	m.move("\x1b[" + strconv.Itoa(how) + "K")
}

func (m *Mirror) eraseScreen(how int) {
	x, y := m.cursor()
	switch how {
	case 0:
		if x == 0 {
			m.grid.markRow(y-1, "")
		}
		m.move("\x1b[J")
	case 1:
		// vt would erase all of the cursor's row.
		if y > 0 {
			m.grid.moveTo(0, y-1)
			m.grid.send("\x1b[1J")
			m.grid.moveTo(x, y)
		}
		m.eraseRow(1)
	case 2:
		m.archive(m.grid.usedRows())
		m.grid.moveTo(x, y)
	case 3:
		m.history.rows = nil
	}
}

func (m *Mirror) setMode(mode int, on bool) {
	switch mode {
	case 1:
		m.modes.applicationCursor = on
	case 6:
		m.move(map[bool]string{true: "\x1b[?6h\x1b[H", false: "\x1b[?6l\x1b[H"}[on])
	case 7:
		m.modes.noWrap = !on
	case 25:
		m.modes.cursorHidden = !on
	case 2004:
		m.modes.bracketedPaste = on
	case 47, 1047, 1049:
		if x, y := m.cursor(); on && m.grid == m.main {
			m.grid = newGrid(m.cols, m.rows)
			m.grid.moveTo(x, y)
		} else if !on {
			m.grid = m.main
		}
	}
}

func (s *modes) setKeyboard(name string, n numbers) {
	const deepest = 16
	switch depth := len(s.kitty); name {
	case ">m":
		if n[0] == 4 || n[0] == 0 {
			s.modifyOtherKeys = n[1] > 0
		}
	case ">u":
		s.kitty = append(s.kitty[max(0, depth-deepest):], n[0])
	case "<u":
		s.kitty = s.kitty[:max(0, depth-max(n[0], 1))]
	default:
		s.kitty = append(s.kitty[:max(0, depth-1)], n[0])
	}
}

// answer replies to the queries that programs wait on. To other queries, programs take silence for "no".
func (m *Mirror) answer(name string, what int) {
	x, y := m.cursor()
	switch {
	case m.reply == nil:
	case name == "c" && what == 0:
		m.reply("\x1b[?62;22c")
	case name == ">c" && what == 0:
		m.reply("\x1b[>1;10;0c")
	case name == "n" && what == 5:
		m.reply("\x1b[0n")
	case name == "n" && what == 6:
		m.reply(ansi.CursorPositionReport(y+1, min(x+1, m.cols)))
	}
}

func (m *Mirror) osc(body string) {
	switch number, rest, _ := strings.Cut(body, ";"); number {
	case "0", "2":
		m.title = rest
	case "8":
		// Escape the link, since vt drops one with a semicolon in it.
		_, link, _ := strings.Cut(rest, ";")
		m.grid.send(ansi.SetHyperlink(url.QueryEscape(link)))
	case "133":
		m.mark(rest)
	}
}
