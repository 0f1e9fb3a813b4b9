package cockpit

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

type withJournal struct {
	*fake.Adapter
	entries []surface.Entry
}

func (w withJournal) Journal(context.Context, surface.Surface, surface.JournalQuery) (surface.Journal, error) {
	entries := slices.Clone(w.entries)
	for i := range entries {
		entries[i].Time = time.Unix(int64(i), 0)
		entries[i].Stack = slices.Clone(entries[i].Stack)
	}
	return surface.Journal{Entries: entries}, nil
}

// brokenProject adds to changedProject a server's pane, its page with errors, and another site's.
func brokenProject(t *testing.T) (apps withJournal, root string) {
	apps.Adapter, root = changedProject(t)
	const code = "let cart\ncart.items\n"
	testrig.Write(t, root+"/cart.js", code)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, code) }))
	t.Cleanup(site.Close)
	server := uitest.Pane("work:2", "ready")
	server.Surface.PID = 2
	server.Surface.Cwd = root
	server.Surface.Ports = []int{surface.LocalPort(site.URL)}
	apps.Put(server)
	for i, address := range []string{site.URL, "https://news.test/"} {
		errors := &surface.PageErrors{Count: 2 + i, First: fmt.Sprint("Uncaught no cart ", i)}
		page := surface.Surface{ID: fmt.Sprint("fake:page", i), Kind: surface.KindPage, URL: address, Errors: errors}
		apps.Put(surface.Observation{Surface: page, Tree: fake.Node("document", "Shop")})
	}
	apps.entries = []surface.Entry{
		{Kind: surface.EntryConsole, Level: surface.LevelInfo, Text: "started \x1b[2J"},
		{Kind: surface.EntryRequest, Level: surface.LevelError, Exchange: surface.Exchange{URL: site.URL + "/api?key=hush", Method: "GET", Status: 404}},
		{Kind: surface.EntryException, Level: surface.LevelError, Text: "Uncaught no cart", Stack: []surface.Call{{URL: site.URL + "/cart.js", Line: 2, Column: 1}}},
	}
	return apps, root
}

func TestOnlyAProjectsOwnPageIsQueuedAndLeadsToItsLine(t *testing.T) {
	t.Parallel()
	apps, root := brokenProject(t)
	r := startCockpit(t, apps, 60, Options{})
	r.Shows("1 to see", "Uncaught no cart 0", "3 errors")
	r.Lacks("Uncaught no cart 1")
	r.Press("g", "enter")
	r.Shows("Uncaught no cart cart.js:2", "404 GET /api", "started")
	r.Press("y")
	r.Copies("Uncaught no cart\n    at " + root + "/cart.js:2:1")
	r.Press("tab", "tab", "tab")
	r.Lacks("started")
	r.Press("tab", "/", "s", "t", "a", "enter")
	r.Lacks("404")
	r.Shows("started")
	for _, size := range [][2]int{{160, 40}, {80, 9}, {12, 4}, {3, 2}, {1, 1}, {40, 24}} {
		r.Resize(size[0], size[1])
		r.Press("G", "k", "enter", "tab", "ctrl+u", "g")
	}
	if len(apps.Received()) > 0 {
		t.Errorf("looking sent %v", apps.Received())
	}
}

func TestAReceiptHasThePagesErrors(t *testing.T) {
	t.Parallel()
	apps, _ := brokenProject(t)
	r := startCockpit(t, apps, 60, Options{})
	r.Resize(60, 40)
	r.Shows("Uncaught no cart 0", "claude")
	r.Press("/", "c", "l", "a", "u", "d", "e", "enter", "enter")
	r.Shows("Pages", "2 errors", "Uncaught no cart 0")
	r.Lacks("no cart 1")
}
