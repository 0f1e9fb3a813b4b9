package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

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
		err = writeJSON(o.stdout, envelope)
	case envelope.OK:
		writeText(&text, envelope.Data)
		_, err = io.WriteString(o.stdout, plain.Text(text.String()))
	default:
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

func writeJSON(w io.Writer, envelope ops.Envelope) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(envelope); err != nil {
		return err
	}
	// JSON lets DEL and the C1 controls through, and terminals obey them.
	for rest := encoded.Bytes(); ; {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && r < 0xa0 })
		if at < 0 {
			_, err := w.Write(rest)
			return err
		}
		control := bytes.Runes(rest[at:min(at+2, len(rest))])[0]
		if _, err := fmt.Fprintf(w, `%s\u%04x`, rest[:at], control); err != nil {
			return err
		}
		rest = rest[at+len(string(control)):]
	}
}
