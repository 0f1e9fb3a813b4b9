//go:build linux || darwin

package main

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui"
)

const (
	// programOption holds this program's path, so that tmux itself quotes it for the shell.
	programOption = "@action-program"
	// cockpitOption marks the side pane.
	cockpitOption = "@action-cockpit"
)

// connectionFlags are the flags without which a command would reach another tmux server than the cockpit does.
func connectionFlags(flags cli.Flags) []string {
	var words []string
	if flags.SSH != "" {
		words = append(words, "--ssh", flags.SSH)
	}
	if flags.TmuxSocket != os.Getenv("ACTION_TMUX_SOCKET") {
		words = append(words, "--tmux-socket", flags.TmuxSocket)
	}
	return words
}

func tmuxKeysCommand() cli.Command {
	var args struct {
		Cockpit string `default:"a" placeholder:"KEY" help:"The key, after the prefix, for the side pane."`
		Picker  string `default:"A" placeholder:"KEY" help:"The key, after the prefix, for the popup picker."`
		Width   int    `default:"40" placeholder:"N" help:"The side pane's columns."`
	}
	return cli.Command{
		Name: "tmux-keys", Summary: "Bind tmux keys for a side pane and a popup picker. In .tmux.conf: run-shell 'action-tui tmux-keys'",
		Examples: []string{"tmux-keys", "tmux-keys --cockpit C-a --picker Space --width 50"}, Args: &args,
		Run: func(ctx context.Context, flags cli.Flags) (any, error) {
			if args.Width < 1 || args.Cockpit == args.Picker || flags.DryRun {
				return nil, surface.Errorf(surface.InvalidArgs, "tmux-keys takes two different keys and a positive width, and has no dry run; nothing was bound")
			}
			server, err := ownServer(flags)
			if err != nil {
				return nil, err
			}
			open := "#{q:" + programOption + "} tmux-open --tmux-socket #{q:socket_path} --pane #{pane_id} --client #{q:client_name} "
			// Without -b a second press waits for the first, and so finds its pane.
			_, err = server.run(ctx, "set-option", "-g", programOption, server.program, ";",
				"bind-key", "-N", "Action: go to the cockpit, or back", "--", tmuxKey(args.Cockpit),
				"run-shell", open+"--width "+strconv.Itoa(args.Width)+" cockpit 2>&1", ";",
				"bind-key", "-N", "Action: pick a target and paste it", "--", tmuxKey(args.Picker), "run-shell", "-b", open+"picker 2>&1")
			return nil, err
		},
	}
}

// tmuxKey keeps a key such as M-; from ending the command.
func tmuxKey(key string) string {
	if rest, ok := strings.CutSuffix(key, ";"); ok {
		return rest + `\;`
	}
	return key
}

// tmuxOpenCommand is what the keys run.
func tmuxOpenCommand(wired *app.App) cli.Command {
	var args struct {
		What   string `arg:"" enum:"cockpit,picker" help:"What to open."`
		Pane   string `required:"" help:"The pane that the key was pressed in."`
		Client string `help:"The client that it was pressed on."`
		Width  int    `default:"40" help:"The side pane's columns."`
	}
	return cli.Command{
		Name: "tmux-open", Summary: "Open the side pane or the popup picker.", Hidden: true, Args: &args,
		Examples: []string{"tmux-open cockpit --pane %3"},
		Run: func(ctx context.Context, flags cli.Flags) (any, error) {
			// tmux shows an error from here. One from the new pane would close with it.
			if err := wired.Open(app.Options{}); err != nil {
				return nil, err
			}
			if err := ui.CheckKeys(wired.Config.Keys); err != nil {
				return nil, err
			}
			server, err := ownServer(flags)
			if err != nil {
				return nil, err
			}
			if args.What == "picker" {
				return nil, server.openPicker(ctx, args.Client, args.Pane)
			}
			return nil, server.openCockpit(ctx, args.Pane, strconv.Itoa(args.Width))
		},
	}
}

// tmuxServer is the server that the person works in. Its socket is empty for the one in $TMUX.
type tmuxServer struct{ socket, program string }

func ownServer(flags cli.Flags) (tmuxServer, error) {
	if flags.SSH != "" || flags.TmuxSocket == "" && os.Getenv("TMUX") == "" {
		return tmuxServer{}, surface.Errorf(surface.InvalidArgs, "this works only inside a tmux on this machine; nothing was bound").
			Suggest("Add this line to ~/.tmux.conf: run-shell 'action-tui tmux-keys'")
	}
	program, err := os.Executable()
	return tmuxServer{socket: flags.TmuxSocket, program: program}, err
}

// run fails only when tmux complains: a popup passes on its program's exit code, also that of a cancelled pick.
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
	if marked, _ := s.run(ctx, "display-message", "-p", "-t", pane, "#{?"+cockpitOption+",#{P:#{?pane_last,#{pane_id},}},}"); strings.TrimSpace(marked) != "" {
		pane = strings.TrimSpace(marked)
	}
	// A popup is no pane, but it inherits TMUX_PANE from a server that was started inside one.
	_, err := s.run(ctx, "display-popup", "-E", "-c", client, "-t", pane, "-w", "80%", "-h", "60%", "-b", "rounded", "-T", " Action ",
		"-e", "TMUX_PANE=", "-e", "ACTION_TMUX_SOCKET="+s.socket, s.program, "pick", "--paste-into", "tmux:"+pane)
	return err
}
