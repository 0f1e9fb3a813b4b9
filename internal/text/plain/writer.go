package plain

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"
)

// maxSequenceLength is how much is held back for a control sequence that has not ended.
const maxSequenceLength = 64 << 10

// Writer is Text for a stream, whose sequences and characters may be split
// between writes. It keeps carriage returns, with which programs redraw a line.
type Writer struct {
	out  io.Writer
	held []byte
}

// NewWriter returns a Writer. Call Flush after the last write.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

func (w *Writer) Write(data []byte) (int, error) {
	all := append(w.held, data...)
	// Text treats each line by itself, so only the last can be unfinished.
	ready := bytes.LastIndexAny(all, "\r\n") + 1
	if rest := all[ready:]; len(rest) > maxSequenceLength || bytes.IndexByte(rest, 0x1b) < 0 && utf8.Valid(rest) {
		ready = len(all)
	}
	err := w.emit(all[:ready])
	w.held = append(w.held[:0], all[ready:]...)
	return len(data), err
}

// Flush writes what was held back.
func (w *Writer) Flush() {
	_ = w.emit(w.held)
	w.held = nil
}

func (w *Writer) emit(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	parts := strings.Split(string(data), "\r")
	for i, part := range parts {
		parts[i] = Text(part)
	}
	_, err := io.WriteString(w.out, strings.Join(parts, "\r"))
	return err
}
