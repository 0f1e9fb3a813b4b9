package host

import (
	"context"
	"strconv"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

func (s *Server) dispatch(ctx context.Context, r request) (answer reply, err error) {
	if r.Version != protocolVersion {
		return answer, surface.Errorf(surface.ActionNotSupported, "the browser was started by another version of action-tui").
			Suggest("Close its windows, or its tabs with that version, and open it again.")
	}
	browser := s.Browser
	tab := r.Frame.Tab
	element := driver.Element{Frame: r.Frame, JSON: r.Text}
	switch r.Method {
	case methodTabs:
		answer.Tabs, err = s.tabs(ctx)
	case methodTab:
		answer.Tabs = make([]driver.Tab, 1)
		answer.Tabs[0], err = browser.Tab(ctx, tab, r.Settle)
	case methodOpen:
		answer.body, err = s.open(ctx, r.Text)
	case methodClose:
		err = s.close(ctx, tab)
	case methodNavigate:
		err = browser.Navigate(ctx, tab, r.Text)
	case methodActivate:
		err = browser.Activate(ctx, tab)
	case methodAnswer:
		err = browser.AnswerDialog(ctx, tab, r.Accept, r.Text)
	case methodCall:
		answer, err = s.call(ctx, r)
	case methodRead:
		answer, err = s.read(ctx, r)
	case methodFrame:
		answer.body, err = browser.FrameOf(ctx, element)
	case methodFiles:
		err = browser.SetFiles(ctx, element, r.Paths)
	case methodHold, methodRelease:
		answer.body, err = s.choosers(ctx, r)
	case methodPoint:
		err = browser.SendPointer(ctx, tab, r.Events)
	case methodPointForTab:
		err = s.pointForTab(ctx, r)
	case methodListeners:
		answer.Listeners, err = s.listeners(ctx, element)
	case methodWatchRequests, methodAwaitRequests:
		answer.Requests, err = s.requests(ctx, r)
	case methodJournal:
		answer.Journal, err = s.journal(ctx, r)
	case methodTraverse, methodEmulate, methodEvaluate:
		answer.body, err = s.control(ctx, r)
	case methodSequel:
		answer.Sequel, err = s.sequel(ctx, tab, r.Sequel)
	case methodKeys:
		err = browser.SendKeys(ctx, tab, r.Strokes)
	case methodScreenshot:
		var picture []byte
		picture, err = browser.Screenshot(ctx, tab, r.Region)
		answer.body = string(picture)
	default:
		err = surface.Errorf(surface.ActionNotSupported, "the browser's host has no method %.40q", r.Method)
	}
	s.label(answer.Tabs)
	return answer, err
}

func (s *Server) call(ctx context.Context, r request) (answer reply, err error) {
	if pipeliner, ok := s.Browser.(driver.Pipeliner); ok && r.Then != "" {
		answer.body, answer.Then, err = pipeliner.CallBoth(ctx, r.Frame, r.Script, r.Then, r.Text)
		return answer, err
	}
	answer.body, err = s.Browser.Call(ctx, r.Frame, r.Script, r.Text)
	return answer, err
}

// read describes a tab and calls its page, in one exchange.
func (s *Server) read(ctx context.Context, r request) (answer reply, err error) {
	tab, cached := s.cachedTab(r.Frame.Tab)
	if !cached {
		tab, err = s.Browser.Tab(ctx, r.Frame.Tab, r.Settle)
		if err != nil {
			return answer, err
		}
	}
	answer.Tabs = []driver.Tab{tab}
	answer.body, err = s.Browser.Call(ctx, r.Frame, r.Script, r.Text)
	return answer, err
}

func (s *Server) cachedTab(id string) (driver.Tab, bool) {
	if cache, ok := s.Browser.(driver.TabCache); ok {
		return cache.CachedTab(id)
	}
	return driver.Tab{}, false
}

func (s *Server) choosers(ctx context.Context, r request) (string, error) {
	holder, ok := s.Browser.(driver.ChooserHolder)
	if !ok {
		return "", driver.Unsupported("this browser", "answer a file chooser").Suggest("Open the page in Chrome or Firefox, or choose the files by hand.")
	}
	if r.Method == methodHold {
		return "", holder.HoldChoosers(ctx, r.Frame, r.Accept)
	}
	asked, err := holder.ReleaseChoosers(ctx, r.Frame, r.Paths, r.Settle)
	return strconv.FormatBool(asked), err
}

func (s *Server) listeners(ctx context.Context, element driver.Element) ([]driver.Listener, error) {
	finder, ok := s.Browser.(driver.ListenerFinder)
	if !ok {
		return nil, driver.Unsupported("this browser", "show a page's listeners")
	}
	return finder.ListenersAround(ctx, element)
}

func (s *Server) requests(ctx context.Context, r request) (driver.Requests, error) {
	watcher, ok := s.Browser.(driver.RequestWatcher)
	if !ok {
		return driver.Requests{}, driver.Unsupported("this browser", "show a page's requests")
	}
	if r.Method == methodWatchRequests {
		return driver.Requests{}, watcher.WatchRequests(ctx, r.Frame)
	}
	return watcher.AwaitRequests(ctx, r.Frame, r.Settle)
}
