package mcp

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"
)

// Each line that is not blank is passed on or answered, and both as JSON.
func FuzzLines(f *testing.F) {
	f.Add([]byte("{bad\r\n\n" + `{"jsonrpc":"2.0","method":"a"}` + "\n[1]\n2"))
	f.Fuzz(func(t *testing.T, sent []byte) {
		var replies bytes.Buffer
		passed, err := io.ReadAll(wellFormed(io.NopCloser(bytes.NewReader(sent)), &replies))
		unanswered := 0
		for line := range bytes.Lines(sent) {
			unanswered += min(len(bytes.TrimSpace(line)), 1)
		}
		for line := range bytes.Lines(append(passed, replies.Bytes()...)) {
			if unanswered--; !json.Valid(line) {
				t.Fatalf("%q came out", line)
			}
		}
		if unanswered != 0 || err != nil {
			t.Fatalf("%d lines were lost: %v", unanswered, err)
		}
	})
}
