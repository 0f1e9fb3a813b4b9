package browser_test

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func (r *rig) eval(script string) string {
	r.T.Helper()
	var result struct{ Value json.RawMessage }
	r.OK(&result, longTimeout, "browser", "eval", script)
	return string(result.Value)
}

func goesThroughItsHistory(r *rig) {
	r.visit("tools.html?one")
	r.visit("tools.html?two")
	r.refused(surface.ElementNotFound, "browser", "forward")
	r.do("click", "More")
	for _, step := range [][2]string{{"back", "?two"}, {"back", "?one"}, {"reload", "?one"}, {"forward", "?two"}} {
		r.verified("browser", step[0])
		if url := r.snapshot().Surface.URL; !strings.HasSuffix(url, step[1]) {
			r.T.Fatalf("%s led to %s", step[0], url)
		}
	}
	r.heard("?one", "?two", "?one", "?one", "?two")
}

func doesTheJobOfShortcuts(r *rig) {
	r.visit("tools.html?one")
	r.visit("tools.html?two")
	r.verified("press", "F5")
	r.verified("press", "alt+Left")
	if failure := r.JSON(nil, longTimeout, "press", "ctrl+l"); failure == nil || failure.Code != surface.ActionNotSupported {
		r.T.Errorf("ctrl+l gave %v", failure)
	}
	r.do("press", "--into", "Shell", "ctrl+r", "ctrl+l")
	r.heard("?one", "?two", "?two", "?one", "r", "l")
}

func sendsNoFormTwice(r *rig) {
	r.do("click", "Order")
	testrig.Until(r.T, "the answer", func() bool { return strings.HasSuffix(r.snapshot().Surface.URL, "/tell") })
	r.refused(surface.PolicyDenied, "browser", "reload")
	r.heard("order=1")
}

func resizes(r *rig) {
	const look = `[innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]`
	before := r.eval(look)
	r.refused(surface.InvalidArgs, "browser", "resize", "390")
	r.refused(surface.InvalidArgs, "browser", "resize", "99999x800")
	r.verified("browser", "resize", "390x800", "--dark")
	r.verified("browser", "reload")
	if now := r.eval(look); now != "[390,true]" {
		r.T.Errorf("the page sees %s", now)
	}
	r.do("browser", "resize", "reset")
	testrig.UntilEqual(r.T, before, func() string { return r.eval(look) })
}

func runsAScript(r *rig) {
	for script, want := range map[string]string{
		"stock.pears * 2":                              "6",
		"{a: [1n, NaN, undefined]}":                    `{"a":["1","NaN",null]}`,
		"undefined":                                    "null",
		"Promise.resolve(new Map([['k', true]]))":      `{"k":true}`,
		"const page = await fetch('/'); page.status;":  "200",
		"var loop = {}; loop.loop = loop; loop // end": `{"loop":"[circular]"}`,
	} {
		if got := r.eval(script); got != want {
			r.T.Errorf("%s gave %s, want %s", script, got, want)
		}
	}
	if text := r.Run("browser", "eval", "document.querySelector('h1')").Stdout; text != "<h1>Tools</h1>\n" {
		r.T.Errorf("an element is printed as %q", text)
	}
	for script, want := range map[string]string{"stock.plums.count": "TypeError", "'x'.repeat(2e6)": "1 MiB"} {
		if failure := r.JSON(nil, longTimeout, "browser", "eval", script); failure == nil || !strings.Contains(failure.Message, want) {
			r.T.Errorf("%s gave %v", script, failure)
		}
	}
}

func keepsItsScrollBarThroughACapture(r *rig) {
	const width = "document.documentElement.clientWidth"
	before := r.eval(width)
	r.do("capture", "Middle", "-o", filepath.Join(r.dir, "far.png"), longTimeout)
	if after := r.eval(width); after != before {
		r.T.Errorf("the page was %s wide, and is now %s", before, after)
	}
}
