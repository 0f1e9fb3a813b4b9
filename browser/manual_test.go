package browser_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func actsOnGitHubAsTheManualShows(r *rig) {
	testrig.Example(r.T, "docs/browser.md", "changed-files").Run(append(r.Env, "ACTION_SESSION=manual"), r.dir)
	r.heard("/acme/tools/pull/42/files", "/acme/tools/pull/42", "comment Thanks, this works.")
	r.do("browser", "close", "--session=manual")
}

func clicksAsTheManualShows(r *rig) {
	r.routes.HandleFunc("/example", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script src=tell.js></script><a href=#more onclick="tell('more')">Learn more</a>`)
	})
	testrig.Example(r.T, "docs/browser-setup.md", "Learn more").With("example.com", r.URL+"/example").Run(append(r.Env, "ACTION_SESSION=manual"), r.dir)
	r.heard("more")
	r.do("browser", "close", "--session=manual")
}

func TestTheManualsProfileGetsCookiesAndIsRemoved(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the made-up profile has Linux's format of cookies")
	}
	t.Parallel()
	sent := make(chan string, 16)
	site := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/" {
			sent <- request.Header.Get("Cookie")
		}
		fmt.Fprint(w, "<title>Example</title>")
	})
	r := newRig(t, "ACTION_BROWSER="+testrig.ChromiumWithSites(t, site, "example.com"))
	chromium := filepath.Join(r.dir, ".config", "chromium")
	testrig.Write(t, filepath.Join(chromium, "Local State"), `{"profile":{"info_cache":{"Default":{"name":"Work"}}}}`)
	source := makeProfile(t, filepath.Join(chromium, "Default"), 24)
	for _, name := range []string{"sid", "csrf", "ads"} {
		source.add("example.com", name, "v10", "peanuts", 1)
	}

	steps := testrig.Example(t, "docs/browser-setup.md", "profile remove").Steps(5)
	steps[0].Run(r.Env, r.dir)
	testrig.Example(t, "docs/browser-setup.md", "cookies import").Run(r.Env, r.dir)
	steps[1].Run(r.Env, r.dir)
	testrig.Until(t, "a request", func() bool { return len(sent) > 0 })
	if got := <-sent; strings.Count(got, hush) != 2 || !strings.Contains(got, "sid=") || !strings.Contains(got, "csrf=") {
		t.Errorf("example.com was sent %q", got)
	}
	if listed := steps[2].Run(r.Env, r.dir); !strings.Contains(listed, "work") {
		t.Errorf("the profiles are %q", listed)
	}
	var list struct{ Profiles []struct{ Path string } }
	r.OK(&list, "browser", "profile", "list")
	steps[3].Run(r.Env, r.dir)
	steps[4].Run(r.Env, r.dir)
	if _, err := os.Stat(list.Profiles[0].Path); err == nil {
		t.Error("the profile's folder is still there")
	}
}
