package codex_test

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestCodexReadsTheManualsSettings(t *testing.T) {
	t.Parallel()
	home, mock := testrig.Dir(t), httptest.NewServer(&model{})
	t.Cleanup(mock.Close)
	write(t, filepath.Join(home, "config.toml"), fmt.Sprintf(config, mock.URL, home)+testrig.Example(t, "docs/agents.md", "mcp_servers").Text)
	codex := exec.Command(testrig.Installed(t, "codex-0.177.3/node_modules/.bin/codex"), "mcp", "get", "action", "--json")
	codex.Dir, codex.Env = home, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "CODEX_HOME=" + home, "HTTPS_PROXY=" + mock.URL, "HTTP_PROXY=" + mock.URL, "ALL_PROXY=" + mock.URL,
	}
	output, err := codex.CombinedOutput()
	read := strings.Join(strings.Fields(string(output)), "")
	for _, want := range []string{`"command":"action-tui"`, `"args":["mcp","--ask"]`, `"env_vars":["TMUX",`, `"tool_timeout_sec":660`} {
		if err != nil || !strings.Contains(read, want) {
			t.Fatalf("Codex read no %s: %v\n%s", want, err, output)
		}
	}
}
