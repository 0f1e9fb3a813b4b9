package host

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

const (
	// firstTabWait is how long a new browser may go without a tab, in case its starter has died.
	firstTabWait = 30 * time.Second
	// The person may close the last tab by hand, so the host looks this often.
	emptyCheck = time.Second
)

// Server serves one browser.
type Server struct {
	// Key starts the id of each tab, and names the socket.
	Key     string
	Browser driver.Browser
	// Lasting keeps it serving with no tabs, as for a browser that is the user's own.
	Lasting bool

	listener net.Listener
	// gate is held to open a tab, and to decide that there are none.
	gate    sync.Mutex
	retired bool

	mu sync.Mutex
	// owners maps the tabs that Action opened to their sessions.
	owners map[string]string
}

// Listen takes the key's socket.
func (s *Server) Listen(folder sockets.Folder) (err error) {
	s.owners = map[string]string{}
	s.listener, err = folder.Listen(socketName(s.Key))
	return err
}

// Serve returns once the browser has ended, which it brings about when ctx ends or no tab is left.
func (s *Server) Serve(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var calls sync.WaitGroup
	calls.Go(func() { s.supervise(ctx) })
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			break
		}
		calls.Go(func() { s.answer(ctx, conn) })
	}
	s.Browser.Quit()
	time.AfterFunc(time.Second, cancel)
	calls.Wait()
}

func (s *Server) supervise(ctx context.Context) {
	defer func() { _ = s.listener.Close() }()
	started := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Browser.Ended():
			return
		case <-time.After(emptyCheck):
		}
		s.mu.Lock()
		used := len(s.owners) > 0
		s.mu.Unlock()
		if used || time.Since(started) > firstTabWait {
			s.retireIfEmpty(ctx)
		}
	}
}

func (s *Server) retireIfEmpty(ctx context.Context) {
	if s.Lasting {
		return
	}
	s.gate.Lock()
	defer s.gate.Unlock()
	ctx, cancel := context.WithTimeout(ctx, emptyCheck)
	defer cancel()
	if tabs, err := s.Browser.Tabs(ctx); err == nil && len(tabs) == 0 {
		s.retired = true
		_ = s.listener.Close()
		s.Browser.Quit()
	}
}

func (s *Server) answer(ctx context.Context, conn net.Conn) {
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	reader := bufio.NewReader(conn)
	line, err := reader.ReadBytes('\n')
	var r request
	if err != nil || json.Unmarshal(line, &r) != nil {
		return
	}
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, reader)
		cancel()
	}()
	if r.Patience > 0 {
		var stop context.CancelFunc
		call, stop = context.WithTimeout(call, r.Patience)
		defer stop()
	}
	answer, err := s.dispatch(call, r)
	answer.Size = len(answer.body)
	if err != nil {
		answer = reply{Error: surface.AsError(err), Dialog: surface.AsError(err).Dialog()}
	}
	if json.NewEncoder(conn).Encode(answer) == nil {
		_, _ = io.WriteString(conn, answer.body)
	}
}

func (s *Server) dispatch(ctx context.Context, r request) (answer reply, err error) {
	if r.Version != protocolVersion {
		return answer, surface.Errorf(surface.ActionNotSupported, "the browser was started by another version of action-tui").
			Suggest("Close its windows, or its tabs with that version, and open it again.")
	}
	browser := s.Browser
	tab := r.Frame.Tab
	element := driver.Element{Frame: r.Frame, JSON: r.Text}
	switch r.Method {
	case "tabs":
		answer.Tabs, err = browser.Tabs(ctx)
	case "tab":
		answer.Tabs = make([]driver.Tab, 1)
		answer.Tabs[0], err = browser.Tab(ctx, tab, r.Settle)
	case "open":
		answer.body, err = s.open(ctx, r.Text)
	case "close":
		err = s.close(ctx, tab)
	case "navigate":
		err = browser.Navigate(ctx, tab, r.Text)
	case "activate":
		err = browser.Activate(ctx, tab)
	case "answer":
		err = browser.AnswerDialog(ctx, tab, r.Accept, r.Text)
	case "call":
		answer.body, err = browser.Call(ctx, r.Frame, r.Script, r.Text)
	case "read":
		answer, err = s.read(ctx, r)
	case "frame":
		answer.body, err = browser.FrameOf(ctx, element)
	case "files":
		err = browser.SetFiles(ctx, element, r.Paths)
	case "hold", "release":
		answer.body, err = s.choosers(ctx, r)
	case "point":
		err = browser.Point(ctx, tab, r.Events)
	case "pointForTab":
		err = s.pointForTab(ctx, r)
	case "listeners", "noteListeners":
		answer.Listeners, err = s.listeners(ctx, r.Method, element)
	case "watchRequests", "awaitRequests":
		answer.Requests, err = s.requests(ctx, r)
	case "strike":
		err = browser.Strike(ctx, tab, r.Strokes)
	case "screenshot":
		var picture []byte
		picture, err = browser.Screenshot(ctx, tab, r.Region)
		answer.body = string(picture)
	default:
		err = surface.Errorf(surface.ActionNotSupported, "the browser's host has no method %.40q", r.Method)
	}
	s.label(answer.Tabs)
	return answer, err
}

// label gives a tab that one of Action's opened to the same session.
func (s *Server) label(tabs []driver.Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, tab := range tabs {
		if session := s.owners[tab.Opener]; session != "" && s.owners[tab.ID] == "" {
			s.owners[tab.ID] = session
		}
		tabs[i].Host = s.Key
		tabs[i].Session = s.owners[tab.ID]
	}
}

func (s *Server) open(ctx context.Context, session string) (string, error) {
	s.gate.Lock()
	defer s.gate.Unlock()
	if s.retired {
		return "", driver.Gone()
	}
	// A tab that opens after its caller has given up must still have an owner.
	patient, cancel := context.WithTimeout(context.WithoutCancel(ctx), firstTabWait)
	defer cancel()
	tab, err := s.Browser.Open(patient)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	s.owners[tab] = session
	s.mu.Unlock()
	if ctx.Err() != nil {
		_ = s.Browser.Close(patient, tab)
		return "", surface.AsError(ctx.Err())
	}
	return tab, nil
}

func (s *Server) close(ctx context.Context, id string) error {
	tab, err := s.Browser.Tab(ctx, id, 0)
	if err != nil {
		return err
	}
	tabs := []driver.Tab{tab}
	s.label(tabs)
	if tabs[0].Session == "" {
		return driver.NotOurs()
	}
	if err := s.Browser.Close(ctx, id); err != nil {
		return err
	}
	s.retireIfEmpty(ctx)
	return nil
}

// read describes a tab and calls its page, in one exchange.
func (s *Server) read(ctx context.Context, r request) (answer reply, err error) {
	var tab driver.Tab
	var recalled bool
	if recaller, ok := s.Browser.(driver.Recaller); ok {
		tab, recalled = recaller.Recall(r.Frame.Tab)
	}
	if !recalled {
		tab, err = s.Browser.Tab(ctx, r.Frame.Tab, r.Settle)
		if err != nil {
			return answer, err
		}
	}
	answer.Tabs = []driver.Tab{tab}
	answer.body, err = s.Browser.Call(ctx, r.Frame, r.Script, r.Text)
	return answer, err
}
