package ops

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/plain"
	"github.com/action-tui/action/surface"
)

const (
	// mostOutput is what a result holds. Text mode streams instead, and has no limit.
	mostOutput = 16 << 20
	// actionFailed is the exit code that cannot be taken for the command's own.
	actionFailed = 125
)

type runArgs struct {
	Command string `json:"command" arg:"" help:"The command, as one argument."`
	Raw     bool   `json:"raw,omitempty" help:"With --json, keep colours and other control sequences in the output."`
}

// RunResult is a command that has ended.
type RunResult struct {
	*engine.Result
	Output string `json:"output"`
	// OutputCut is set when Output is only the last 16 MiB.
	OutputCut   bool `json:"output_cut,omitempty"`
	Interrupted bool `json:"interrupted,omitempty"`
}

func runOp() Op {
	op := Define(Spec{
		Name: "run", Summary: "Run a command in a pane's shell, and return its output and exit code.",
		Examples: []string{"run -s tmux:%3 'go test ./...'", "run -s work:2 --json 'git status --short'"}, Effect: Acts, Timeout: 10 * time.Minute,
	}, runCommand, func(w io.Writer, result RunResult) {
		if result.DryRun {
			writeResult(w, surface.Run, result.Result)
		}
		_, _ = io.WriteString(w, result.Output)
	})
	op.TextExit = func(envelope Envelope) int {
		result, _ := envelope.Data.(RunResult)
		switch {
		case !envelope.OK:
			return actionFailed
		case result.ExitCode == nil:
			return 0
		default:
			return *result.ExitCode
		}
	}
	return op
}

func runCommand(ctx context.Context, call Call, args *runArgs) (RunResult, error) {
	var kept tail
	var output io.Writer = &kept
	if call.Stream != nil {
		output = call.Stream
	}
	filter := plain.NewWriter(output)
	if !args.Raw || call.Stream != nil {
		output = filter
	}
	result, err := call.Engine.Act(ctx, call.request("", surface.Action{Verb: surface.Run, Text: args.Command, Output: output}))
	filter.Flush()
	text, cut := kept.text()
	if failure, ok := errors.AsType[*surface.Error](err); ok && text != "" {
		return RunResult{}, failure.With("output", text)
	} else if err != nil {
		return RunResult{}, err
	}
	const bySIGINT = 130
	return RunResult{Result: result, Output: text, OutputCut: cut, Interrupted: result.ExitCode != nil && *result.ExitCode == bySIGINT}, nil
}

// tail keeps the last mostOutput bytes, in chunks so that growing copies nothing.
type tail struct {
	chunks [][]byte
	size   int
	cut    bool
}

func (t *tail) Write(data []byte) (int, error) {
	t.chunks, t.size = append(t.chunks, bytes.Clone(data)), t.size+len(data)
	for t.size > mostOutput {
		drop := min(t.size-mostOutput, len(t.chunks[0]))
		if t.chunks[0], t.size, t.cut = t.chunks[0][drop:], t.size-drop, true; len(t.chunks[0]) == 0 {
			t.chunks[0], t.chunks = nil, t.chunks[1:]
		}
	}
	return len(data), nil
}

func (t *tail) text() (string, bool) {
	var text strings.Builder
	text.Grow(t.size)
	for _, chunk := range t.chunks {
		text.Write(chunk)
	}
	t.chunks = nil
	return text.String(), t.cut
}
