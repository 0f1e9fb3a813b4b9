// Package clipboard copies text with the tools that this machine has.
package clipboard

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/action-tui/action/internal/desktop/aqua"
)

const timeout = 2 * time.Second

// Copy returns the name of the tool that took the text, or "" if none did.
func Copy(ctx context.Context, text string) string {
	tools := desktopTools()
	// By default tmux ignores OSC 52 from a pane, but passes a buffer on to the terminal.
	if os.Getenv("TMUX") != "" {
		tools = append(tools, []string{"tmux", "load-buffer", "-w", "-"})
	}
	return copyWith(ctx, tools, text)
}

// CopyToDesktop is Copy for a caller that has given the text to tmux itself.
func CopyToDesktop(ctx context.Context, text string) string {
	return copyWith(ctx, desktopTools(), text)
}

func copyWith(ctx context.Context, tools [][]string, text string) string {
	for _, tool := range tools {
		if run(ctx, tool, text) {
			return tool[0]
		}
	}
	return ""
}

func desktopTools() [][]string {
	var tools [][]string
	// Over SSH, a Mac's pasteboard is not the one in front of the person.
	if aqua.InUse && os.Getenv("SSH_CONNECTION") == "" {
		tools = append(tools, []string{"pbcopy"})
	}
	if os.Getenv("WAYLAND_DISPLAY") != "" {
		tools = append(tools, []string{"wl-copy"})
	}
	if os.Getenv("DISPLAY") != "" {
		tools = append(tools, []string{"xclip", "-selection", "clipboard"}, []string{"xsel", "--clipboard", "--input"})
	}
	return tools
}

func run(ctx context.Context, tool []string, text string) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	command := exec.CommandContext(ctx, tool[0], tool[1:]...)
	command.Stdin = strings.NewReader(text)
	command.WaitDelay = timeout
	if tool[0] == "pbcopy" {
		// It decodes its input by the locale.
		command.Env = append(os.Environ(), "LC_ALL=en_US.UTF-8")
	}
	return command.Run() == nil
}
