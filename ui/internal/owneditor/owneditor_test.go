package owneditor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheFileIsPrivateAndOutlivesOnlyAStoppedCockpit(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		name, script, text, want string
		ctx                      context.Context
		fails, keeps             bool
	}{
		{name: "a last line without a break", script: `echo two >>"$1"`, text: "$(one)", want: "$(one)\ntwo"},
		{name: "a last line with one", script: `echo two >>"$1"`, text: "one\n", want: "one\ntwo\n"},
		{name: "modes", script: `m=$(ls -ld "${1%/*}" "$1" | cut -c1-10); echo $m >"$1"`, want: "drwx------ -rw-------"},
		{name: "a failure", script: `echo new >"$1"; touch "$1.swp"; exit 1`, want: "new", fails: true},
		{name: "a stop", script: `echo new >"$1"`, want: "new", ctx: stopped, keeps: true},
	} {
		temporary := t.TempDir()
		script := filepath.Join(t.TempDir(), "my editor")
		if err := os.WriteFile(script, []byte(c.script), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv("TMPDIR", temporary)
		t.Setenv("VISUAL", "sh '"+script+"'")
		s := &Session{Ctx: t.Context(), Text: c.text, out: &strings.Builder{}}
		if c.ctx != nil {
			s.Ctx = c.ctx
		}
		err := s.Run()
		left, _ := os.ReadDir(temporary)
		if s.Text != c.want || (err != nil) != c.fails || (len(left) > 0) != c.keeps {
			t.Errorf("%s: got %q, %v, and left %v", c.name, s.Text, err, left)
		}
	}
}
