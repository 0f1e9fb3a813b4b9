package host

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// Each wait is for something that is seen to be under way, and ends with it.
const (
	sequelPoll = 2 * time.Millisecond
	// beginWait is for a tab, a download or a navigation that is about to begin.
	beginWait = time.Second
	// answerWait is for a script's request, from when it was made. The page then gets handlingWait to use the answer,
	// unless it is seen to be done sooner.
	answerWait   = time.Second
	handlingWait = 40 * time.Millisecond
	// arrivalWait is for a document or a download.
	arrivalWait = 3 * time.Second
)

// clockGrain allows for a browser that rounds its times.
const clockGrain = 2 * time.Millisecond

// Awaited is something that a page has been seen to set off.
type Awaited string

// The page script uses the same words.
const (
	AwaitedPage     Awaited = "page"
	AwaitedTab      Awaited = "tab"
	AwaitedDownload Awaited = "download"
)

// SequelQuery marks the start of an action.
type SequelQuery struct {
	Since time.Time
	// Entry is the tab's LastEntry from before it.
	Entry int
	// WasLoading says that a load which is under way may be an older one, which is not waited for.
	WasLoading bool
	Awaited    Awaited
	// Opened are tabs that Action has itself opened for the page.
	Opened []string
	// WillLook says that the page itself is about to be asked for its address and title.
	WillLook bool
}

// Sequel is what the browser has seen of a tab since an action began.
type Sequel struct {
	Tab driver.Tab
	// Document is the last request for the tab's own document, or nil.
	Document *surface.Entry
	// Committed is set once the tab shows what that request brought.
	Committed bool
	// Errors are the exceptions and the other requests that failed.
	Errors []surface.Entry
	// Requests counts those of scripts.
	Requests  driver.Requests
	Opened    []driver.Tab
	Downloads []surface.Download

	// isBusy is set while a script's request is worth waiting for, and isOpening while a new tab has no address.
	isBusy, isOpening bool
	// isHandling is set while the page may be using the answer to a request.
	isHandling bool
}

// Sequel waits for what an action has set off, and returns it.
func (c Client) Sequel(ctx context.Context, tab string, query SequelQuery) (*Sequel, error) {
	return ask[*Sequel](ctx, c, request{Method: methodSequel, Frame: driver.Frame{Tab: tab}, Detail: encode(query)})
}

func (s *Server) sequel(ctx context.Context, tab string, query SequelQuery) (sequel *Sequel, err error) {
	began := time.Now()
	mayBeIdle := true
	wait.Within(ctx, driver.CapWait(ctx, arrivalWait), sequelPoll, func() bool {
		sequel, err = s.readSequel(ctx, tab, query)
		if err == nil && mayBeIdle && sequel.isHandling && !sequel.isBusy {
			handled := sequel.Requests
			mayBeIdle = s.becomesIdle(ctx, tab)
			sequel, err = s.readSequel(ctx, tab, query)
			if err == nil && mayBeIdle && sequel.Requests == handled {
				sequel.isHandling = false
			}
		}
		return err != nil || !sequel.isUnderWay(query, time.Since(began))
	})
	if sequel == nil && err == nil {
		return nil, driver.NoAnswer(ctx)
	}
	return sequel, err
}

func (s *Server) becomesIdle(ctx context.Context, tab string) bool {
	ctx, cancel := context.WithTimeout(ctx, handlingWait)
	defer cancel()
	sensor, ok := s.Browser.(driver.IdleSensor)
	return ok && sensor.BecomesIdle(ctx, tab)
}

func (s *Sequel) isUnderWay(query SequelQuery, waited time.Duration) bool {
	if s.Tab.Dialog != nil || s.Tab.SignIn || s.Tab.Crashed {
		return false
	}
	isDownloading := slices.ContainsFunc(s.Downloads, func(d surface.Download) bool { return d.State == surface.Downloading })
	return s.isBusy || s.isHandling || isDownloading || s.IsArriving(query) || waited < beginWait && (s.isOpening || s.isAboutToBegin(query.Awaited))
}

// IsArriving reports a navigation by the action whose document has not come yet.
func (s *Sequel) IsArriving(query SequelQuery) bool {
	if s.Document == nil {
		return s.Tab.Loading && !query.WasLoading
	}
	return (s.Document.Pending || s.Tab.Loading) && !s.Committed && s.Tab.LoadError == "" && s.Document.Failure == "" && len(s.Downloads) == 0
}

func (s *Sequel) isAboutToBegin(awaited Awaited) bool {
	if len(s.Downloads) > 0 {
		return false
	}
	// Chrome gives up a navigation just before it turns it into a download.
	if d := s.Document; d != nil && d.Cancelled && d.Status != http.StatusNoContent && d.Status != http.StatusResetContent {
		return true
	}
	return awaited != "" && s.Document == nil && len(s.Opened) == 0
}

func (s *Server) readSequel(ctx context.Context, id string, query SequelQuery) (*Sequel, error) {
	sequel, err := s.readJournal(ctx, id, query)
	if err != nil {
		return nil, err
	}
	if tab, cached := s.cachedTab(id); cached && query.WillLook && sequel.Document == nil && tab.Dialog == nil && !tab.SignIn && !tab.Crashed {
		sequel.Tab = s.labelled(tab)
		s.addByproducts(ctx, sequel, query)
		return sequel, nil
	}
	var settle time.Duration
	if sequel.Document != nil && !sequel.Document.Pending {
		settle = driver.CapWait(ctx, time.Until(sequel.Document.Time.Add(arrivalWait)))
	}
	tab, err := s.Browser.Tab(ctx, id, settle)
	if err == nil {
		// The page has gone on meanwhile.
		sequel, err = s.readJournal(ctx, id, query)
	}
	if err != nil {
		return nil, err
	}
	sequel.Tab = s.labelled(tab)
	s.addByproducts(ctx, sequel, query)
	return sequel, nil
}

func (s *Server) readJournal(ctx context.Context, id string, query SequelQuery) (*Sequel, error) {
	journal, err := s.journal(ctx, id, surface.JournalQuery{After: query.Entry})
	sequel := &Sequel{}
	for _, entry := range journal.Entries {
		// The mark is from the look before the action, and a message that repeats keeps its first time.
		if entry.Repeats > 0 || entry.Time.After(query.Since.Add(-clockGrain)) {
			sequel.add(entry)
		}
	}
	sequel.Committed = sequel.Document != nil && journal.Shown == sequel.Document.Number
	return sequel, err
}

func (s *Sequel) add(entry surface.Entry) {
	switch {
	case entry.Top:
		s.Document = &entry
	case entry.Level == surface.LevelError && entry.Kind != surface.EntryConsole:
		s.Errors = append(s.Errors, entry)
	}
	if entry.Type != "fetch" {
		return
	}
	s.Requests.Made++
	age := time.Since(entry.Time)
	if entry.Pending {
		s.Requests.Open++
	}
	isFresh := age-time.Duration(entry.Milliseconds)*time.Millisecond < handlingWait
	// A page that polls is never done, so only the first few requests are waited for.
	const mostAwaited = 8
	if s.Requests.Made <= mostAwaited {
		s.isBusy = s.isBusy || entry.Pending && age < answerWait
		s.isHandling = s.isHandling || isFresh
	}
}

func (s *Server) addByproducts(ctx context.Context, sequel *Sequel, query SequelQuery) {
	keeper, ok := s.Browser.(driver.ByproductKeeper)
	if !ok {
		return
	}
	for _, id := range query.Opened {
		s.noteOpened(sequel.Tab.ID, id)
	}
	opened, downloads := keeper.Byproducts().Since(sequel.Tab.ID, query.Since)
	sequel.Downloads = downloads[sequel.Tab.ID]
	for _, id := range opened {
		sequel.Downloads = append(sequel.Downloads, downloads[id]...)
		tab, err := s.Browser.Tab(ctx, id, 0)
		// The browser closes a tab that was opened only for a download.
		if err != nil || len(downloads[id]) > 0 {
			continue
		}
		sequel.isOpening = sequel.isOpening || tab.Dialog == nil && (tab.URL == "" || tab.URL == "about:blank")
		if asked := s.documentOf(ctx, id); asked != nil {
			tab.URL = asked.URL
			sequel.isOpening = sequel.isOpening || asked.Pending || asked.Cancelled
		}
		sequel.Opened = append(sequel.Opened, tab)
	}
	s.label(sequel.Opened)
}

// documentOf returns a tab's last request for its own document, or nil.
func (s *Server) documentOf(ctx context.Context, tab string) *surface.Entry {
	journal, _ := s.journal(ctx, tab, surface.JournalQuery{})
	for _, entry := range slices.Backward(journal.Entries) {
		if entry.Top {
			return &entry
		}
	}
	return nil
}
