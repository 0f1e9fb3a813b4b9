package browser_test

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/browser/internal/cookies"
	"github.com/action-tui/action/internal/testrig"
)

func TestTheCookiesOfARunningChromeAreRead(t *testing.T) {
	r := newRig(t)
	site := newJar(t)
	var made struct{ Profile struct{ Path string } }
	r.OK(&made, "browser", "profile", "create", "source")
	profile := filepath.Join(made.Profile.Path, "Default")
	list, _ := cookies.Allow([]string{"localhost"}, nil)
	open := func(host string, set url.Values) {
		r.OK(nil, "browser", "open", strings.Replace(site.URL, "127.0.0.1", host, 1)+"/?"+set.Encode(), "--profile", "source", "--timeout=90s")
	}
	beside := func() []string {
		names := slices.Sorted(maps.Keys(filesIn(r.dir)))
		return slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(filepath.Base(name), "Cookies") })
	}

	// The second round shows that Chrome still saves after it has been read.
	for round := 1; round <= 2; round++ {
		open("localhost", url.Values{"set": {fmt.Sprintf("sid%d=%s; Max-Age=3600", round, hush)}})
		// Chrome saves after 30 s, or at once after 512 changes.
		for batch := range 6 {
			filler := url.Values{}
			for i := range 100 {
				filler.Add("set", fmt.Sprintf("f%d_%d_%d=1; Max-Age=3600", round, batch, i))
			}
			open("127.0.0.1", filler)
		}
		before := beside()
		testrig.Until(t, "Chrome to save its cookies", func() bool {
			found, _ := cookies.Select(t.Context(), cookies.File(profile), list)
			return len(found.Cookies) == round
		})
		if after := beside(); !slices.Equal(before, after) {
			t.Errorf("the cookie files were %q, and are %q", before, after)
		}
	}
}
