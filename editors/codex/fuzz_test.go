package codex

import (
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func FuzzRollout(f *testing.F) {
	testrig.FuzzFile(f, "rollout.jsonl", func(t *testing.T, path string, _ []byte) {
		if r := readRollout(path); r.status == "" && r.problem == nil {
			t.Fatalf("neither a status nor a reason: %+v", r)
		}
	}, `{"type":"session_meta","payload":{"cwd":"/a","source":{"subagent":1}}}
{"payload":{"type":"task_started"}}
{"payload":{"type":"item_completed","item":{"type":"UserMessage","content":[{"text":"a"}]}}}
{"payload":{"type":"task_complete","error":1}}
`, "")
}
