package testrig

import (
	"bytes"
	"io"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/surface"
)

// FuzzFile gives check each input as a file of that name, in a folder that all inputs share.
func FuzzFile(f *testing.F, name string, check func(t *testing.T, path string, data []byte), seeds ...string) {
	path := filepath.Join(f.TempDir(), name)
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		check(t, path, data)
	})
}

// Accepted reports whether a parser took its input, and fails the test if it refused with anything but INVALID_ARGS.
func Accepted(t testing.TB, err error) bool {
	t.Helper()
	if err != nil && surface.CodeOf(err) != surface.InvalidArgs {
		t.Fatalf("refused with %s: %v", surface.CodeOf(err), err)
	}
	return err == nil
}

// IsTerminalControl reports a character that a terminal would obey, or that reorders the text around it.
func IsTerminalControl(r rune) bool {
	return r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r < 0xa0 || r >= '\u202A' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069'
}

// Scripted is a connection whose peer says these bytes and hangs up. What it is sent goes to heard.
func Scripted(said []byte, heard io.Writer) net.Conn {
	idle, _ := net.Pipe()
	return scripted{idle, bytes.NewReader(said), heard}
}

type scripted struct {
	net.Conn
	said  io.Reader
	heard io.Writer
}

func (s scripted) Read(into []byte) (int, error)  { return s.said.Read(into) }
func (s scripted) Write(data []byte) (int, error) { return s.heard.Write(data) }
