package userfile

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\uFEFFa = 'é😀'\r\nb\r"))
	f.Add([]byte("\xff\xfea\x00\x00\xd8"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode("f", data)
		if err != nil {
			return
		}
		if !utf8.Valid(text) || bytes.ContainsRune(text, '\r') {
			t.Fatalf("became %q", text)
		}
		text = append([]byte("#"), text...)
		saved, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
		if again, err := Decode("f", saved); !bytes.Equal(again, text) {
			t.Fatalf("saved as UTF-16, %q became %q, %v", text, again, err)
		}
	})
}
