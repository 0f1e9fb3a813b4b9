package browser_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/testrig"
)

// fakeSafari has the person's window, 1, and Action's, 2, whose page is a real one in Chromium.
type fakeSafari struct {
	*osatest.Fake
	*rig
	adapter browser.Adapter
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
		for wait.Sleep(ctx, 2*time.Millisecond) {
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
	// A pinned tab is in every window.
	pinned := map[string]any{"url": "https://calendar.example/", "name": "Calendar", "pinned": true}
	windows := map[string][]any{"1": {pinned, theirs}}
	if s.hasTheirs.Load() || s.hasOurs.Load() {
		windows["2"] = []any{pinned}
	}
	if s.hasTheirs.Load() {
		windows["2"] = append(windows["2"], theirs)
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

// startBarePage returns a way to send DevTools commands to a page.
func startBarePage(t *testing.T) func(method, key, text string) any {
	page := startBareChromium(t).newPage()
	if page.session == "" {
		t.Fatal("Chromium made no page")
	}
	return func(method, key, text string) any {
		return page.send(method, object{key: text, "returnByValue": true}).Result.Value
	}
}

func (s *fakeSafari) open(page string) (*browser.Opened, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Second)
	defer cancel()
	return s.adapter.Open(ctx, browser.OpenRequest{URL: s.URL + "/" + page, Engine: "Safari"})
}
