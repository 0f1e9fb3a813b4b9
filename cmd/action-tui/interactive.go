//go:build linux || darwin

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/cli/demo"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui"
)

func interactiveCommands(wired *app.App) []cli.Command {
	return []cli.Command{cockpitCommand(wired), pickCommand(wired), shellCommand(), tmuxKeysCommand(), tmuxOpenCommand(wired), {
		Name: "demo", Summary: "Try the cockpit on sample panes that it starts and removes.",
		Examples: []string{"demo"}, Args: &struct{}{},
		Run: func(ctx context.Context, _ cli.Flags) (any, error) { return nil, demo.Run(ctx, demoInShells(wired)) },
	}}
}

func cockpitCommand(wired *app.App) cli.Command {
	var args struct {
		ReadOnly bool `help:"Only look: remove every key that acts."`
	}
	return cli.Command{
		Name: "cockpit", Summary: "Open the cockpit. This runs when no command is named.", Default: true, Args: &args,
		Examples: []string{"", "-s tmux:%3 --read-only"},
		Run: func(ctx context.Context, flags cli.Flags) (any, error) {
			if flags.DryRun {
				return nil, surface.Errorf(surface.InvalidArgs, "the cockpit has no dry run").Suggest("Use --read-only.")
			}
			if err := wired.Open(app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH, Preview: flags.Preview, Cockpit: true, Trace: flags.Tracing()}); err != nil {
				return nil, err
			}
			own := fmt.Sprint("cockpit-", os.Getpid())
			defer func() { _ = wired.Store.Remove(own) }()
			defer wired.Store.Hold(own)()
			return nil, runCockpit(ctx, wired, flags, onScreen(wired, ui.Options{
				Engine: wired.Engine, Surface: flags.Surface, Session: own, ReadOnly: args.ReadOnly, Keys: wired.Config.Keys,
				CommandFlags: connectionFlags(flags), OpenURL: wired.PageOpener(own), Recipes: wired.Recipes(), Packs: wired.Packs(),
				SocketFolder: wired.SocketFolder(), PauseFile: wired.PauseFile(),
			}))
		},
	}
}

// picked is what pick prints.
type picked struct {
	Candidate surface.Candidate `json:"candidate"`
	Text      string            `json:"text"`

	print string
}

func (p picked) String() string {
	return map[string]string{"selector": p.Candidate.Selector, "ref": p.Candidate.Ref, "text": p.Text}[p.print]
}

func pickCommand(wired *app.App) cli.Command {
	var args struct {
		Query     string `placeholder:"Q" help:"Start with this filter."`
		Print     string `enum:"selector,text,ref" default:"selector" help:"What to print: selector, text or ref."`
		PasteInto string `placeholder:"S" help:"Also type the choice's text into this terminal, without Enter; quoted if a shell runs there."`
	}
	return cli.Command{
		Name: "pick", Summary: "Choose a target from the keyboard, and print it.", Args: &args,
		Examples: []string{"pick -s tmux:%3 --print text", `click "$(action-tui pick --print ref)"`},
		Run: func(ctx context.Context, flags cli.Flags) (any, error) {
			if err := wired.Open(app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH, Trace: flags.Tracing()}); err != nil {
				return nil, err
			}
			if flags.DryRun && args.PasteInto != "" {
				return nil, surface.Errorf(surface.InvalidArgs, "pick has no dry run").Suggest("Leave out --paste-into.")
			}
			scope := engine.Scope{Session: "pick"}
			match, err := ui.Pick(ctx, ui.PickOptions{
				Engine: wired.Engine, Surface: flags.Surface, Session: scope.Session, Query: args.Query, PasteInto: args.PasteInto,
			})
			switch {
			case errors.Is(err, ui.ErrCancelled):
				return nil, cli.Exit{Code: 130, Cause: surface.Errorf(surface.ElementNotFound, "the pick was cancelled")}
			case errors.Is(err, ui.ErrNoMatch):
				return nil, cli.Exit{Code: 1, Cause: surface.Errorf(surface.ElementNotFound, "nothing matches")}
			case err != nil:
				return nil, err
			}
			candidates, err := wired.Engine.Keep(scope, []engine.Match{match})
			return picked{Candidate: candidates[0], Text: cmp.Or(match.View.Text(match.Node), match.Node.Name), print: args.Print}, err
		},
	}
}
