//go:build linux || darwin

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/attention"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/cli/tmuxkeys"
	"github.com/action-tui/action/internal/cli/watcher"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui"
)

func runWatch(ctx context.Context, flags ops.Flags, _ ops.WatchArgs) (any, error) {
	wired, err := app.Open(appOptions(flags))
	if err != nil {
		return nil, err
	}
	defer wired.Close()
	if flags.Timeout > 0 {
		limited, cancel := context.WithTimeout(ctx, time.Duration(flags.Timeout))
		defer cancel()
		ctx = limited
	}
	lines := json.NewEncoder(plain.JSON(os.Stdout))
	lines.SetEscapeHTML(false)
	wired.Attention.Watch(ctx, func(e attention.Event) {
		if flags.JSON {
			_ = lines.Encode(e)
		} else {
			fmt.Printf("%s  %-7s  %s  %s: %s\n", time.Now().Format(time.TimeOnly), e.Event, plain.Line(e.Surface.ID), e.Who(), e.What())
		}
	})
	// Every line of the output is an event, so no envelope follows.
	return nil, cli.Exit{}
}

// runTmuxKeys binds the keys even if the settings are faulty, since each key then says what is wrong.
func runTmuxKeys(ctx context.Context, flags ops.Flags, args ops.TmuxKeysArgs) (any, error) {
	if err := tmuxkeys.Bind(ctx, flags, args); err != nil {
		return nil, err
	}
	wired, err := app.Open(appOptions(flags))
	if wired.Engine == nil {
		return nil, err
	}
	defer wired.Close()
	process, err := watcherOf(ctx, flags, wired)
	if err != nil {
		return nil, err
	}
	if args.NoWatch {
		turnOffWatcher(ctx, wired, process)
		return nil, nil
	}
	return nil, process.Start()
}

func turnOffWatcher(ctx context.Context, wired *app.App, process watcher.Process) {
	if wasKilled := process.TurnOff(ctx); wasKilled {
		_ = wired.Watcher(process.TmuxSocket, process.Name()).Tmux.SetStatus(ctx, "", nil)
	}
}

// runTmuxOpen checks the settings first: tmux shows an error from here, but one from the new pane would close with it.
func runTmuxOpen(ctx context.Context, flags ops.Flags, args ops.TmuxOpenArgs) (any, error) {
	wired, err := app.Open(appOptions(flags))
	if err != nil {
		return nil, err
	}
	defer wired.Close()
	if err := ui.CheckKeys(wired.Config.Keys); err != nil {
		return nil, err
	}
	if process, err := watcherOf(ctx, flags, wired); err == nil {
		// The key still does its own job if this fails, and doctor tells of the missing watcher.
		_ = process.Revive()
	}
	return nil, tmuxkeys.Open(ctx, flags, args)
}

// runTmuxWatch goes on with the default settings if the user's are faulty, and says so.
func runTmuxWatch(ctx context.Context, flags ops.Flags, _ struct{}) (any, error) {
	options := appOptions(flags)
	options.NoTerminalApps = true
	options.Unhurried = true
	wired, settingsErr := app.Open(options)
	if wired.Engine == nil {
		return nil, settingsErr
	}
	defer wired.Close()
	process, err := watcherOf(ctx, flags, wired)
	if err != nil {
		return nil, err
	}
	w := wired.Watcher(process.TmuxSocket, process.Name())
	if settingsErr != nil {
		w.Tmux.Show(ctx, "Action: "+surface.AsError(settingsErr).Message)
	}
	return nil, process.Serve(ctx, w.Run)
}

func watcherOf(ctx context.Context, flags ops.Flags, wired *app.App) (watcher.Process, error) {
	server, err := tmuxkeys.Identify(ctx, flags)
	return watcher.Process{
		Sockets: wired.Attention.Sockets, Program: server.Program, Settings: wired.Folders.ConfigFile(), TmuxSocket: server.Socket, TmuxPID: server.PID,
	}, err
}
