package console

import (
	"bytes"
	"io"
	"strconv"
	"sync/atomic"
)

// transcript takes a command's output out of a terminal's stream: what lies
// between the two marks, with the terminal's CRLF turned back into LF.
type transcript struct {
	start, end []byte
	out        io.Writer

	started atomic.Bool
	code    int
	// held is the end of the stream so far, which may be the first part of a mark or of a CRLF.
	held []byte
}

// copyFrom returns nil at the end mark.
func (t *transcript) copyFrom(stream io.Reader) error {
	for buffer := make([]byte, 64<<10); ; {
		count, readErr := stream.Read(buffer)
		if done, err := t.take(buffer[:count]); done || err != nil {
			return err
		}
		if readErr != nil {
			return readErr
		}
	}
}

func (t *transcript) take(chunk []byte) (done bool, err error) {
	data := append(t.held, chunk...)
	if !t.started.Load() {
		_, after, found := bytes.Cut(data, t.start)
		if !found {
			t.held = append(t.held[:0], data[max(0, len(data)-len(t.start)):]...)
			return false, nil
		}
		data = after
		t.started.Store(true)
	}
	keep := bytes.Index(data, t.end)
	if keep >= 0 {
		var digits []byte
		digits, _, done = bytes.Cut(data[keep+len(t.end):], []byte("\a"))
		t.code, _ = strconv.Atoi(string(digits))
	} else {
		keep = t.certain(data)
	}
	if keep > 0 {
		_, err = t.out.Write(bytes.ReplaceAll(data[:keep], []byte("\r\n"), []byte("\n")))
	}
	t.held = append(t.held[:0], data[keep:]...)
	return done, err
}

// certain returns how much of the data is output, whatever comes next.
func (t *transcript) certain(data []byte) int {
	tail := max(0, len(data)-len(t.end))
	if escape := bytes.LastIndexByte(data[tail:], t.end[0]); escape >= 0 && bytes.HasPrefix(t.end, data[tail+escape:]) {
		return tail + escape
	}
	return len(bytes.TrimSuffix(data, []byte("\r")))
}
