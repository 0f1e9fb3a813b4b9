package ui

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// label shows the labels, and returns that of the target that starts with these words.
func (l *live) label(words string) string {
	l.t.Helper()
	l.keys("f")
	// A label stands in a tree's gutter, or right before its words in a text.
	labelled := regexp.MustCompile(`(?m)(?:^[ ▌]*([asdfghjkl]+) +|([asdfghjkl]))` + regexp.QuoteMeta(words))
	var label []string
	testrig.Until(l.t, "a label on "+words, func() bool {
		label = labelled.FindStringSubmatch(l.Run("capture-pane", "-p", "-t", l.pane))
		return label != nil
	})
	return label[1] + label[2]
}

func TestBrowseFollowsALinkComesBackAndClosesItsTabs(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Guide</title>`)
		if r.URL.Path == "/notes" {
			fmt.Fprint(w, `<p>These are the notes.`)
			return
		}
		fmt.Fprint(w, strings.Repeat(`<p>Some words.`, 100), `<h2>Last part</h2><p>Now read <a href=/notes>the notes</a>, and come back.`)
	}))
	t.Cleanup(site.Close)
	l := server(t, "ACTION_BROWSER="+testrig.Chromium(t))
	cli := testrig.CLI{T: t, Env: l.Env}
	t.Cleanup(func() { cli.Run("browser", "close", "-s", site.URL) })
	l.launch(60, "browse "+site.URL)
	l.shows("Some words.")
	l.keys("]")
	l.shows("Now read the notes, and come back.")
	l.keys("f", "A")
	l.shows("These are the notes.")
	l.keys("H")
	l.shows("Now read the notes, and come back.")
	l.keys("o")
	l.shows("tab 2/2")
	l.keys("q")
	l.ends(0)
	if listed := cli.Run("surfaces"); strings.Contains(listed.Stdout, "page:") {
		t.Errorf("a tab is left: %s", listed.Stdout)
	}
}

func TestOpenAURLFromAPaneAndSubmitItsForm(t *testing.T) {
	var ordered atomic.Value
	ordered.Store("")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if dish := r.FormValue("dish"); dish != "" {
			ordered.Store(dish)
		}
		fmt.Fprint(w, `<!doctype html><title>Lunch</title><form onsubmit="return confirm('Order it?')"><label>Dish <input name=dish></label><button>Send</button></form>`)
	}))
	t.Cleanup(site.Close)
	desktop := testrig.StartDesktop(t)
	l := server(t, append(slices.DeleteFunc(slices.Clone(desktop.Env), func(entry string) bool {
		return !strings.HasPrefix(entry, "DISPLAY=") && !strings.HasPrefix(entry, "DBUS_")
	}), "ACTION_BROWSER="+testrig.Chromium(t))...)
	t.Cleanup(func() { testrig.CLI{T: t, Env: l.Env}.Run("browser", "close", "-s", site.URL) })
	typist := desktop.UserIsTyping()
	pane := l.Pane("echo serving on " + site.URL + "; exec cat")
	l.Shows(pane, site.URL)
	l.launch(44, "-s tmux:"+pane)
	l.shows(site.URL)
	l.keys("f", "a")
	l.shows("o open")
	l.keys("o")
	l.shows("[ Send ]")
	l.keys(l.label("[   "))
	l.keys("i", "soup", "Enter")
	l.shows("verified")
	l.keys(strings.ToUpper(l.label("[ Send")))
	l.shows("a answer")
	l.keys("a")
	l.shows("1-2 answer")
	l.keys("1")
	testrig.UntilEqual(t, "soup", func() string { return ordered.Load().(string) })
	l.shows("Dish")
	l.keys("4")
	l.shows("dialog is closed")
	typist.Undisturbed()
}
