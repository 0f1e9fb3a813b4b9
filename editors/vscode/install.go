package vscode

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Installation is one editor that Install found.
type Installation struct {
	App     string `json:"app"`
	Program string `json:"program"`
	// Problem says why the extension is not installed there.
	Problem string `json:"problem,omitempty"`
}

// findEditors looks on the PATH, and in the apps of a Mac, where the command is often not set up.
func findEditors() (found []Installation) {
	for _, known := range []struct{ app, command, bundle string }{
		{"VS Code", "code", "Visual Studio Code.app"},
		{"Cursor", "cursor", "Cursor.app"},
		{"code-server", "code-server", ""},
	} {
		programs := []string{known.command}
		if user, _ := os.UserHomeDir(); known.bundle != "" {
			inside := filepath.Join("/Applications", known.bundle, "Contents/Resources/app/bin", known.command)
			programs = []string{user + inside, inside, known.command}
		}
		for _, program := range programs {
			if path, err := exec.LookPath(program); err == nil {
				found = append(found, Installation{App: known.app, Program: path})
				break
			}
		}
	}
	return found
}

// Install puts the companion extension in every editor that it finds, and checks that each then lists it.
// A failure in one editor does not stop the others. A dry run only finds them.
func Install(ctx context.Context, dryRun bool) ([]Installation, error) {
	editors := findEditors()
	if len(editors) == 0 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "none of code, cursor and code-server is on the PATH or in Applications").
			Suggest("Write the extension with `action-tui editor package -o action.vsix`, and choose \"Install from VSIX\" in the editor.")
	}
	if dryRun {
		return editors, nil
	}
	folder, err := os.MkdirTemp("", "action-vsix")
	file := filepath.Join(folder, "action.vsix")
	if err == nil {
		defer func() { _ = os.RemoveAll(folder) }()
		err = os.WriteFile(file, Package(), 0o600)
	}
	if err != nil {
		return nil, surface.Errorf(surface.ActionFailed, "cannot write the extension: %v", err)
	}
	for i, editor := range editors {
		if err := editor.install(ctx, file, extensionID()); err != nil {
			editors[i].Problem = plain.Cut(plain.Line(err.Error()), 300)
		}
	}
	return editors, nil
}

func (i Installation) install(ctx context.Context, file, id string) error {
	if _, err := i.run(ctx, "--install-extension", file, "--force"); err != nil {
		return err
	}
	listed, err := i.run(ctx, "--list-extensions", "--show-versions")
	if err == nil && !slices.Contains(strings.Fields(listed), id) {
		return errors.New("it reported no error, but does not list the extension")
	}
	return err
}

func (i Installation) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, i.Program, args...)
	command.WaitDelay = time.Second / 2
	output, err := command.CombinedOutput()
	said := strings.TrimSpace(string(output))
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return said, nil
	case ctx.Err() != nil:
		return "", errors.New("the time ran out")
	case said != "":
		return "", errors.New(said)
	}
	return "", err
}
