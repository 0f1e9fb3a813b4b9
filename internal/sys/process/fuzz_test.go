package process

import (
	"strings"
	"testing"
)

func FuzzProcargs(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00/bin/sh\x00\x00sh\x00-l\x00A=b\x00\x00rest"))
	f.Fuzz(func(t *testing.T, data []byte) {
		args, environ := splitProcargs(data)
		if !strings.Contains(string(data), strings.Join(args, "\x00")) || !strings.Contains(string(data), strings.Join(environ, "\x00")) {
			t.Fatalf("made up %q, %q", args, environ)
		}
	})
}
