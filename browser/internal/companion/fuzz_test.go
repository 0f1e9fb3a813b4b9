package companion

import (
	"bytes"
	"testing"
)

func FuzzFrames(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00{}\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var again bytes.Buffer
		p := port{in: bytes.NewReader(stream), out: &again}
		for message, err := p.Receive(); err == nil; message, err = p.Receive() {
			_ = p.frame(message)
		}
		if !bytes.HasPrefix(stream, again.Bytes()) {
			t.Fatalf("read as %q", &again)
		}
	})
}
