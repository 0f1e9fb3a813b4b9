package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkListWith1000OldThreads races a listing against the same one with no Codex folder. One thread is
// open, in a process that poses as Codex, and the old ones share its day's folder, which is the worst case.
func BenchmarkListWith1000OldThreads(b *testing.B) {
	const ceiling = 50 * time.Millisecond
	binary, server := testrig.Binary(b), testrig.StartTmux(b)
	home := filepath.Join(server.Dir, "codex-home")
	day, locks := filepath.Join(home, "sessions/2026/12/25"), filepath.Join(home, "thread-writer-locks")
	_, _ = os.MkdirAll(day, 0o700), os.MkdirAll(locks, 0o700)
	rollout := `{"type":"session_meta","payload":{"cwd":"/src","instructions":"` + strings.Repeat("x", 22<<10) + "\"}}\n" +
		strings.Repeat(`{"type":"event_msg","payload":{"type":"task_complete"}}`+"\n", 200)
	var id, index string
	for n := range 1001 {
		id = fmt.Sprintf("01a2ae04-e277-7151-9dfe-%012x", n)
		index += fmt.Sprintf(`{"id":%q,"thread_name":"Thread %d"}`+"\n", id, n)
		_ = os.WriteFile(filepath.Join(day, "rollout-2026-12-25T16-24-45-"+id+".jsonl"), []byte(rollout), 0o600)
	}
	_ = os.WriteFile(filepath.Join(home, "session_index.jsonl"), []byte(index), 0o600)
	testrig.LinuxOnly(b, "a bash that runs when copied")
	if err := exec.Command("cp", testrig.Tool(b, "bash"), filepath.Join(home, "codex")).Run(); err != nil {
		b.Fatal(err)
	}
	server.Shows(server.Pane(fmt.Sprintf("exec %s/codex -c 'echo open; read' 3>%s/%s.lock", home, locks, id)), "open")
	var times []float64
	race(b, "no-codex", 0.3, 21, func() time.Duration {
		_, took := timed(b, server.Env, binary, "surfaces")
		return took
	}, func() time.Duration {
		listed, took := timed(b, append([]string{"CODEX_HOME=" + home}, server.Env...), binary, "surfaces")
		if strings.Count(listed, "Thread ") != 1 {
			b.Fatalf("listed %.600s", listed)
		}
		times = append(times, float64(took))
		return took
	})
	if took := time.Duration(median(times)); took > ceiling {
		b.Errorf("listing takes %v; the ceiling is %v", took, ceiling)
	}
}
