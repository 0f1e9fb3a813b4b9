package browser_test

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/osascript/osatest"
	"github.com/action-tui/action/internal/sockets"
	"github.com/action-tui/action/internal/testrig"
)

// fakeSafari has the person's window, 1, and Action's, 2, whose page is a real one in Chromium.
type fakeSafari struct {
	*osatest.Fake
	*rig
	adapter *browser.Adapter
	// hasOurs and hasTheirs say which tabs are in window 2.
	hasOurs, hasTheirs atomic.Bool
}

func startSafari(t *testing.T) *fakeSafari {
	s := &fakeSafari{Fake: osatest.Start(t, testrig.Contents("testdata/safari.cjs"))}
	mailbox, inPage := testrig.Dir(t), startBarePage(t)
	s.Set(osatest.State{"mailbox": mailbox})
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
			files, _ := filepath.Glob(filepath.Join(mailbox, "*.question"))
			for _, file := range files {
				var question struct{ Do, Text string }
				_ = json.Unmarshal([]byte(testrig.Contents(file)), &question)
				answer, _ := json.Marshal(s.answer(question.Do, question.Text, inPage))
				_ = os.WriteFile(file, answer, 0o600)
				_ = os.Rename(file, strings.TrimSuffix(file, "question")+"answer")
			}
		}
	})
	t.Cleanup(func() { stop(); serving.Wait() })
	s.rig = newRig(t)
	// The host ends by itself once Safari has quit.
	t.Cleanup(func() { s.Set(osatest.State{"quit": true}) })
	state := filepath.Join(s.dir, "action", "state")
	s.adapter = browser.New(browser.Options{
		SocketFolder: string(sockets.In(state)), ProfileFolder: filepath.Join(state, "browsers"), Osascript: s.Program,
		Executable: func() (string, error) { return testrig.Binary(t), nil },
	})
	return s
}

func (s *fakeSafari) answer(do, text string, inPage func(method, key, text string) any) any {
	switch do {
	case "script":
		return inPage("Runtime.evaluate", "expression", text)
	case "make", "navigate":
		s.hasOurs.Store(true)
		return inPage("Page.navigate", "url", text)
	case "close":
		s.hasOurs.Store(false)
		return nil
	}
	theirs := map[string]string{"url": "https://mail.example/", "name": "Mail"}
	windows := map[string][]any{"1": {theirs}}
	if s.hasTheirs.Load() {
		windows["2"] = []any{theirs}
	}
	for s.hasOurs.Load() {
		// There is no answer between two documents.
		if ours := inPage("Runtime.evaluate", "expression", "({url: location.href, name: document.title})"); ours != nil {
			windows["2"] = append(windows["2"], ours)
			break
		}
		time.Sleep(2 * time.Millisecond)
	}
	return windows
}

// startBarePage returns a way to send DevTools commands, one at a time, to a page that has nothing of Action's in it.
func startBarePage(t *testing.T) func(method, key, text string) any {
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
	type result struct {
		TargetID, SessionID string
		Result              struct{ Value any }
	}
	reader, session := bufio.NewReader(in), ""
	send := func(method string, params map[string]any) result {
		command, _ := json.Marshal(map[string]any{"id": 1, "sessionId": session, "method": method, "params": params})
		_, _ = out.Write(append(command, 0))
		var reply struct {
			ID     int
			Result result
		}
		for reply.ID == 0 {
			text, err := reader.ReadString(0)
			if err != nil || json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &reply) != nil {
				break
			}
		}
		return reply.Result
	}
	target := send("Target.createTarget", map[string]any{"url": "about:blank"}).TargetID
	if session = send("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true}).SessionID; session == "" {
		t.Fatal("Chromium made no page")
	}
	return func(method, key, text string) any {
		return send(method, map[string]any{key: text, "returnByValue": true}).Result.Value
	}
}

func (s *fakeSafari) open(page string) (*browser.Opened, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Second)
	defer cancel()
	return s.adapter.Open(ctx, browser.OpenRequest{URL: s.URL + "/" + page, Engine: "Safari"})
}
