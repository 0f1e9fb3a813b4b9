package ops

import (
	"cmp"
	"strings"

	"github.com/action-tui/action/surface"
)

func frontEndCommands(bodies Bodies) []Command {
	cockpit := command(Spec{
		Name: "cockpit", Summary: "Open the cockpit. This runs when no command is named.", Examples: []string{"", "-s tmux:%3 --read-only"},
	}, bodies.Cockpit)
	cockpit.Default = true
	return []Command{
		cockpit,
		command(Spec{
			Name: "browse", Summary: "Read and use a web page in this terminal, on a browser without a window.", Examples: []string{"browse localhost:3000"},
		}, bodies.Browse),
		command(Spec{
			Name: "pick", Summary: "Choose a target from the keyboard, and print it.",
			Examples: []string{"pick -s tmux:%3 --print text", `click "$(action-tui pick --print ref)"`},
		}, bodies.Pick),
		command(Spec{
			Name: "hints", Summary: "Label the targets in this tmux window where they are, to copy, type or open one.", Examples: []string{"hints"},
		}, bodies.Hints),
		command(Spec{
			Name: "shell", Summary: "Run your shell in this terminal, as a surface that needs no tmux.", Examples: []string{"shell", "shell -- python3 -q"},
		}, bodies.Shell),
		command(Spec{
			Name: "tmux-keys", Summary: "Bind Action's tmux keys, and start the watcher that alerts you. In .tmux.conf: run-shell 'action-tui tmux-keys'",
			Examples: []string{"tmux-keys", "tmux-keys --cockpit C-a --picker Space --width 50"},
		}, bodies.TmuxKeys),
		command(Spec{
			Name: "watch", Summary: "Stay open, and print a line whenever something asks, fails or finishes out of sight.", Group: lookGroup,
			Examples: []string{"watch", "watch --json"},
		}, bodies.Watch),
		hiddenCommand(Spec{Name: "tmux-watch", Summary: "Keep a tmux server's @action_status, and send alerts."}, bodies.TmuxWatch),
		hiddenCommand(Spec{
			Name: "tmux-open", Summary: "Open the side pane or a popup.", Examples: []string{"tmux-open cockpit --pane %3"},
		}, bodies.TmuxOpen),
		command(Spec{
			Name: "demo", Summary: "Try the cockpit on sample panes that it starts and removes.", Examples: []string{"demo"},
		}, bodies.Demo),
		command(Spec{
			Name: "mcp", Summary: "Serve the commands as tools to an agent, over standard input and output.",
			Examples: []string{"mcp --ask", "mcp --read-only", "mcp --allow focus,answer"},
		}, bodies.MCP),
	}
}

// CockpitArgs are the arguments of `cockpit`.
type CockpitArgs struct {
	ReadOnly bool `help:"Only look: remove every key that acts."`
	Queue    bool `help:"Show what needs you, one item after another, and quit when nothing is left."`
}

func (*CockpitArgs) check(flags Flags) error {
	if flags.DryRun {
		return surface.Errorf(surface.InvalidArgs, "the cockpit has no dry run").Suggest("Use --read-only.")
	}
	return nil
}

// BrowseArgs are the arguments of `browse`.
type BrowseArgs struct {
	URL     string `arg:"" help:"An address, or the path of a file."`
	Profile string `placeholder:"P" help:"One of Action's profiles. Default: headless."`
	Engine  string `placeholder:"E" enum:"chrome,firefox" default:"chrome" help:"chrome or firefox."`
}

func (*BrowseArgs) check(flags Flags) error {
	if flags.Surface != "" || flags.SSH != "" || flags.DryRun {
		return surface.Errorf(surface.InvalidArgs, "browse opens a page of its own, and takes no -s, --ssh or --dry-run").
			Suggest("To read a page that is open, use `action-tui -s SURFACE`.")
	}
	return nil
}

// PickArgs are the arguments of `pick`.
type PickArgs struct {
	Query     string `placeholder:"Q" help:"Start with this filter."`
	Print     string `enum:"auto,selector,text,ref" default:"auto" help:"What to print: selector, text or ref. auto is the selector, or the text of what has none."`
	PasteInto string `placeholder:"S" help:"Also type the choice's text into this terminal, without Enter; quoted if a shell runs there."`
}

func (a *PickArgs) check(flags Flags) error {
	if flags.DryRun && a.PasteInto != "" {
		return surface.Errorf(surface.InvalidArgs, "pick has no dry run").Suggest("Leave out --paste-into.")
	}
	return nil
}

// Picked is the result of `pick`.
type Picked struct {
	// PickedOne is the first choice, and Choices has them all if there are several.
	PickedOne
	Choices []PickedOne `json:"choices,omitempty"`
	// Print is PickArgs.Print.
	Print string `json:"-"`
}

// PickedOne is one choice of `pick`.
type PickedOne struct {
	Candidate surface.Candidate `json:"candidate"`
	Text      string            `json:"text"`
}

// String returns the part that Print names, with a line for each choice.
func (p Picked) String() string {
	if len(p.Choices) == 0 {
		return p.part(p.Print)
	}
	lines := make([]string, len(p.Choices))
	for i, choice := range p.Choices {
		lines[i] = choice.part(p.Print)
	}
	return strings.Join(lines, "\n")
}

func (p PickedOne) part(name string) string {
	switch name {
	case "text":
		return p.Text
	case "ref":
		return p.Candidate.Ref
	default:
		return cmp.Or(p.Candidate.Selector, p.Text)
	}
}

// ShellArgs are the arguments of `shell`.
type ShellArgs struct {
	Program []string `arg:"" optional:"" help:"The program and its arguments, after --. Default: $$SHELL."`
}

func (*ShellArgs) check(flags Flags) error {
	if flags.DryRun || flags.SSH != "" {
		return surface.Errorf(surface.InvalidArgs, "the shell takes neither --dry-run nor --ssh").
			Suggest("For a shell on another host, use `action-tui shell -- ssh HOST`.")
	}
	return nil
}

// HintsArgs are the arguments of `hints`. Only tmux gives them.
type HintsArgs struct {
	Pane   string `hidden:"" help:"The pane that the key was pressed in."`
	Client string `hidden:"" help:"The client that it was pressed on."`
}

func (*HintsArgs) check(flags Flags) error {
	if flags.Surface != "" || flags.SSH != "" || flags.DryRun {
		return surface.Errorf(surface.InvalidArgs, "hints labels the tmux window that you are in, and takes no -s, --ssh or --dry-run").
			Suggest("To pick from another surface, use `action-tui pick`.")
	}
	return nil
}

// TmuxKeysArgs are the arguments of `tmux-keys`.
type TmuxKeysArgs struct {
	Cockpit string `default:"a" placeholder:"KEY" help:"The key, after the prefix, for the side pane."`
	Picker  string `default:"A" placeholder:"KEY" help:"The key, after the prefix, for the popup picker."`
	Queue   string `placeholder:"KEY" help:"The key, after the prefix, for the queue's popup. Default: N, unless you use that."`
	Hints   string `placeholder:"KEY" help:"The key, after the prefix, for labels in place. Default: F, unless you use that."`
	Width   int    `default:"40" placeholder:"N" help:"The side pane's columns."`
	NoWatch bool   `help:"Run no watcher, so there are no alerts and no @action_status."`
}

func (a *TmuxKeysArgs) check(flags Flags) error {
	hintsIsTaken := a.Hints != "" && (a.Hints == a.Cockpit || a.Hints == a.Picker || a.Hints == a.Queue)
	if a.Width < 1 || hintsIsTaken || a.Cockpit == a.Picker || a.Queue == a.Cockpit || a.Queue == a.Picker || flags.DryRun {
		return surface.Errorf(surface.InvalidArgs, "tmux-keys takes different keys and a positive width, and has no dry run; nothing was bound")
	}
	return nil
}

// TmuxOpenArgs are the arguments of `tmux-open`, which the keys of `tmux-keys` run.
type TmuxOpenArgs struct {
	What   string `arg:"" enum:"cockpit,picker,queue" help:"What to open."`
	Pane   string `required:"" help:"The pane that the key was pressed in."`
	Client string `help:"The client that it was pressed on."`
	Width  int    `default:"40" help:"The side pane's columns."`
}

// WatchArgs are the arguments of `watch`.
type WatchArgs struct{}

func (*WatchArgs) check(flags Flags) error {
	if flags.Surface != "" || flags.DryRun {
		return surface.Errorf(surface.InvalidArgs, "watch follows every surface, and takes neither -s nor --dry-run").
			Suggest("To wait for one surface, use `action-tui wait --done -s SURFACE`.")
	}
	return nil
}

// MCPArgs are the arguments of `mcp`.
type MCPArgs struct {
	ReadOnly bool `help:"Offer no tool that acts."`
}

// check refuses an unknown risk at the start, and not at the client's first call.
func (*MCPArgs) check(flags Flags) error {
	_, err := flags.risks()
	return err
}
