package browser_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

type object = map[string]any

// bareChromium has nothing of Action's in it. It gives stand-ins for other browsers their pages, and takes one command at a time.
type bareChromium struct {
	mu  sync.Mutex
	in  *bufio.Reader
	out io.Writer
}

type barePage struct {
	*bareChromium
	target, session string
}

type devToolsResult struct {
	TargetID, SessionID, ErrorText string
	Data                           []byte
	Result                         struct{ Value any }
}

func startBareChromium(t *testing.T) *bareChromium {
	theirIn, out, _ := os.Pipe()
	in, theirOut, _ := os.Pipe()
	dir := testrig.Dir(t)
	chromium := exec.Command(testrig.Chromium(t), "--headless", "--remote-debugging-pipe", "--no-startup-window", "--user-data-dir="+dir,
		"--window-size=1280,900", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-breakpad")
	if os.Geteuid() == 0 {
		chromium.Args = append(chromium.Args, "--no-sandbox")
	}
	chromium.Env, chromium.ExtraFiles = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir}, []*os.File{theirIn, theirOut}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() { _, _, _ = out.Close(), chromium.Wait(), in.Close() })
	return &bareChromium{in: bufio.NewReader(in), out: out}
}

func (c *bareChromium) newPage() barePage {
	page := barePage{bareChromium: c}
	page.target = page.send("Target.createTarget", object{"url": "about:blank"}).TargetID
	page.session = page.send("Target.attachToTarget", object{"targetId": page.target, "flatten": true}).SessionID
	return page
}

func (p barePage) send(method string, params object) devToolsResult {
	p.mu.Lock()
	defer p.mu.Unlock()
	command, _ := json.Marshal(object{"id": 1, "sessionId": p.session, "method": method, "params": params})
	_, _ = p.out.Write(append(command, 0))
	var reply struct {
		ID     int
		Result devToolsResult
	}
	for reply.ID == 0 {
		text, err := p.in.ReadString(0)
		if err != nil || json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &reply) != nil {
			break
		}
	}
	return reply.Result
}
