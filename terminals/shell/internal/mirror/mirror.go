// Package mirror keeps a copy of what a terminal shows, from the bytes that it is sent.
//
// x/vt holds the cells. This package reads the stream first, and does what vt
// does not: it knows which rows wrap, reflows them, keeps history as text, follows
// OSC 133, and bounds the time and memory that any stream can cost.
package mirror

import (
	"io"
	"strconv"

	"github.com/charmbracelet/x/vt"

	"github.com/action-tui/action/terminals/internal/keys"
)

// The screen is cut to this size, as a cell takes over 100 bytes.
const mostCols, mostRows = 1000, 500

// Mirror is not safe for use by several goroutines.
type Mirror struct {
	cols, rows int
	// grid is main, except while a program uses the alternate screen.
	main, grid *grid
	history    history
	commands   commands
	scanner    scanner
	modes      modes
	title      string
	// reply takes the answers to a program's queries. It is nil where a real terminal gives them.
	reply func(answer string)
	// repeatable is the last character, for REP.
	repeatable []byte
}

type modes struct {
	noWrap, insert, cursorHidden, applicationCursor, bracketedPaste, modifyOtherKeys bool
	// shiftDraws is set while SO selects the line-drawing characters.
	shiftDraws bool
	// kitty is the stack of keyboard protocol flags.
	kitty []int
}

// grid is one screen. Each is an emulator of its own, because the history of
// vt's alternate screen can be neither limited nor emptied.
type grid struct {
	*vt.Emulator
	// full is set once the last column is written: the next character wraps.
	full bool
	// margins is set while only a part of the screen scrolls.
	margins bool
}

func newGrid(cols, rows int) *grid {
	g := &grid{Emulator: vt.NewEmulator(cols, rows)}
	// vt blocks on each answer until it is read. With the pipe closed, it drops them.
	_ = g.InputPipe().(io.Closer).Close()
	g.send("\x1b[?7l")
	return g
}

func (g *grid) send(sequence string) { _, _ = g.WriteString(sequence) }

func (g *grid) moveTo(x, y int) {
	g.send("\x1b[" + strconv.Itoa(y+1) + ";" + strconv.Itoa(x+1) + "f")
	g.full = false
}

// New returns a blank terminal.
func New(cols, rows int, reply func(answer string)) *Mirror {
	m := &Mirror{reply: reply}
	m.cols, m.rows = fit(cols, rows)
	m.reset()
	return m
}

func fit(cols, rows int) (int, int) { return min(max(cols, 2), mostCols), min(max(rows, 1), mostRows) }

func (m *Mirror) reset() {
	m.main = newGrid(m.cols, m.rows)
	m.grid = m.main
	m.modes = modes{}
}

// resetOnPanic is deferred. After a panic, which must never reach the real shell, it starts again from a blank screen.
func (m *Mirror) resetOnPanic() {
	if recover() != nil {
		kept := m.modes
		m.reset()
		m.scanner = scanner{}
		m.modes = kept
		m.commands.incomplete = true
	}
}

// Picture is the screen at one moment.
type Picture struct {
	// Text has a line for each logical line, with SGR colours and OSC 8 links.
	Text          string
	Cols, Rows    int
	Col, Row      int
	CursorHidden  bool
	FullScreen    bool
	AsksForPastes bool
	History       int
	Title         string
	Keys          keys.Modes
	// ExitCode is the last command's, where the shell marks it.
	ExitCode *int
}

// Picture returns what the terminal shows now.
func (m *Mirror) Picture() Picture {
	col, row := m.cursor()
	kitty := len(m.modes.kitty) > 0 && m.modes.kitty[len(m.modes.kitty)-1] != 0
	return Picture{
		Text: m.styledScreen(), Cols: m.cols, Rows: m.rows, Col: col, Row: row, CursorHidden: m.modes.cursorHidden,
		FullScreen: m.grid != m.main, AsksForPastes: m.modes.bracketedPaste, History: len(m.history.rows), Title: m.title, ExitCode: m.commands.exitCode,
		Keys: keys.Modes{ApplicationCursor: m.modes.applicationCursor, Extended: kitty || m.modes.modifyOtherKeys, CSIu: kitty},
	}
}

// BracketsPastes reports whether the program has asked for pastes to be marked.
func (m *Mirror) BracketsPastes() bool { return m.modes.bracketedPaste }

func (m *Mirror) cursor() (x, y int) { return m.grid.cursor() }

// cursor returns a column past the last one when the row is full.
func (g *grid) cursor() (x, y int) {
	at := g.CursorPosition()
	if g.full {
		return g.Width(), at.Y
	}
	return at.X, at.Y
}
