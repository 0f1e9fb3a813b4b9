package console

import (
	"context"
	"slices"
	"strings"
	"time"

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
	return before != ""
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
	// A prompt at the right edge is far from the cursor.
	if strings.TrimSpace(cursor.After[:min(3, len(cursor.After))]) != "" || continuation().MatchString(cursor.Before) {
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
		afterPrompt(string(before)) == "" && !strings.ContainsRune(string(before), '➜')
}

// probeForDraft settles what the screen cannot: where an unusual prompt ends.
// It types a space at the start of the line, sees where that lands, and takes it back.
func probeForDraft(ctx context.Context, c Console, f *Frame) error {
	const startOfLine, endOfLine, backspace = "\x01", "\x05", "\x7f"
	was := f.Page.Cursor()
	if err := c.Send(ctx, startOfLine+" ", false); err != nil {
		return err
	}
	// Moving to the start of the line is drawn before the space is.
	now, err := await(ctx, c, time.Second, func(now *Frame) bool {
		is := now.Page.Cursor()
		return is.Before == was.Before+" " || strings.TrimRight(is.Before+is.After, " ") != strings.TrimRight(was.Before+was.After, " ")
	})
	undo, verdict := backspace+endOfLine, f.halfTyped()
	switch {
	case err != nil || now == nil:
	case now.Page.Cursor().Before == was.Before+" ":
		undo, verdict = backspace, nil
	case now.Page.Cursor().Before == was.Before+"^A ":
		undo = backspace + backspace
		verdict = surface.Refusef("draft", "cannot tell whether the line in %s is empty: its prompt is unusual and its shell uses vi keys", f.Surface.ID).
			Suggest("End the prompt with one of %s and a space, or use type --enter.", promptEnds)
	}
	if err := c.Send(ctx, undo, false); err != nil {
		return partly(err, "a space was left at the start of the line")
	}
	return verdict
}
