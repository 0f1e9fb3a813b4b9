package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/pagesource"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// mostEntries is how many are extracted unless all are asked for.
const mostEntries = 200

// IsJournalKind reports the kinds of Extract that come from a page's journal.
func IsJournalKind(kind string) bool {
	return strings.EqualFold(kind, "console") || strings.EqualFold(kind, "requests")
}

// Journal returns a page, and what it has logged and asked for. It works while the page is busy or shows a dialog.
func (e *Engine) Journal(ctx context.Context, scope Scope, query surface.JournalQuery) (surface.Surface, surface.Journal, error) {
	view, err := scope.Grant.reading(e.open(ctx, scope, surface.ObserveOptions{RootOnly: true}, true))
	if err != nil {
		return surface.Surface{}, surface.Journal{}, err
	}
	page := view.Surface
	journalist, ok := e.owner(page.ID).(surface.Journalist)
	if !ok {
		return page, surface.Journal{}, surface.Errorf(surface.ActionNotSupported, "%s is not a page, and has no console or requests", page.ID).With("kind", page.Kind)
	}
	journal, err := journalist.Journal(ctx, page, query)
	if scope.Grant != nil {
		// The tab's earlier documents may be of sites that the grant does not cover.
		journal.Entries = slices.DeleteFunc(journal.Entries, func(entry surface.Entry) bool { return entry.Load != journal.Load })
	}
	return page, journal, err
}

// JournalOptions say which entries of a kind to extract.
type JournalOptions struct {
	surface.JournalQuery
	// Containing keeps those with this in their text or address, whatever its case.
	Containing string
	Errors     bool
	// All includes the tab's earlier documents, and lifts the limit on the number.
	All bool
}

// ExtractJournal returns a page's "console" or its "requests", oldest first.
func (e *Engine) ExtractJournal(ctx context.Context, scope Scope, kind string, options JournalOptions) (Extraction, error) {
	query := options.JournalQuery
	// Finding a source may take the scripts that were loaded earlier.
	query.After = 0
	page, journal, err := e.Journal(ctx, scope, query)
	if err != nil {
		return Extraction{}, err
	}
	wantsRequests := strings.EqualFold(kind, "requests")
	entries, notes := options.pick(journal, wantsRequests)
	hasStack := func(entry surface.Entry) bool { return len(entry.Stack) > 0 }
	if scope.Grant == nil && surface.LocalPort(page.URL) != 0 && slices.ContainsFunc(entries, hasStack) {
		if server, ok := surface.ServerOf(page, e.Surfaces(ctx).Surfaces); ok {
			pagesource.New(page.URL, server.Cwd).Resolve(ctx, journal, entries)
		}
	}
	extraction := Extraction{Items: []surface.Item{}, Entries: entries, Omission: Omission{Truncated: len(notes) > 0, Rest: strings.Join(notes, " ")}}
	for _, entry := range entries {
		extraction.Items = append(extraction.Items, itemOf(entry))
	}
	return extraction, nil
}

// pick also says what is missing.
func (o JournalOptions) pick(journal surface.Journal, wantsRequests bool) (entries []surface.Entry, notes []string) {
	entries = []surface.Entry{}
	earlierErrors := 0
	for _, entry := range journal.Entries {
		isError := entry.Level == surface.LevelError
		switch {
		case (entry.Kind == surface.EntryRequest) != wantsRequests, entry.Number <= o.After, o.Errors && !isError:
		case !strings.Contains(strings.ToLower(entry.Text+entry.URL), strings.ToLower(o.Containing)):
		case entry.Load == journal.Load || o.All || o.After > 0:
			entries = append(entries, entry)
		case isError && entry.Load == journal.Load-1:
			earlierErrors++
		}
	}
	if over := len(entries) - mostEntries; over > 0 && !o.All {
		entries = newest(entries, over)
		notes = append(notes, "Left out "+plain.Count(over, "older one")+"; --all has them.")
	}
	if earlierErrors > 0 {
		notes = append(notes, "The previous load had "+plain.Count(earlierErrors, "error")+"; see --all.")
	}
	dropped := journal.DroppedMessages
	if wantsRequests {
		dropped = journal.DroppedRequests
	}
	if dropped > 0 {
		notes = append(notes, "Dropped "+plain.Count(dropped, "older one")+" to make room.")
	}
	if journal.Late {
		notes = append(notes, "Recording began after this page had loaded; reload it to see everything.")
	}
	if wantsRequests && o.Bodies && !journal.KeptBodies {
		notes = append(notes, "This tab's bodies are kept from now on; repeat the request, and ask again.")
	}
	return entries, notes
}

// newest leaves out that many of the oldest entries, and errors only when nothing else is left.
func newest(entries []surface.Entry, over int) []surface.Entry {
	entries = slices.DeleteFunc(entries, func(entry surface.Entry) bool {
		goes := over > 0 && entry.Level != surface.LevelError
		if goes {
			over--
		}
		return goes
	})
	return entries[over:]
}

// itemOf gives only an error its whole stack, which would otherwise be most of the result.
func itemOf(entry surface.Entry) surface.Item {
	item := surface.Item{}
	add := func(name string, value any, isThere bool) {
		if isThere {
			item[name] = value
		}
	}
	isRequest := entry.Kind == surface.EntryRequest
	item["number"] = entry.Number
	item["level"] = string(entry.Level)
	item["time"] = entry.Time.UTC().Format("2006-01-02T15:04:05.000Z")
	add("kind", string(entry.Kind), !isRequest)
	add("text", entry.Text, !isRequest)
	add("type", entry.Type, isRequest)
	add("failure", entry.Failure, entry.Failure != "")
	add("request_body", entry.RequestBody, entry.RequestBody != "")
	add("response_body", entry.ResponseBody, entry.ResponseBody != "")
	add("url", entry.URL, isRequest)
	add("method", entry.Method, isRequest)
	add("status", entry.Status, isRequest)
	add("duration_ms", entry.Milliseconds, entry.Milliseconds > 0)
	add("pending", true, entry.Pending)
	add("cancelled", true, entry.Cancelled)
	add("outdated", true, entry.Outdated)
	add("repeats", entry.Repeats, entry.Repeats > 0)
	add("request_headers", entry.RequestHeaders, entry.RequestHeaders != nil)
	add("response_headers", entry.ResponseHeaders, entry.ResponseHeaders != nil)
	if call, ok := entry.Origin(); ok && (!isRequest || entry.Level == surface.LevelError) {
		item["source"] = call.Place()
	}
	if stack := entry.ShortStack(); len(stack) > 1 && entry.Level == surface.LevelError && !isRequest {
		item["stack"] = stack
	}
	return item
}
