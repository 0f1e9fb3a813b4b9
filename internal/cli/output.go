package cli

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/plain"
)

// output is the one way out to the terminal, so that no observed control sequence gets there.
type output struct {
	stdout, stderr io.Writer
	json           bool
}

// reply prints an envelope and returns the exit code.
func (o output) reply(envelope ops.Envelope, writeText func(io.Writer, any)) int {
	var text strings.Builder
	var err error
	switch {
	case o.json:
		err = ops.WriteJSON(escaping{o.stdout}, envelope)
	case envelope.OK:
		writeText(&text, envelope.Data)
		_, err = io.WriteString(o.stdout, plain.Text(text.String()))
	default:
		if envelope.Data != nil {
			writeText(&text, envelope.Data)
			_, err = io.WriteString(o.stdout, plain.Text(text.String()))
			text.Reset()
		}
		ops.WriteError(&text, envelope.Error)
		_, _ = io.WriteString(o.stderr, plain.Text(text.String()))
	}
	if err != nil {
		fmt.Fprintln(o.stderr, "error: cannot write the result:", err)
		return 1
	}
	return exitCode(envelope)
}

func writeLine(w io.Writer, data any) {
	if data != nil {
		fmt.Fprintln(w, data)
	}
}

// escaping spells out DEL and the C1 controls, which JSON lets through and terminals obey.
type escaping struct{ out io.Writer }

func (e escaping) Write(encoded []byte) (int, error) {
	for rest := encoded; ; {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && r < 0xa0 })
		if at < 0 {
			_, err := e.out.Write(rest)
			return len(encoded), err
		}
		control, size := utf8.DecodeRune(rest[at:])
		if _, err := fmt.Fprintf(e.out, `%s\u%04x`, rest[:at], control); err != nil {
			return 0, err
		}
		rest = rest[at+size:]
	}
}
