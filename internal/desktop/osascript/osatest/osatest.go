// Package osatest runs Action's scripts under Node, against a fake app.
package osatest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/internal/testrig"
)

//go:embed osascript.cjs
var standIn string

// State is what a fake app is built from. Every fake knows these keys:
// "quit" and "denied" are booleans, and "hangs" and "fails" name a command that
// does so after its work. "hangs" may also be "always", as under a consent dialog.
type State map[string]any

// Fake is a running fake app.
type Fake struct {
	// Program stands in for osascript.
	Program string

	t     testing.TB
	dir   string
	state State
}

// Message is a command that the app received. "osascript" marks each run, and "launch" an unasked start.
type Message struct{ Name, Text, Target string }

// Start fakes an app. The module's source exports a function that builds it; osascript.cjs says how.
func Start(t testing.TB, module string) *Fake {
	t.Helper()
	f := &Fake{t: t, dir: testrig.Dir(t), state: State{}}
	f.Program = filepath.Join(f.dir, "osascript")
	f.write("osascript.cjs", standIn)
	f.write("app.cjs", module)
	// Every script starts Node, which takes three times as long if it has certificates to load.
	const launcher = "#!/bin/sh\nunset NODE_EXTRA_CA_CERTS\nexec %s %[2]s/osascript.cjs %[2]s \"$@\"\n"
	f.write("launcher", fmt.Sprintf(launcher, testrig.Quote(testrig.Tool(t, "node")), f.dir))
	// A file that this process had open for writing can be "busy" while a parallel test forks.
	if err := exec.Command("install", filepath.Join(f.dir, "launcher"), f.Program).Run(); err != nil {
		t.Fatal(err)
	}
	f.Set(nil)
	return f
}

func (f *Fake) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	if err := atomicfile.Write(path, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

// Set changes some of the app's state.
func (f *Fake) Set(changes State) {
	f.t.Helper()
	maps.Copy(f.state, changes)
	data, err := json.Marshal(f.state)
	if err != nil {
		f.t.Fatal(err)
	}
	f.write("state.json", string(data))
}

// Received returns the commands that reached the app.
func (f *Fake) Received() []Message { return f.log(false) }

// Runs returns one message for each run of osascript, with its arguments as the text.
func (f *Fake) Runs() []Message { return f.log(true) }

func (f *Fake) log(runs bool) (messages []Message) {
	for line := range strings.Lines(testrig.Contents(filepath.Join(f.dir, "log"))) {
		var message Message
		if json.Unmarshal([]byte(line), &message) == nil && runs == (message.Name == "osascript") {
			messages = append(messages, message)
		}
	}
	return messages
}
