package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

func (s *Server) dispatch(ctx context.Context, r request) (reply, error) {
	if r.Version != protocolVersion {
		return reply{}, surface.Errorf(surface.ActionNotSupported, "the browser was started by another version of action-tui").
			Suggest("Close its windows, or its tabs with that version, and open it again.")
	}
	browser := s.Browser
	tab := r.Frame.Tab
	element := driver.Element{Frame: r.Frame, JSON: r.Text}
	switch r.Method {
	case methodTabs:
		return asDetail(s.tabs(ctx))
	case methodTab:
		return asDetail(s.tab(ctx, tab, r.Settle))
	case methodOpen:
		return asBody(s.open(ctx, r.Text))
	case methodClose:
		return reply{}, s.close(ctx, tab)
	case methodNavigate:
		return reply{}, browser.Navigate(ctx, tab, r.Text)
	case methodActivate:
		return reply{}, browser.Activate(ctx, tab)
	case methodAnswer:
		return given(r, func(text *string) (reply, error) { return reply{}, browser.AnswerDialog(ctx, tab, r.Accept, text) })
	case methodCall:
		return s.call(ctx, r)
	case methodRead:
		return s.read(ctx, r)
	case methodFrame:
		return asBody(browser.FrameOf(ctx, element))
	case methodFiles:
		return given(r, func(paths []string) (reply, error) { return reply{}, browser.SetFiles(ctx, element, paths) })
	case methodHold, methodRelease:
		return s.choosers(ctx, r)
	case methodPoint:
		return given(r, func(events []driver.PointerEvent) (reply, error) {
			return reply{}, browser.SendPointer(ctx, tab, events)
		})
	case methodPointForTab:
		return given(r, func(events []driver.PointerEvent) (reply, error) { return reply{}, s.pointForTab(ctx, r, events) })
	case methodListeners:
		return asDetail(s.listeners(ctx, element))
	case methodWatchRequests, methodAwaitRequests:
		return asDetail(s.requests(ctx, r))
	case methodJournal:
		return given(r, func(query surface.JournalQuery) (reply, error) { return asDetail(s.journal(ctx, tab, query)) })
	case methodTraverse, methodEmulate, methodEvaluate:
		return s.control(ctx, r)
	case methodSequel:
		return given(r, func(query SequelQuery) (reply, error) { return asDetail(s.sequel(ctx, tab, query)) })
	case methodKeepSecret:
		return given(r, s.keepSecret)
	case methodConceal:
		return given(r, func(told Aftermath) (reply, error) { return s.conceal(tab, told) })
	case methodKeys:
		return given(r, func(strokes []driver.Stroke) (reply, error) { return reply{}, browser.SendKeys(ctx, tab, strokes) })
	case methodScreenshot:
		return given(r, func(region surface.Rect) (reply, error) { return asBody(browser.Screenshot(ctx, tab, region)) })
	default:
		return reply{}, surface.Errorf(surface.ActionNotSupported, "the browser's host has no method %.40q", r.Method)
	}
}

// given calls serve with the request's Detail.
func given[T any](r request, serve func(detail T) (reply, error)) (reply, error) {
	detail, err := decode[T](r.Detail)
	if err != nil {
		return reply{}, driver.Undelivered(err)
	}
	return serve(detail)
}

func asDetail(result any, err error) (reply, error) { return reply{Detail: encode(result)}, err }

func asBody[T string | []byte](result T, err error) (reply, error) {
	return reply{body: string(result)}, err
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
	answer.Detail = encode(s.labelled(tab))
	answer.body, err = s.Browser.Call(ctx, r.Frame, r.Script, r.Text)
	return answer, err
}

func (s *Server) cachedTab(id string) (driver.Tab, bool) {
	if cache, ok := s.Browser.(driver.TabCache); ok {
		return cache.CachedTab(id)
	}
	return driver.Tab{}, false
}

func (s *Server) choosers(ctx context.Context, r request) (reply, error) {
	holder, ok := s.Browser.(driver.ChooserHolder)
	if !ok {
		return reply{}, driver.Unsupported("this browser", "answer a file chooser").Suggest("Open the page in Chrome or Firefox, or choose the files by hand.")
	}
	if r.Method == methodHold {
		return reply{}, holder.HoldChoosers(ctx, r.Frame, r.Accept)
	}
	return given(r, func(paths []string) (reply, error) {
		return asDetail(holder.ReleaseChoosers(ctx, r.Frame, paths, r.Settle))
	})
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
