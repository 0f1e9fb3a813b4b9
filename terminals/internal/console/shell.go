package console

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/process"
	"github.com/action-tui/action/surface"
)

// promptEnds are the characters that shell prompts usually end with.
const promptEnds = "$#%>❯›»λ"

var continuation = lazily(`^((quote|dquote|bquote|cmdsubst|heredoc|pipe|cmdand|cmdor|if|then|else|elif|for|while|until|case|function|cursh|subsh|math|array) ?)+> $`)

func isShell(command string) bool {
	return slices.Contains([]string{"bash", "zsh", "fish"}, strings.TrimPrefix(command, "-"))
}

// atShellPrompt reports a shell's line editor, which runs with canonical mode and echo off.
func (f *Frame) atShellPrompt() bool {
	if f.Dead || f.FullScreen || !isShell(f.Surface.App) || f.readsLines() || f.runsScript() {
		return false
	}
	before := strings.TrimSpace(f.Page.Cursor().Before)
	if f.Line == nil || f.Line.Echo || yesOrNo().MatchString(before) {
		// The shell's own read command leaves canonical mode too.
		return strings.ContainsAny(before, promptEnds+"➜")
	}
	return before != "" && !f.editsAnswer()
}

// editsAnswer reports `read -e` and its like, which use the shell's own line editor.
// "read>" is fish's prompt for it, and "?#" that of zsh's select.
func (f *Frame) editsAnswer() bool {
	before := strings.TrimSpace(f.Page.Cursor().Before)
	asks := (strings.HasSuffix(before, "?") || strings.HasSuffix(before, ":")) && !strings.Contains(before, "i-search")
	return isShell(f.Surface.App) && !f.FullScreen && (before == "read>" || before == "?#" || asks && !strings.ContainsAny(before, promptEnds+"➜@~"))
}

// runsScript tells `bash deploy.sh` and `bash -c` from a shell that takes commands.
func (f *Frame) runsScript() bool {
	args := process.Args(f.Foreground)
	for i := 1; f.Foreground > 0 && i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"--rcfile", "--init-file", "--init-command", "--features", "-C", "-o", "+o", "-O"}, arg):
			i++
		case arg == "-s":
			return false
		case !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"):
			return true
		}
	}
	return false
}

// checkPrompt refuses a command unless a shell is waiting for one. It only looks.
func (f *Frame) checkPrompt() error {
	id := f.Surface.ID
	switch asked := f.prompt(); {
	case f.hidesInput():
		return surface.Refusef("prompt", "%s is at a password prompt", id)
	case !isShell(f.Surface.App):
		return surface.Refusef("prompt", "%s has the foreground in %s, and run needs the prompt of bash, zsh or fish", f.Surface.App, id).
			Suggest("To send it text, use type --enter.")
	case asked != nil:
		return surface.Refusef("prompt", "%s is waiting for an answer", id).Suggest("Answer it first.")
	case !f.readsLines() && !f.FullScreen && strings.TrimSpace(f.Page.Cursor().Before) == "":
		return surface.Refusef("prompt", "the shell in %s shows no prompt on the cursor's line", id).
			Suggest("Wait for it, or finish the command that is being typed. An empty prompt needs type --enter.")
	case !f.atShellPrompt():
		return surface.Refusef("prompt", "the shell in %s is busy", id).Suggest("Wait for its prompt.")
	case f.showsDraft():
		return f.halfTyped()
	default:
		return nil
	}
}

func (f *Frame) halfTyped() error {
	return surface.Refusef("draft", "there is a half-typed line in %s", f.Surface.ID).Suggest("Finish it or clear it first.")
}

// showsDraft is true where the screen leaves no doubt.
func (f *Frame) showsDraft() bool {
	cursor := f.Page.Cursor()
	// A right prompt is far from the cursor, and ends near the edge.
	const rightMargin = 8
	after := strings.TrimRight(cursor.After, " ")
	if after != "" && (!strings.HasPrefix(after, "   ") || cursor.Col+ansi.StringWidth(after) < f.Page.Screen.Cols-rightMargin) ||
		continuation().MatchString(cursor.Before) {
		return true
	}
	if cursor.Before == "> " {
		return f.continuesCommand(cursor.Line)
	}
	typed := afterPrompt(cursor.Before)
	return typed != "" && !strings.ContainsAny(typed[len(typed)-1:], " ]):"+promptEnds) && typed[len(typed)-1] < 0x80
}

// continuesCommand tells bash's prompt for the rest of a command from a main prompt of "> ".
func (f *Frame) continuesCommand(line int) bool {
	for _, above := range slices.Backward(f.Page.Lines()[:line]) {
		if !strings.HasPrefix(above, ">") {
			return afterPrompt(above) != ""
		}
	}
	return false
}

// afterPrompt returns what follows the first prompt character and space.
func afterPrompt(line string) string {
	for i, r := range line {
		if rest, ok := strings.CutPrefix(line[i+len(string(r)):], " "); ok && strings.ContainsRune(promptEnds, r) {
			return rest
		}
	}
	return ""
}

// showsBarePrompt is true for a prompt that ends in the usual way, with nothing after it.
func (f *Frame) showsBarePrompt() bool {
	before := []rune(f.Page.Cursor().Before)
	return len(before) >= 2 && before[len(before)-1] == ' ' && strings.ContainsRune(promptEnds, before[len(before)-2]) &&
		afterPrompt(string(before)) == "" && !strings.ContainsRune(string(before), '➜') &&
		// A draft can end in a redirection or a comment.
		!strings.HasSuffix(string(before), " > ") && !strings.HasSuffix(string(before), " # ")
}
