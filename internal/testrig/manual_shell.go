package testrig

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// isTranscript reports whether the block shows prompts and output, rather than a script.
func (b Block) isTranscript() bool { return strings.HasPrefix(b.Text, "$ ") }

// Steps returns a block for each command, for a test that has something to do between them.
// The count keeps a command that the page gains from going unrun.
func (b Block) Steps(count int) []Block {
	b.t.Helper()
	steps := b.steps()
	if len(steps) != count {
		b.t.Fatalf("%s has %d commands, and its test runs %d", b.Place, len(steps), count)
	}
	return steps
}

func (b Block) steps() (steps []Block) {
	for line := range strings.Lines(b.Text) {
		switch {
		case b.isTranscript() && !strings.HasPrefix(line, "$ "):
			steps[len(steps)-1].Text += line
		case line != "\n" && !strings.HasPrefix(line, "#"):
			steps = append(steps, Block{Place: b.Place, Text: line, t: b.t})
		}
	}
	return steps
}

// surfaceID matches what differs from one run to the next.
var surfaceID = regexp.MustCompile(`(page:[\w.]+-|tmux:%|ax:|@s)\w+`)

// Run runs the block in a folder, and returns all that it printed. Each command must succeed, unless the
// page shows its error. Where the page shows output, it must be the same but for spacing and surface ids.
func (b Block) Run(env []string, dir string) (printed string) {
	b.t.Helper()
	if !b.isTranscript() {
		return b.runScript(env, dir, b.Text, true)
	}
	withoutIDs := func(text string) string { return singleSpaced(surfaceID.ReplaceAllString(text, "$1")) }
	for _, step := range b.steps() {
		line, shown, _ := strings.Cut(strings.TrimPrefix(step.Text, "$ "), "\n")
		output := b.runScript(env, dir, line, !strings.HasPrefix(shown, "error:"))
		if shown != "" && withoutIDs(output) != withoutIDs(shown) {
			b.t.Errorf("%s: %s printed\n%s\nand the page shows\n%s", b.Place, line, output, shown)
		}
		printed += output
	}
	return printed
}

func (b Block) runScript(env []string, dir, script string, succeeds bool) string {
	b.t.Helper()
	// A busy machine needs more than an action's usual two seconds.
	const patiently = `action-tui() { "$0" --timeout=1m "$@"; }; `
	shell := exec.Command(Tool(b.t, "bash"), "-ec", patiently+script, Binary(b.t))
	shell.Env = env
	shell.Dir = dir
	output, err := shell.CombinedOutput()
	if (err == nil) != succeeds {
		b.t.Errorf("%s: %s ended with %v, and printed\n%s", b.Place, script, shell.ProcessState, output)
	}
	return string(output)
}

// PathWithBinary returns an entry for an environment in which a person can type action-tui.
func PathWithBinary(t testing.TB) string {
	t.Helper()
	dir := Dir(t)
	if err := os.Symlink(Binary(t), filepath.Join(dir, "action-tui")); err != nil {
		t.Fatal(err)
	}
	return "PATH=" + dir + ":" + os.Getenv("PATH")
}
