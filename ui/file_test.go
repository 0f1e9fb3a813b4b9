package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func writeFiles(t *testing.T, folder string, names ...string) {
	for _, name := range names {
		path := filepath.Join(folder, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte("first\nsecond of "+name+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestJumpFromAFailingTestToItsLineInNeovim(t *testing.T) {
	l := server(t)
	writeFiles(t, l.Dir, "shop/cart/sum_test.go", "shop/bill/sum_test.go", "other/notes.txt")
	nvim := testrig.Tool(t, "nvim")
	other, editor := l.Pane("cd "+l.file("other")+"; exec "+nvim+" --clean notes.txt"), l.Pane("cd "+l.file("shop")+"; exec "+nvim+" --clean")
	l.Shows(other, "second of")
	l.Shows(editor, "No Name")
	tests := l.Pane("cd " + l.file("shop") + `; printf -- '--- FAIL: TestSum\n    sum_test.go:2: got 3\nFAIL\nFAIL\texample.test/shop/cart\t0.1s\n'; exec cat`)
	l.Shows(tests, "got 3")
	l.launch(60, "-s tmux:"+tests)
	l.shows("sum_test.go:2")
	l.keys("f", "a")
	l.shows("o open")
	l.keys("o")
	l.shows("bill/sum_test.go")
	l.keys("Enter")
	l.shows("verified")
	l.Run("send-keys", "-t", editor, "dd:w", "Enter")
	l.holds(l.file("shop/cart/sum_test.go"), "first\n")
	if active := l.Run("list-panes", "-t", "work:0", "-F", "#{window_active}"); slices.Contains(strings.Fields(active), "0") {
		t.Error("the person was taken to another window")
	}
}
