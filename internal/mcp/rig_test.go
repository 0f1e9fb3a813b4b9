package mcp_test

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

type object = map[string]any

// agent is the official TypeScript client, with the real binary as its server.
type agent struct {
	t       *testing.T
	in      io.WriteCloser
	replies *json.Decoder
}

type reply struct {
	IsError bool
	Content []struct {
		Text, MimeType string
		Data           []byte
	}
	StructuredContent json.RawMessage
	// Refused is an error of the protocol.
	Refused string
	Tools   []tool
}

type tool struct {
	Name, Description string
	Annotations       struct{ ReadOnlyHint, DestructiveHint bool }
	InputSchema       struct {
		Properties map[string]json.RawMessage
		Required   []string
	}
}

func startAgent(t *testing.T, server *testrig.Tmux, flags ...string) *agent {
	t.Helper()
	return connect(t, server.Env, testrig.Binary(t), append([]string{"mcp"}, flags...))
}

// connect has the client start this command as its server.
func connect(t *testing.T, env []string, command string, args []string) *agent {
	t.Helper()
	if _, err := os.Stat(filepath.Join(testrig.Root(), "node_modules", "@modelcontextprotocol", "client")); err != nil {
		testrig.Missing(t, "the MCP client for TypeScript")
	}
	node := exec.Command(testrig.Tool(t, "node"), append([]string{"testdata/client.mjs", command}, args...)...)
	node.Env, node.Stderr = env, t.Output()
	in, _ := node.StdinPipe()
	out, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = in.Close(), node.Wait() })
	return &agent{t: t, in: in, replies: json.NewDecoder(out)}
}

func (a *agent) send(name string, arguments object) {
	_ = json.NewEncoder(a.in).Encode(object{"name": name, "arguments": arguments})
}

func (a *agent) receive() (r reply) {
	a.t.Helper()
	if err := a.replies.Decode(&r); err != nil {
		a.t.Fatal("the client ended: ", err)
	}
	return r
}

func (a *agent) tools() map[string]tool {
	a.t.Helper()
	_ = json.NewEncoder(a.in).Encode("list")
	tools := map[string]tool{}
	for _, each := range a.receive().Tools {
		tools[each.Name] = each
	}
	return tools
}

// hears takes the next reply, which must have failed or not, and hold the words.
func (a *agent) hears(failed bool, words string) reply {
	a.t.Helper()
	r := a.receive()
	if len(r.Content) == 0 || r.IsError != failed || !strings.Contains(r.Content[0].Text, words) {
		a.t.Fatalf("got %.900v\nwant failure %v, with %q", r, failed, words)
	}
	return r
}

func (a *agent) does(name string, arguments object, words string) reply {
	a.t.Helper()
	a.send(name, arguments)
	return a.hears(false, words)
}

func (a *agent) fails(name string, arguments object, words string) reply {
	a.t.Helper()
	a.send(name, arguments)
	return a.hears(true, words)
}

func batchOf(command string, arguments object) object {
	return object{"items": []object{{"command": command, "args": arguments}}}
}

func holds(t *testing.T, file, want string) {
	t.Helper()
	testrig.UntilEqual(t, want, func() string { return testrig.Contents(file) })
}

// prompting returns a pane that waits for a yes or no, and the file that gets each line it reads.
func prompting(a *agent, server *testrig.Tmux) (id, file string) {
	a.t.Helper()
	file = filepath.Join(testrig.Dir(a.t), "answers")
	id = "tmux:" + server.Pane(`exec bash -c 'while read -p "Delete the bucket? [y/N] " a; do echo "$a" >>`+file+`; done'`)
	a.does("wait", object{"surface": id, "status": "waiting"}, "")
	return id, file
}

// startsSink has the agent start a program that writes what it receives to the file. It may type only into one of its own.
func (a *agent) startsSink(t *testing.T, server *testrig.Tmux) (pane, file string) {
	t.Helper()
	pane = server.Shell()
	file = filepath.Join(server.Dir, "sink"+pane[1:])
	a.does("type", object{"surface": "tmux:" + pane, "text": "stty raw -echo; cat > " + file, "enter": true}, "")
	testrig.UntilEqual(t, "cat", func() string { return server.Format(pane, "#{pane_current_command}") })
	return pane, file
}
