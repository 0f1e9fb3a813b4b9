package mirror

import (
	"bytes"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// Longer sequences are dropped. Images and clipboards come as strings of any length.
	longestSequence = 256
	longestString   = 4096
)

type scanState int

const (
	inText scanState = iota
	inEscape
	inCSI
	inString
)

// scanner holds what a write left unfinished. x/ansi's parser is not used here:
// it has to see every byte of text, and it costs a flood several times as much.
type scanner struct {
	state scanState
	// kind is the byte that opened a string.
	kind byte
	body []byte
	// partial is the start of a character.
	partial []byte
}

// Write applies output. Once the timeout has passed, it draws only the end of the data, but still follows modes, marks
// and titles in the rest.
func (m *Mirror) Write(data []byte, timeout time.Duration) {
	defer m.resetOnPanic()
	if len(m.scanner.partial) > 0 {
		data = append(m.scanner.partial, data...)
		m.scanner.partial = nil
	}
	// unseen counts the bytes that fastForward has not looked at yet, so that it looks at no line twice.
	began := time.Now()
	unseen := len(data)
	for steps := 1; len(data) > 0; steps++ {
		scrolls := data[0] == '\n' && m.scanner.state == inText && m.isAtBottom()
		data = data[m.step(data):]
		if scrolls && len(data) <= unseen {
			taken, seen := m.fastForward(data)
			unseen = len(data) - seen
			data = data[taken:]
		}
		if steps%64 == 0 && len(data) > keptTail && time.Since(began) > timeout {
			data = m.skim(data)
		}
	}
}

// step takes a run of text, a control character or a part of a sequence, and returns its length.
func (m *Mirror) step(data []byte) int {
	s := &m.scanner
	c := data[0]
	switch {
	case s.state == inString:
		return m.stringPart(data)
	case c == ansi.ESC:
		s.state = inEscape
		s.body = s.body[:0]
	case c == ansi.CAN || c == ansi.SUB:
		s.state = inText
	case c < ' ' || c == ansi.DEL:
		m.control(c)
	case s.state == inText:
		return m.text(data)
	case c >= utf8.RuneSelf:
		s.state = inText
		return 0
	case s.state == inEscape && len(s.body) == 0 && c == '[':
		s.state = inCSI
	case s.state == inEscape && len(s.body) == 0 && bytes.IndexByte([]byte("]P_^Xk"), c) >= 0:
		s.state = inString
		s.kind = c
	case c < '0' || s.state == inCSI && c < '@':
		s.collect(data[:1], longestSequence)
	default:
		m.endSequence(c)
	}
	return 1
}

// collect keeps one byte more than the limit, which shows that the limit was passed.
func (s *scanner) collect(part []byte, limit int) {
	s.body = append(s.body, part[:min(len(part), limit+1-len(s.body))]...)
}

func (m *Mirror) endSequence(final byte) {
	s := &m.scanner
	was := s.state
	s.state = inText
	switch {
	case len(s.body) > longestSequence:
	case was == inCSI:
		m.csi(string(s.body), final)
	default:
		m.escape(string(s.body), final)
	}
}

func (m *Mirror) stringPart(data []byte) int {
	s := &m.scanner
	ends := "\x1b\x18\x1a"
	if s.kind == ']' {
		ends += "\a"
	}
	end := bytes.IndexAny(data, ends)
	if end < 0 {
		s.collect(data, longestString)
		return len(data)
	}
	s.collect(data[:end], longestString)
	// The terminator is then read as a sequence of its own, which does nothing.
	s.state = inText
	if s.kind == ']' && len(s.body) <= longestString {
		m.osc(string(s.body))
	}
	return end
}
