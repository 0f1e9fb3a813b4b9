package app

import (
	"github.com/action-tui/action/internal/state/home"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/terminals/shell"
)

// Shell is a built-in shell that this process hosts.
type Shell = shell.Host

// StartShell runs a program, by default the user's shell, with no terminal to show it.
func (a *App) StartShell(args ...string) (*Shell, error) {
	return shell.Start(shell.Program{Args: args, SocketFolder: a.SocketFolder()})
}

// WrapShell runs a program on this terminal. It reads no settings, so a faulty
// file cannot lock anyone out of their shell.
func WrapShell(args []string) (exitCode int, err error) {
	folders, err := home.Find("")
	if err != nil {
		return 0, err
	}
	return shell.Wrap(shell.Program{Args: args, SocketFolder: string(sockets.In(folders.State))})
}
