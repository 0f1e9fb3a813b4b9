// Package tmuxkeys binds the tmux keys that open the cockpit in a side pane and the picker in a popup.
package tmuxkeys

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/ops"

	"github.com/action-tui/action/surface"
)

const (
	// programOption holds this program's path, so that tmux itself quotes it for the shell.
	programOption = "@action-program"
	// cockpitOption marks the side pane.
	cockpitOption = "@action-cockpit"
)

// Bind is the command `tmux-keys`.
func Bind(ctx context.Context, flags ops.Flags, args ops.TmuxKeysArgs) (any, error) {
	server, err := ownServer(flags)
	if err != nil {
		return nil, err
	}
	open := "#{q:" + programOption + "} tmux-open --tmux-socket #{q:socket_path} --pane #{pane_id} --client #{q:client_name} "
	// The cockpit's key has no -b, so that a second press waits for the first and then finds its pane.
	_, err = server.run(ctx, "set-option", "-g", programOption, server.program, ";",
		"bind-key", "-N", "Action: go to the cockpit, or back", "--", tmuxKey(args.Cockpit),
		"run-shell", open+"--width "+strconv.Itoa(args.Width)+" cockpit 2>&1", ";",
		"bind-key", "-N", "Action: pick a target and paste it", "--", tmuxKey(args.Picker), "run-shell", "-b", open+"picker 2>&1")
	return nil, err
}

// tmuxKey keeps a key such as M-; from ending the command.
func tmuxKey(key string) string {
	if rest, ok := strings.CutSuffix(key, ";"); ok {
		return rest + `\;`
	}
	return key
}

// Open is the command `tmux-open`, which the keys run.
func Open(ctx context.Context, flags ops.Flags, args ops.TmuxOpenArgs) error {
	server, err := ownServer(flags)
	if err != nil {
		return err
	}
	if args.What == "picker" {
		return server.openPicker(ctx, args.Client, args.Pane)
	}
	return server.openCockpit(ctx, args.Pane, strconv.Itoa(args.Width))
}

// tmuxServer is the server that the person works in. Its socket is empty for the one in $TMUX.
type tmuxServer struct{ socket, program string }

func ownServer(flags ops.Flags) (tmuxServer, error) {
	if flags.SSH != "" || flags.TmuxSocket == "" && os.Getenv("TMUX") == "" {
		return tmuxServer{}, surface.Errorf(surface.InvalidArgs, "this works only inside a tmux on this machine; nothing was bound").
			Suggest("Add this line to ~/.tmux.conf: run-shell 'action-tui tmux-keys'")
	}
	program, err := os.Executable()
	return tmuxServer{socket: flags.TmuxSocket, program: program}, err
}

// run ignores an exit code that comes with no message, since a popup passes on that of a cancelled pick.
func (s tmuxServer) run(ctx context.Context, args ...string) (string, error) {
	if s.socket != "" {
		args = append([]string{"-S", s.socket}, args...)
	}
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "tmux", args...)
	command.Stderr = &complaint
	output, err := command.Output()
	switch {
	case command.ProcessState == nil:
		return "", surface.Errorf(surface.ActionFailed, "tmux could not be started: %v", err).Suggest("Put it on the PATH.")
	case err != nil && complaint.Len() > 0:
		return "", surface.Errorf(surface.ActionFailed, "tmux refused: %s", strings.TrimSpace(complaint.String()))
	}
	return string(output), nil
}

// openCockpit keeps one cockpit in a session, and brings it to the pane's window. From the cockpit it goes back.
func (s tmuxServer) openCockpit(ctx context.Context, pane, width string) error {
	listed, err := s.run(ctx, "display-message", "-p", "-t", pane, "#{window_id} #{window_panes}", ";",
		"list-panes", "-s", "-t", pane, "-f", "#{&&:#{"+cockpitOption+"},#{==:#{pane_dead},0}}", "-F", "#{window_id} #{pane_id}")
	if err != nil {
		return err
	}
	// The last two are empty if the session has no cockpit.
	words := append(strings.Fields(listed), "", "", "", "")
	window := words[0]
	panes := words[1]
	cockpitWindow := words[2]
	cockpit := words[3]
	switch {
	case cockpit == "":
		_, err = s.run(ctx, "split-window", "-fh", "-l", width, "-t", pane, "-c", "#{pane_current_path}", "-e", "ACTION_TMUX_SOCKET="+s.socket,
			s.program, "cockpit", ";", "set-option", "-p", cockpitOption, "1")
	case cockpit == pane && panes != "1":
		_, err = s.run(ctx, "last-pane", "-t", window)
		if err != nil {
			_, err = s.run(ctx, "select-pane", "-t", window+".+")
		}
	case cockpitWindow == window:
		_, err = s.run(ctx, "select-pane", "-t", cockpit)
	default:
		_, err = s.run(ctx, "join-pane", "-fh", "-l", width, "-s", cockpit, "-t", pane)
	}
	return err
}

func (s tmuxServer) openPicker(ctx context.Context, client, pane string) error {
	// From the cockpit, the pick is meant for the pane that the person worked in before.
	previous, _ := s.run(ctx, "display-message", "-p", "-t", pane, "#{?"+cockpitOption+",#{P:#{?pane_last,#{pane_id},}},}")
	pane = cmp.Or(strings.TrimSpace(previous), pane)
	// A popup is no pane, but it inherits TMUX_PANE from a server that was started inside one.
	_, err := s.run(ctx, "display-popup", "-E", "-c", client, "-t", pane, "-w", "80%", "-h", "60%", "-b", "rounded", "-T", " Action ",
		"-e", "TMUX_PANE=", "-e", "ACTION_TMUX_SOCKET="+s.socket, s.program, "pick", "--paste-into", "tmux:"+pane)
	return err
}
