package cookies

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func FuzzAllowlist(f *testing.F) {
	f.Add("Example.com.", ".a.example.com")
	f.Add("[::1]", "notexample.com")
	f.Fuzz(func(t *testing.T, domain, host string) {
		list, err := Allow([]string{domain}, nil)
		if !testrig.Accepted(t, err) {
			return
		}
		own := list.domains[0]
		if list.has(host, "n") && !strings.HasSuffix("."+bare(host), "."+own) || list.has("x"+own, "n") {
			t.Fatalf("%q covers another site", own)
		}
	})
}

func FuzzSealedValue(f *testing.F) {
	f.Add([]byte("0123456789abcdef"))
	key, _ := aes.NewCipher(make([]byte, aes.BlockSize))
	f.Fuzz(func(t *testing.T, value []byte) {
		if opened, ok := decrypt(key, bytes.Clone(value)); ok && len(opened) >= len(value) {
			t.Fatalf("opened with no padding: %q", opened)
		}
		padding := aes.BlockSize - len(value)%aes.BlockSize
		sealed := append(bytes.Clone(value), bytes.Repeat([]byte{byte(padding)}, padding)...)
		cipher.NewCBCEncrypter(key, bytes.Repeat([]byte(" "), aes.BlockSize)).CryptBlocks(sealed, sealed)
		if opened, ok := decrypt(key, sealed); !ok || !bytes.Equal(opened, value) {
			t.Fatalf("opened as %q, %t", opened, ok)
		}
	})
}
