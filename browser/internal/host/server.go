package host

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"maps"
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
	// longestDownload keeps one that has stalled from keeping a browser with no tabs for ever.
	longestDownload = 12 * time.Hour
)

// Server serves one browser.
type Server struct {
	// Key starts the id of each tab, and names the socket.
	Key     string
	Browser driver.Browser
	// KeepWhenEmpty keeps it serving with no tabs, as for a browser that is the user's own.
	KeepWhenEmpty bool

	listener net.Listener
	// ownSecrets serves a browser that is no driver.SecretKeeper.
	ownSecrets driver.Secrets
	// openMu is held to open a tab, and to decide that there are none.
	openMu  sync.Mutex
	retired bool

	mu sync.Mutex
	// owners maps the tabs that Action opened to their sessions.
	owners    map[string]string
	hasOpened bool
}

// Listen takes the key's socket.
func (s *Server) Listen(folder sockets.Folder) (err error) {
	s.owners = map[string]string{}
	s.listener, err = folder.Listen(socketName(s.Key))
	return err
}

// Serve answers calls until the browser has ended. It quits the browser when ctx ends, or no tab or download is left.
func (s *Server) Serve(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var calls sync.WaitGroup
	calls.Go(func() { s.supervise(ctx) })
	closing := make(chan struct{})
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			break
		}
		calls.Go(func() { s.serveConnection(ctx, conn, closing) })
	}
	close(closing)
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
		used := s.hasOpened
		s.mu.Unlock()
		if used || time.Since(started) > firstTabWait {
			s.retireIfEmpty(ctx)
		}
	}
}

func (s *Server) retireIfEmpty(ctx context.Context) {
	if s.KeepWhenEmpty || s.isDownloading() {
		return
	}
	s.openMu.Lock()
	defer s.openMu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, emptyCheck)
	defer cancel()
	if tabs, err := s.tabs(ctx); err == nil && len(tabs) == 0 {
		s.retired = true
		_ = s.listener.Close()
		s.Browser.Quit()
	}
}

func (s *Server) isDownloading() bool {
	keeper, ok := s.Browser.(driver.ByproductKeeper)
	return ok && keeper.Byproducts().IsDownloading(time.Now().Add(-longestDownload))
}

// serveConnection answers one request after another. When the caller hangs up, its call is cancelled.
func (s *Server) serveConnection(ctx context.Context, conn net.Conn, closing <-chan struct{}) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	requests := make(chan request)
	go func() {
		defer cancel()
		readRequests(ctx, conn, requests)
	}()
	// The first request is answered in any case, since its caller could not tell that it was never read.
	var unwanted <-chan struct{}
	for {
		select {
		case r := <-requests:
			s.answer(ctx, r, conn)
			unwanted = closing
		case <-unwanted:
			return
		case <-ctx.Done():
			return
		}
	}
}

func readRequests(ctx context.Context, from io.Reader, to chan<- request) {
	reader := bufio.NewReader(from)
	for {
		line, err := reader.ReadBytes('\n')
		var r request
		if err != nil || json.Unmarshal(line, &r) != nil {
			return
		}
		select {
		case to <- r:
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) answer(ctx context.Context, r request, to io.Writer) {
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	answer, err := s.dispatch(ctx, r)
	answer.Size = len(answer.body)
	if err != nil {
		answer = replyOfError(err)
	}
	out := bufio.NewWriter(to)
	_ = json.NewEncoder(out).Encode(answer)
	_, _ = out.WriteString(answer.body)
	_ = out.Flush()
}

// keptOwners is how many tabs' owners are remembered before those of closed tabs are forgotten.
const keptOwners = 256

// tabs lists the tabs, and may forget those that have closed. One that opens meanwhile is not in the copy.
func (s *Server) tabs(ctx context.Context) ([]driver.Tab, error) {
	s.mu.Lock()
	var closed map[string]string
	if len(s.owners) > keptOwners {
		closed = maps.Clone(s.owners)
	}
	s.mu.Unlock()
	tabs, err := s.Browser.Tabs(ctx)
	if err != nil {
		return tabs, err
	}
	s.label(tabs)
	for _, tab := range tabs {
		delete(closed, tab.ID)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := range closed {
		delete(s.owners, id)
	}
	return tabs, nil
}

// label sets each tab's Host and Session, and hides its passwords.
// A tab that one of Action's has opened belongs to the same session.
func (s *Server) label(tabs []driver.Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, tab := range tabs {
		if session := s.owners[tab.Opener]; session != "" && s.owners[tab.ID] == "" {
			s.owners[tab.ID] = session
		}
		tabs[i].Host = s.Key
		tabs[i].Session = s.owners[tab.ID]
		s.secrets().ConcealIn(&tabs[i])
	}
}

func (s *Server) labelled(tab driver.Tab) driver.Tab {
	tabs := []driver.Tab{tab}
	s.label(tabs)
	return tabs[0]
}

func (s *Server) tab(ctx context.Context, id string, settle time.Duration) (driver.Tab, error) {
	tab, err := s.Browser.Tab(ctx, id, settle)
	if err != nil {
		return tab, err
	}
	return s.labelled(tab), nil
}

func (s *Server) open(ctx context.Context, session string) (string, error) {
	s.openMu.Lock()
	defer s.openMu.Unlock()
	if s.retired {
		return "", driver.BrowserGone()
	}
	// A tab that opens after its caller has given up must still have an owner.
	detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), firstTabWait)
	defer cancel()
	tab, err := s.Browser.Open(detached)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	s.owners[tab] = session
	s.hasOpened = true
	s.mu.Unlock()
	if ctx.Err() != nil {
		_ = s.Browser.Close(detached, tab)
		return "", surface.AsError(ctx.Err())
	}
	return tab, nil
}

func (s *Server) close(ctx context.Context, id string) error {
	tab, err := s.tab(ctx, id, 0)
	if err != nil {
		return err
	}
	if tab.Session == "" {
		return driver.NotOpenedByAction()
	}
	if err := s.Browser.Close(ctx, id); err != nil {
		return err
	}
	s.secrets().Forget(id)
	s.retireIfEmpty(ctx)
	return nil
}
