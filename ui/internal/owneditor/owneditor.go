// Package owneditor has the person edit a text in their $VISUAL or $EDITOR.
package owneditor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Session is one run of the editor. It is a tea.ExecCommand.
type Session struct {
	// Ctx is the cockpit's. If it ends while the editor runs, nobody is left to take the text, so its file is kept.
	Ctx context.Context
	// Text is replaced by what the editor saved, even if it then failed.
	Text string

	out io.Writer
}

// SetStdin does nothing: an editor needs the terminal itself, and not a reader of it.
func (*Session) SetStdin(io.Reader) {}

// SetStdout gives the editor its screen.
func (s *Session) SetStdout(out io.Writer) { s.out = out }

// SetStderr does nothing.
func (*Session) SetStderr(io.Writer) {}

// Run returns when the editor has ended. The file has a private folder, which also takes the editor's swap and backup files.
func (s *Session) Run() error {
	folder, err := os.MkdirTemp("", "action-edit-")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "text.txt")
	before := s.Text
	err = s.edit(path)
	if s.Ctx.Err() != nil && s.Text != before {
		fmt.Fprintln(os.Stderr, "Action was stopped. Your text is in", path)
		return err
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func (s *Session) edit(path string) error {
	// Editors end a file with a line break, which must not become a part of the text.
	added := ""
	if !strings.HasSuffix(s.Text, "\n") {
		added = "\n"
	}
	if err := os.WriteFile(path, []byte(s.Text+added), 0o600); err != nil {
		return err
	}
	editor := exec.CommandContext(context.WithoutCancel(s.Ctx), "/bin/sh", "-c", `eval "${VISUAL:-${EDITOR:-vi}}" '"$1"'`, "sh", path)
	editor.Stdin = os.Stdin
	editor.Stdout = s.out
	editor.Stderr = s.out
	failure := editor.Run()
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s.Text = strings.TrimSuffix(string(saved), added)
	const notFound = 127
	if exit, ok := errors.AsType[*exec.ExitError](failure); ok && exit.ExitCode() == notFound {
		return errors.New("it was not found; set $VISUAL or $EDITOR")
	}
	return failure
}
