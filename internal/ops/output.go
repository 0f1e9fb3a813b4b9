package ops

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode/utf8"
)

// maxOutput is what a result holds. Text mode streams instead, and has no limit.
const maxOutput = 32 << 20

// Output is the last 32 MiB that a command printed. It stays in pieces of
// whole characters, so that neither growing nor encoding it copies it all.
type Output struct {
	pieces [][]byte
	size   int
	cut    bool
}

func (o *Output) Write(data []byte) (int, error) {
	o.size += len(data)
	rest := data
	for len(o.pieces) > 0 && len(rest) > 0 && !utf8.RuneStart(rest[0]) {
		o.pieces[len(o.pieces)-1] = append(o.pieces[len(o.pieces)-1], rest[0])
		rest = rest[1:]
	}
	o.pieces = append(o.pieces, bytes.Clone(rest))
	for o.size > maxOutput {
		o.size -= len(o.pieces[0])
		o.cut = true
		o.pieces[0] = nil // The array would keep it from being collected.
		o.pieces = o.pieces[1:]
	}
	return len(data), nil
}

func (o *Output) String() string { return string(bytes.Join(o.pieces, nil)) }

// MarshalJSON implements json.Marshaler.
func (o *Output) MarshalJSON() ([]byte, error) { return encode(o.String()) }

// WriteJSON writes an envelope and a newline, in writes that never split a character.
func WriteJSON(w io.Writer, envelope Envelope) error {
	output := &Output{}
	if result, ok := envelope.Data.(RunResult); ok {
		// The output is written piece by piece below, into the field that is left empty here.
		output = result.Output
		result.Output = &Output{}
		envelope.Data = result
	}
	encoded, err := encode(envelope)
	if err != nil {
		return err
	}
	write := func(data []byte) {
		if err == nil {
			_, err = w.Write(data)
		}
	}
	// Inside a JSON string, quotes are escaped, so this can only be the field.
	if field := []byte(`"output":"`); len(output.pieces) > 0 {
		at := bytes.Index(encoded, field) + len(field)
		write(encoded[:at])
		for _, piece := range output.pieces {
			quoted, _ := encode(string(piece))
			write(quoted[1 : len(quoted)-1])
		}
		encoded = encoded[at:]
	}
	write(append(encoded, '\n'))
	return err
}

func encode(value any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(encoded.Bytes(), []byte("\n")), err
}
