package testrig

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// SQLite keeps a database open in the real sqlite3 until the test ends, as a running program would.
// The function that it returns runs statements, and returns what they print.
func SQLite(t testing.TB, path string) func(sql string) string {
	t.Helper()
	command := exec.Command(Tool(t, "sqlite3"), "-init", os.DevNull, "-batch", "-bail", path)
	var complaints strings.Builder
	command.Stderr = &complaints
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = in.Close()
		_ = command.Wait()
	})
	printed := bufio.NewReader(out)
	return func(sql string) string {
		t.Helper()
		_, _ = io.WriteString(in, sql+";\nSELECT char(4);\n")
		text, err := printed.ReadString('\x04')
		if err != nil {
			_ = command.Wait()
			t.Fatalf("sqlite3 ended: %s", &complaints)
		}
		return strings.Trim(text, "\n\x04")
	}
}
