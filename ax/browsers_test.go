package ax_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// servePage serves the fixture on loopback, and logs what it posts.
func (r *rig) servePage(page string) string {
	log, err := os.OpenFile(r.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		r.t.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServer(http.Dir(r.fixturePath(""))))
	routes.HandleFunc("POST /log", func(_ http.ResponseWriter, request *http.Request) {
		line, _ := io.ReadAll(request.Body)
		_, _ = log.Write(append(line, '\n'))
	})
	server := httptest.NewServer(routes)
	r.t.Cleanup(func() {
		r.Stop()
		server.Close()
		_ = log.Close()
	})
	return server.URL + "/" + page
}

func (r *rig) drivesPage(more func()) {
	r.t.Helper()
	r.aim(titled("Fixture"))
	r.logged("loaded")
	user := r.UserIsTyping()
	r.delivers(do(surface.Click, "group:Production > Delete"), "click production")
	r.keepsSecrets()
	r.refuses(surface.AmbiguousTarget, do(surface.Click, "Retry"))
	r.delivers(do(surface.Click, "row:*Bob* > Retry"), "click bob")
	r.blocks("enabled", do(surface.Click, "Ship"))
	r.verifies(do(surface.Check, "Notify"), "notify=true")
	r.verifies(do(surface.Fill, "Volume", "30"), "volume=30")
	r.refuses(surface.ActionNotSupported, do(surface.Fill, "Release", "v2"))
	if text, err := r.engine.Read(r.t.Context(), r.scope, "document:Fixture > paragraph:[1]"); text != "Read the\nnotes\nfirst." {
		r.t.Fatalf("the paragraph reads %q: %v", text, err)
	}
	more()
	r.scrollsToTheEnd("document:Fixture", "heading:Deploys", "Far away", "scroll page")
	user.Undisturbed()

	view := r.observe(surface.ObserveOptions{})
	far, _ := view.Match("Far away")
	beforeReload := do(surface.Click, "")
	beforeReload.Pin = view.Pin(far[0])
	r.delivers(do(surface.Click, "button:Start over"), "click again", "loaded")
	testrig.Until(r.t, "the new page", func() bool {
		now, _ := r.observe(surface.ObserveOptions{}).Match("Far away")
		return len(now) == 1 && now[0].Handle != far[0].Handle
	})
	r.refuses(surface.StaleRef, beforeReload)
}

func (r *rig) startChromium(page string) {
	r.Spawn("chromium", "--user-data-dir="+filepath.Join(r.Dir, "chromium"), "--no-sandbox", "--no-first-run", "--disable-gpu",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad", "--disable-quic",
		"--no-proxy-server", "--password-store=basic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", r.servePage(page))
}

func TestChromium(t *testing.T) {
	r := newRig(t)
	r.startChromium("page.html")
	r.drivesPage(func() { r.verifies(do(surface.Select, "Region", "Asia"), "region=Asia") })
}

func (r *rig) startFirefox(page string) {
	profile := filepath.Join(r.Dir, "firefox")
	if err := os.Mkdir(profile, 0o700); err != nil {
		r.t.Fatal(err)
	}
	if err := os.Symlink(r.fixturePath("firefox.prefs"), filepath.Join(profile, "user.js")); err != nil {
		r.t.Fatal(err)
	}
	firefox := r.Command("firefox-esr", "--no-remote", "--profile", profile, r.servePage(page))
	firefox.Env = append(firefox.Env, "MOZ_CRASHREPORTER_DISABLE=1")
	r.Start(firefox)
}

func TestFirefox(t *testing.T) {
	r := newRig(t)
	r.startFirefox("page.html")
	r.drivesPage(func() { r.refuses(surface.ActionNotSupported, do(surface.Select, "Region", "Asia")) })
}

func TestTheFirstLookAtAFirefoxPageIsWhole(t *testing.T) {
	r := newRig(t)
	r.startFirefox("page.html")
	r.aim(titled("Fixture"))
	r.logged("loaded")
	var text string
	testrig.Until(t, "the page's tree", func() bool {
		view := r.observe(surface.ObserveOptions{})
		found, _ := view.Match("document:Fixture > paragraph:[1]")
		if len(found) == 1 {
			text = view.Text(found[0])
		}
		links, _ := view.Match("document:Fixture > link:")
		return len(links) > 0
	})
	if text != "Read the\nnotes\nfirst." {
		t.Errorf("the paragraph first read %q", text)
	}
}
