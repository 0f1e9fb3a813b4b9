package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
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
		err = ops.WriteJSON(plain.JSON(o.stdout), envelope)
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
		fmt.Fprintln(o.stderr, "error: cannot write the result:", plain.Line(err.Error()))
		return 1
	}
	return exitCode(envelope)
}

func writeLine(w io.Writer, data any) {
	if data != nil {
		fmt.Fprintln(w, data)
	}
}
