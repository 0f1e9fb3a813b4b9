package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

const smallForm = `<!doctype html><title>Booking</title><h1>Booking</h1><form>
<label>Guest <input></label> <label>Notes <textarea></textarea></label>
<label>City <select><option>Lisbon<option>Oslo<option>Riga</select></label>
<label><input type="checkbox"> Breakfast</label> <button>Book now</button></form>`

// An app's rows have styled checkboxes and hidden menus, and its clock keeps the browser from caching what labels what.
const (
	plainRow = "<tr><td>%d<td>Customer %[1]d<td><button>Open %[1]d</button>"
	appRow   = `<tr><td><input type=checkbox id=c%d hidden><label for=c%[1]d>Pick</label><td><a href=/%[1]d>Open %[1]d</a><td><p hidden>Menu`
	appClock = `<p id=clock></p><script>setInterval(() => clock.innerHTML = "<label>" + Date.now() + "</label>", 50)</script>`
)

// pages serves the form at /, a table of n rows at /n, and an app's at /n?app, to a headless browser.
type pages struct {
	b   *testing.B
	url string
	env []string
}

func servePages(b *testing.B) pages {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rows, err := strconv.Atoi(r.URL.Path[1:])
		if err != nil {
			fmt.Fprint(w, smallForm)
			return
		}
		head, row := "", plainRow
		if r.URL.Query().Has("app") {
			head, row = appClock, appRow
		}
		fmt.Fprintf(w, "<!doctype html><title>Orders</title>%s<table>", head)
		for n := 1; n <= rows; n++ {
			fmt.Fprintf(w, row, n)
		}
	}))
	b.Cleanup(site.Close)
	dir, chromium := testrig.Dir(b), testrig.Chromium(b)
	p := pages{b: b, url: site.URL + "/", env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "ACTION_HOME=" + filepath.Join(dir, "action"), "ACTION_BROWSER=" + chromium,
		"AGENT_BROWSER_NO_VERSION_CHECK=1", "DO_NOT_TRACK=1", "AGENT_BROWSER_SOCKET_DIR=" + dir, "AGENT_BROWSER_EXECUTABLE_PATH=" + chromium,
	}}
	b.Cleanup(func() { testrig.CLI{T: b, Env: p.env}.Run("browser", "close") })
	return p
}

// open returns the id of a new page.
func (p pages) open(path string) string {
	var opened struct{ Surface struct{ ID string } }
	testrig.CLI{T: p.b, Env: p.env}.OK(&opened, "browser", "open", p.url+path, "--headless", "--timeout=2m")
	return opened.Surface.ID
}

// snapshots opens a page, and returns what times a whole process that takes its complete snapshot.
func (p pages) snapshots(path, last string) func() time.Duration {
	return p.complete(last, testrig.Binary(p.b), "snapshot", "--all", "--timeout=2m", "-s", p.open(path))
}

func (p pages) peerSnapshots(path, last string) func() time.Duration {
	peer := os.Getenv("ACTION_TEST_AGENT_BROWSER")
	if peer == "" {
		testrig.Missing(p.b, "agent-browser, which make bench installs")
	}
	p.b.Cleanup(func() { timed(p.b, p.env, peer, "close") })
	timed(p.b, p.env, peer, "open", p.url+path)
	return p.complete(last, peer, "snapshot")
}

// complete takes one snapshot at once, so that the timed ones are warm.
func (p pages) complete(last, program string, args ...string) func() time.Duration {
	take := func() time.Duration {
		tree, took := timed(p.b, p.env, program, args...)
		if !strings.Contains(tree, last) {
			p.b.Fatalf("the snapshot by %s lacks %q", program, last)
		}
		return took
	}
	take()
	return take
}

func BenchmarkSmallPage(b *testing.B) {
	p := servePages(b)
	peer := p.peerSnapshots("", "Book now")
	p.open("")
	race(b, "agent-browser", noFloor, 41, peer, p.complete("Book now", testrig.Binary(b), "snapshot"))
}

func BenchmarkPageOf5000Rows(b *testing.B) {
	p := servePages(b)
	race(b, "agent-browser", 5, 5, p.peerSnapshots("5000", "Open 5000"), p.snapshots("5000", "Open 5000"))
}
