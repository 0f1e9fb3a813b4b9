package plain

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"
)

// JSON returns a writer of encoded JSON. It spells out what JSON lets through and
// terminals obey: DEL, the C1 controls and the marks that reorder text. No write may split a character.
func JSON(out io.Writer) io.Writer { return escaping{out} }

type escaping struct{ out io.Writer }

func (e escaping) Write(encoded []byte) (int, error) {
	for rest := encoded; ; {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r >= 0x7f && isUnsafe(r) })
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
