package conformance_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/action-tui/action"
	"github.com/action-tui/action/internal/testrig"
)

type caller = func(ctx context.Context, operation string, arguments []byte) ([]byte, error)

func binary(t *testing.T, tags string) string {
	if tags == "" {
		return testrig.Binary(t)
	}
	return testrig.StandInBinary(t)
}

// output returns what a program prints, unless its exit code disagrees with the envelope.
func output(ctx context.Context, env []string, stdin, program string, args ...string) ([]byte, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdin, command.Stderr = env, strings.NewReader(stdin), &complaints
	text, err := command.Output()
	var reply struct{ Error struct{ Code string } }
	want := 1
	if json.Unmarshal(text, &reply) == nil && reply.Error.Code == "" {
		want = 0
	} else if reply.Error.Code == "INVALID_ARGS" {
		want = 2
	}
	if len(text) == 0 || command.ProcessState.ExitCode() != want {
		return nil, fmt.Errorf("%s, where %d is due: %s%s", fmt.Sprint(err), want, text, complaints.String())
	}
	return text, nil
}

func throughCommandLine(t *testing.T, w world) caller {
	program := binary(t, w.tags)
	return func(ctx context.Context, operation string, arguments []byte) ([]byte, error) {
		var given map[string]any
		if err := json.Unmarshal(arguments, &given); err != nil {
			return nil, err
		}
		words, positional, stdin := append(strings.Fields(operation), "--json"), []string{"--"}, []byte{}
		for _, name := range []string{"target", "text"} {
			if value, ok := given[name].(string); ok && operation == "type" && name == "target" {
				words = append(words, "--into", value)
			} else if ok {
				positional = append(positional, value)
			}
			delete(given, name)
		}
		for name, value := range given {
			if name == "items" {
				stdin, _ = json.Marshal(value)
			} else {
				words = append(words, fmt.Sprintf("--%s=%v", strings.ReplaceAll(name, "_", "-"), value))
			}
		}
		return output(ctx, w.env, string(stdin), program, append(words, positional...)...)
	}
}

// throughBatch makes each operation the one item of a batch.
func throughBatch(t *testing.T, w world) caller {
	commandLine := throughCommandLine(t, w)
	return func(ctx context.Context, operation string, arguments []byte) ([]byte, error) {
		if operation == "batch" {
			return commandLine(ctx, operation, arguments)
		}
		text, err := commandLine(ctx, "batch", fmt.Appendf(nil, `{"items":[{"command":%q,"args":%s}]}`, operation, arguments))
		var reply struct {
			Data struct{ Results []json.RawMessage }
		}
		if err != nil || json.Unmarshal(text, &reply) != nil || len(reply.Data.Results) != 1 {
			return text, err
		}
		return reply.Data.Results[0], nil
	}
}

// throughMCP allows answers, since the buttons in a pane are a prompt's choices.
func throughMCP(t *testing.T, w world) caller {
	server := exec.Command(binary(t, w.tags), "mcp", "--json", "--allow=answer")
	server.Env = w.env
	client, err := mcp.NewClient(&mcp.Implementation{Name: "conformance"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return func(ctx context.Context, operation string, arguments []byte) ([]byte, error) {
		result, err := client.CallTool(ctx, &mcp.CallToolParams{Name: strings.ReplaceAll(operation, " ", "_"), Arguments: json.RawMessage(arguments)})
		if err != nil {
			return nil, err
		}
		if envelope, _ := result.StructuredContent.(map[string]any); envelope["ok"] != !result.IsError {
			return nil, fmt.Errorf("isError is %t for %v", result.IsError, envelope)
		}
		return json.Marshal(result.StructuredContent)
	}
}

func throughC(t *testing.T, w world) caller {
	program := testrig.CProgram(t, testdata("call.c"), w.tags)
	return func(ctx context.Context, operation string, arguments []byte) ([]byte, error) {
		return output(ctx, w.env, "", program, operation, string(arguments))
	}
}

func throughGo(t *testing.T, w world) caller { return openLibrary(t, w).Call }

// openLibrary runs in the test's own process, so it reaches only what a home and a socket lead to.
func openLibrary(t *testing.T, w world) *action.Engine {
	engine, err := action.Open(action.WithHome(w.Home), action.WithTmuxSocket(filepath.Join(w.Home, "..", "tmux")))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}
