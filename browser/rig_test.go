package browser_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// site serves testdata/site, and keeps what its pages tell.
type site struct {
	*httptest.Server
	routes *http.ServeMux
	// gate holds requests for /gate until it is sent to.
	gate chan struct{}

	mu   sync.Mutex
	told []string
}

func newSite(t testing.TB) *site {
	routes := http.NewServeMux()
	s := &site{routes: routes, gate: make(chan struct{})}
	routes.Handle("/", http.FileServer(http.Dir("testdata/site")))
	routes.HandleFunc("/tell", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.told = append(s.told, string(text))
	})
	routes.HandleFunc("/slowly", func(http.ResponseWriter, *http.Request) { time.Sleep(150 * time.Millisecond) })
	routes.HandleFunc("/gate", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-s.gate:
		case <-r.Context().Done():
		}
	})
	s.Server = httptest.NewServer(routes)
	t.Cleanup(func() { s.CloseClientConnections(); s.Close() })
	return s
}

// rig is a person with a browser, a site and a home of their own.
type rig struct {
	testrig.CLI
	*site
	dir string
	// flags go to each `browser open`.
	flags []string
	// tab is the one that visit uses.
	tab string
	// typist, if set, must be left alone by each page test.
	typist *testrig.Typist
}

// newRig has no display unless env gives one.
func newRig(t testing.TB, env ...string) *rig {
	dir := testrig.Dir(t)
	r := &rig{site: newSite(t), dir: dir, CLI: testrig.CLI{T: t, Env: slices.Concat([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "LANG=C.UTF-8",
		"ACTION_HOME=" + filepath.Join(dir, "action"), "ACTION_TMUX_SOCKET=" + filepath.Join(dir, "tmux"), "ACTION_BROWSER=" + testrig.Chromium(t),
	}, env)}}
	t.Cleanup(func() { r.Run("browser", "close") })
	return r
}

// in returns the rig for a subtest. The two share their browser and their site.
func (r *rig) in(t testing.TB) *rig {
	inner := *r
	inner.T = t
	r.mu.Lock()
	defer r.mu.Unlock()
	r.told = nil
	return &inner
}

const longTimeout = "--timeout=30s"

type opened struct {
	Surface surface.Surface
	Dialog  *surface.Dialog
}

func (r *rig) open(page string, flags ...string) (result opened) {
	r.T.Helper()
	r.OK(&result, slices.Concat([]string{"browser", "open", r.URL + "/" + page, "--timeout=90s"}, r.flags, flags)...)
	return result
}

// visit takes the rig's tab to a page, and makes it the default surface.
func (r *rig) visit(page string) {
	r.T.Helper()
	goTo := []string{longTimeout, "browser", "goto", r.URL + "/" + page, "-s", r.tab}
	failure := r.JSON(nil, goTo...)
	if failure != nil && failure.Code == surface.DialogOpen {
		// An earlier test has failed, and left its dialog open.
		r.do("browser", "dialog", "dismiss", "-s", r.tab)
		failure = r.JSON(nil, goTo...)
	}
	if failure != nil {
		r.T.Fatalf("cannot go to %s: %+v", page, *failure)
	}
	// With --json it would also read the browser's window, which is slow.
	if exit := r.Run("snapshot", "-s", r.tab); exit.Code != 0 {
		r.T.Fatalf("the snapshot of %s gave %+v", page, exit)
	}
}

type acted struct {
	Delivery   surface.Delivery
	Dialog     *surface.Dialog
	FocusMoved bool `json:"focus_moved"`
}

func (r *rig) do(args ...string) (result acted) {
	r.T.Helper()
	r.OK(&result, append([]string{longTimeout}, args...)...)
	return result
}

func (r *rig) verified(args ...string) {
	r.T.Helper()
	if result := r.do(args...); result.Delivery != surface.Verified {
		r.T.Fatalf("%q was only %s", args, result.Delivery)
	}
}

// refused gives a command that would wait for its target little time, and more if a slow machine needs it.
func (r *rig) refused(code surface.Code, args ...string) (failure *surface.Error) {
	r.T.Helper()
	for _, timeout := range []string{"150ms", "1s", "5s"} {
		failure = r.JSON(nil, append([]string{"--timeout", timeout}, args...)...)
		if failure == nil || failure.Code != surface.AppUnresponsive && failure.Code != surface.Timeout {
			break
		}
	}
	if failure == nil || failure.Code != code || failure.Delivery != surface.NotDelivered {
		r.T.Fatalf("%q gave %#v, want %s and nothing delivered", args, failure, code)
	}
	return failure
}

// heard waits until the pages have told exactly this, since the subtest began.
func (r *rig) heard(want ...string) {
	r.T.Helper()
	testrig.UntilEqual(r.T, strings.Join(want, "; "), func() string {
		r.mu.Lock()
		defer r.mu.Unlock()
		return strings.Join(r.told, "; ")
	})
}

type envelope struct {
	Surface              surface.Surface
	Tree                 *surface.Node
	AX, Native, Semantic map[string]any
}

func (r *rig) snapshot(flags ...string) (result envelope) {
	r.T.Helper()
	r.OK(&result, append([]string{"snapshot"}, flags...)...)
	return result
}

// named takes a snapshot and returns its nodes of that role and name.
func (r *rig) named(role surface.Role, name string) (nodes []*surface.Node) {
	r.T.Helper()
	for node := range r.snapshot().Tree.All() {
		if node.Role == role && node.Name == name {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		r.T.Fatalf("there is no %s %q in\n%s", role, name, r.Run("snapshot").Stdout)
	}
	return nodes
}

func (r *rig) pages() (pages []surface.Surface) {
	r.T.Helper()
	var listing struct{ Surfaces []surface.Surface }
	r.OK(&listing, "surfaces")
	return slices.DeleteFunc(listing.Surfaces, func(s surface.Surface) bool { return s.Kind != surface.KindPage })
}
