package codex_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// model stands in for the language model. To "run X" it asks to run X, to "grant X" it asks for more
// permissions too, and to anything else it replies. It is also the proxy for all other traffic, which it refuses.
type model struct {
	mu      sync.Mutex
	prompts []string
	headers string
}

// toolCalls are made in reply to the tool's name.
var toolCalls = map[string]string{
	"request_permissions": `{"permissions":{"network":{"enabled":true}}}`,
	"request_user_input": `{"questions":[{"id":"db","header":"Store","question":"Which database?",` +
		`"options":[{"label":"Postgres","description":"A server"},{"label":"SQLite","description":"A file"}]}]}`,
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Input []struct{ Content []struct{ Text string } }
		Text  struct{ Format any }
	}
	if r.RequestURI != "/v1/responses" || json.NewDecoder(r.Body).Decode(&body) != nil {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	prompt, id := "the result", fmt.Sprint("id", time.Now().UnixNano())
	// A request with a format is for the thread's title.
	if last := body.Input[len(body.Input)-1].Content; len(last) > 0 && body.Text.Format == nil && !strings.HasPrefix(last[0].Text, "Approved command") {
		prompt = strings.TrimSpace(last[len(last)-1].Text)
		m.mu.Lock()
		m.prompts, m.headers = append(m.prompts, prompt), r.UserAgent()+" "+r.Header.Get("Originator")
		m.mu.Unlock()
	}
	type object = map[string]any
	item := object{"type": "message", "role": "assistant", "id": id, "content": []object{{"type": "output_text", "text": "I got " + prompt}}}
	if command, ok := strings.CutPrefix(prompt, "run "); ok {
		arguments, _ := json.Marshal(object{"cmd": command, "login": false, "sandbox_permissions": "require_escalated", "justification": "It writes a file."})
		item = object{"type": "function_call", "call_id": id, "name": "exec_command", "arguments": string(arguments)}
	}
	if command, ok := strings.CutPrefix(prompt, "grant "); ok {
		more := object{"network": object{"enabled": true}, "file_system": object{"write": []string{"/srv/ledger"}}}
		arguments, _ := json.Marshal(object{"cmd": command, "login": false, "sandbox_permissions": "with_additional_permissions", "additional_permissions": more})
		item = object{"type": "function_call", "call_id": id, "name": "exec_command", "arguments": string(arguments)}
	}
	if arguments, ok := toolCalls[prompt]; ok {
		item = object{"type": "function_call", "call_id": id, "name": prompt, "arguments": arguments}
	}
	if prompt == "fail" {
		http.Error(w, `{"error":{"message":"the model is away"}}`, http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "response.created", "response": object{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": id}},
	} {
		data, _ := json.Marshal(event)
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
	}
}

func (m *model) heard() (prompts []string, headers string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts), m.headers
}

const config = `model = "mock"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { daemon_auto_start = false, daemon_updates = false, plugins = false, apps = false, shell_snapshot = false, exec_permission_approvals = true, request_permissions_tool = true, default_mode_request_user_input = true }
model_providers.mock = { name = "mock", base_url = "%s/v1", wire_api = "responses" }
projects.%q.trust_level = "trusted"
`

// rig is the real Codex in a pane, with a private home.
type rig struct {
	*testrig.Tmux
	t                       *testing.T
	cli                     testrig.CLI
	model                   *model
	home, project, pane, id string
}

func start(t *testing.T, withServer bool) *rig {
	program := testrig.Installed(t, "codex-0.177.3/node_modules/.bin/codex")
	dir, _ := filepath.EvalSymlinks(testrig.Dir(t))
	r := &rig{t: t, model: &model{}, home: filepath.Join(dir, "codex"), project: filepath.Join(dir, "api")}
	mock := httptest.NewServer(r.model)
	t.Cleanup(mock.Close)
	write(t, filepath.Join(r.home, "config.toml"), fmt.Sprintf(config, mock.URL, r.project))
	write(t, filepath.Join(r.project, "main.go"), "")
	r.Tmux = testrig.StartTmux(t, "CODEX_HOME="+r.home, "HTTPS_PROXY="+mock.URL, "HTTP_PROXY="+mock.URL, "ALL_PROXY="+mock.URL, "NO_PROXY=127.0.0.1")
	r.cli = testrig.CLI{T: t, Env: r.Env}
	flags := " --no-daemon"
	if withServer {
		server := exec.Command(program, "app-server", "--listen", "unix://")
		server.Env, server.Dir, flags = r.Env, dir, ""
		// Asked nicely, the server would wait for ever on a pending request. The group includes npm's launcher.
		server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Kill(); _, _ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL), server.Wait() })
		testrig.Until(t, "the server's socket", func() bool {
			_, err := os.Stat(filepath.Join(r.home, "app-server-control", "app-server-control.sock"))
			return err == nil
		})
		// Action is then the server's first client.
		r.list()
	}
	r.pane = r.Pane("cd " + r.project + "; exec " + testrig.Quote(program) + flags)
	r.Shows(r.pane, "mock default")
	r.id = r.await(surface.StatusIdle).ID
	return r
}

func write(t *testing.T, path, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) list() []surface.Surface {
	var listing struct{ Surfaces []surface.Surface }
	// A listing is a look too, and would bind the next answer of its session.
	r.cli.OK(&listing, "surfaces", "--session", "watcher")
	return listing.Surfaces
}

// await returns the only agent, once it has the status and is linked to the pane.
func (r *rig) await(status surface.Status) (agent surface.Surface) {
	r.t.Helper()
	testrig.UntilEqual(r.t, fmt.Sprint(status, " in tmux:", r.pane, "."), func() (got string) {
		for _, s := range r.list() {
			if s.Kind == surface.KindAgent {
				agent, got = s, got+fmt.Sprint(s.Status, " in ", s.Pane, ".")
			}
		}
		return got
	})
	return agent
}

func (r *rig) act(args ...string) {
	r.t.Helper()
	r.cli.OK(nil, append(args, "-s", r.id, "--timeout", "20s")...)
}

// ask has Codex ask to run a command.
func (r *rig) ask(command string) surface.Surface {
	r.t.Helper()
	r.await(surface.StatusIdle)
	r.act("type", "run "+command, "--enter")
	r.Shows(r.pane, "1. Yes, proceed")
	return r.await(surface.StatusWaiting)
}

func (r *rig) file(name string) string { return testrig.Contents(filepath.Join(r.project, name)) }

func (r *rig) history() string {
	paths, _ := filepath.Glob(filepath.Join(r.home, "sessions/*/*/*/*.jsonl"))
	return testrig.Contents(paths[0])
}
