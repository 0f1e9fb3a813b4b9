package browser_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

type followed struct {
	Delivery surface.Delivery
	Effects  surface.Effects
}

func (f followed) String() string {
	encoded, _ := json.Marshal(f)
	return string(encoded)
}

// follow runs a command, and wants these texts in its delivery and effects. One that starts with "!" must be absent.
func (r *rig) follow(command []string, wanted ...string) (result followed) {
	r.T.Helper()
	r.OK(&result, append([]string{longTimeout}, command...)...)
	for _, text := range wanted {
		text, absent := strings.CutPrefix(text, "!")
		if strings.Contains(result.String(), text) == absent {
			r.T.Errorf("%q gave %s; want %s: %t", command, result, text, !absent)
		}
	}
	return result
}

func clickOn(target string) []string { return []string{"click", target} }

func (f followed) refOf(name string) string {
	for node := range (&surface.Node{Children: f.Effects.Changes}).All() {
		if node.Name == name {
			return node.Ref
		}
	}
	return "no ref for " + name
}

func (r *rig) runEffectTests(t *testing.T) {
	r.routes.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	r.routes.HandleFunc("/export", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/csv")
		w.Header().Set("Content-Disposition", "attachment; filename=seeds.csv")
		fmt.Fprint(w, "kale,3")
	})
	t.Run("effects in the page", func(t *testing.T) { tellsWhatChanged(r.in(t)) })
	t.Run("effects that echo a password", func(t *testing.T) { concealsAnEchoedPassword(r.in(t)) })
	t.Run("a password echoed where the page cannot hide it", func(t *testing.T) { concealsAPasswordBeyondItsPage(r.in(t)) })
	t.Run("a password that an error would quote", func(t *testing.T) { concealsAPasswordThatAnErrorWouldQuote(r.in(t)) })
	t.Run("an old exception", func(t *testing.T) { doesNotRepeatAnExceptionOfAPageThatComesBack(r.in(t)) })
	t.Run("a choice that loads a page", func(t *testing.T) { doesNotVerifyAChoiceOnAPageThatWasLeft(r.in(t)) })
	t.Run("effects in a large page", func(t *testing.T) { readsOnlyWhatWasTouched(r.in(t)) })
	t.Run("a second look at a large page", func(t *testing.T) { seesEveryChangeAtASecondLook(r.in(t)) })
	t.Run("twins in a long list", func(t *testing.T) { findsATwinInARowThatWasReadBefore(r.in(t)) })
	t.Run("effects in a frame", func(t *testing.T) { tellsWhatChangedInAFrame(r.in(t)) })
	t.Run("effects of links", func(t *testing.T) { tellsWhereALinkLed(r.in(t)) })
	t.Run("effects of downloads", func(t *testing.T) { tellsWhereAFileWent(r.in(t)) })
}

func tellsWhatChanged(r *rig) {
	r.visit("effects.html")
	menu := r.follow(clickOn("Actions"), `"role":"menu"`, "!Steady")
	r.follow(clickOn(menu.refOf("Rename")), `"gone":2`)
	r.heard("renamed")
	r.follow(clickOn("Add"), "basket is not defined", "effects.html:")
	r.follow(clickOn("Load"), `"status":404`, "page=2", "!hush-hush", `"alerts":["Failed with 404"]`)
	r.follow(clickOn("Idle"), `"Effects":{}`)
	r.follow(clickOn("Ask"), "Answered")
	r.follow(clickOn("Chain"), "Answered 4 times")
	r.follow(clickOn("Delay"), "Answered late")
	r.follow(clickOn("Step"), "effects.html?step=2", "!status")
	r.follow([]string{"check", "Peek"}, "Shown by a style", "!Peek")
	r.follow([]string{"fill", "Age", "3"}, `{"field":"Age","message":"Too young"}`)
	r.follow([]string{"fill", "Mail", "nobody"}, `"Effects":{}`)
	r.follow(clickOn("Send"), `"field":"Mail","message":"Please`, "!verified", "!Age")
	r.do("fill", "Mail", "mira@example.com")
	r.follow([]string{"fill", "Password", "hunter two"}, "!hunter")
	r.follow(clickOn("Leak"), "Bad: …", "refused …", "!hunter")
	r.follow([]string{"press", "Enter", "--into", "Password"}, "content.html?mail=mira", `"status":200`, "!hunter")
}

func pointsToADialogInAPopUp(r *rig) {
	r.visit("echoes.html")
	_ = r.JSON(nil, "click", "Pop up")
	var popUp string
	testrig.Until(r.T, "the pop-up's dialog", func() bool {
		var listing struct{ Surfaces []surface.Surface }
		r.OK(&listing, "surfaces")
		for _, s := range listing.Surfaces {
			if s.Question != "" {
				popUp = s.ID
			}
		}
		return popUp != ""
	})
	if failure := r.JSON(nil, "snapshot", "--timeout=1s"); failure == nil || !strings.Contains(failure.Suggestion, "pop-up") {
		r.T.Errorf("a snapshot of the opener gave %#v", failure)
	}
	r.do("browser", "dialog", "accept", "-s", popUp)
	r.do("browser", "close", "-s", popUp)
}

func doesNotRepeatAnExceptionOfAPageThatComesBack(r *rig) {
	r.visit("echoes.html")
	r.follow(clickOn("Throw"), "Bad null")
	r.do("click", "Onward")
	r.follow([]string{"browser", "back"}, "!Bad null")
	r.follow(clickOn("Throw"), "Bad null")
}

func doesNotVerifyAChoiceOnAPageThatWasLeft(r *rig) {
	r.visit("echoes.html")
	r.follow([]string{"select", "Order", "Price"}, `"Delivery":"delivered"`, `"status":200`)
}

func tellsWhatChangedInAFrame(r *rig) {
	r.visit("effects.html?frame")
	menu := r.follow(clickOn("iframe:Inner > Actions"), "Rename", "!gone")
	r.do("click", menu.refOf("Rename"))
	r.heard("renamed")
}

func tellsWhatFollowedAsTheManualShows(r *rig) {
	r.visit("effects.html")
	testrig.Example(r.T, "docs/browser.md", "click Actions").With("http://localhost:3000", r.URL).Run(r.Env, r.dir)
}

func readsOnlyWhatWasTouched(r *rig) {
	r.visit("effects.html?rows=300")
	shipped := r.follow(clickOn("row:Order 7 open* > Ship"), "Order 7", "shipped", `"gone":1,`, "!Order 8", "!rest")
	r.do("click", shipped.refOf("Undo"))
	menu := r.follow(clickOn("Actions"), "Rename", "!Order")
	r.do("click", menu.refOf("Rename"))
	r.heard("undid Order 7", "renamed")
}

func saysThatABusyPageWasNotRead(r *rig) {
	released := make(chan struct{})
	defer close(released)
	r.routes.HandleFunc("/held", func(http.ResponseWriter, *http.Request) { <-released })
	r.visit("late.html")
	r.follow(clickOn("Recount"), "The changes are not listed")
}

func tellsWhereALinkLed(r *rig) {
	gone := newSite(r.T)
	gone.Close()
	r.visit("effects.html?dead=" + gone.URL)
	r.follow(clickOn("Nothing"), "!verified", "!url")
	r.follow(clickOn("Double"), "!verified")
	for _, tab := range r.follow(clickOn("link:Aside"), `"tabs"`, "content.html").Effects.Tabs {
		r.do("browser", "close", "-s", tab.Surface)
	}
	r.follow(clickOn("Missing"), `"status":404`, "/absent", "!verified")
	r.follow([]string{"browser", "back"}, "effects.html", "verified", `!"status":404`)
	r.follow([]string{"browser", "reload"}, `"status":`, "verified")
	r.follow(clickOn("Dead"), "load_error", gone.URL, "!verified")
	r.follow([]string{"browser", "goto", r.URL + "/absent"}, `"status":404`, "!verified")
	if text := r.Run("snapshot", "--diff").Stdout; !strings.Contains(text, "the page has been replaced") {
		r.T.Errorf("the diff is %q", text)
	}
}

func tellsWhereAFileWent(r *rig) {
	r.skipInOldFirefox("report downloads")
	r.visit("effects.html")
	var paths []string
	for _, command := range [][]string{clickOn("link:Export"), clickOn("Export aside"), {"browser", "goto", r.URL + "/export"}, clickOn("Make")} {
		for _, download := range r.follow(command, `"state":"saved"`, "verified", "!url").Effects.Downloads {
			if content := testrig.Contents(download.Path); content != "kale,3" && content != "made" || slices.Contains(paths, download.Path) {
				r.T.Errorf("%q saved %q in %s, after %q", command, content, download.Path, paths)
			}
			paths = append(paths, download.Path)
		}
	}
	if len(paths) != 4 || filepath.Base(paths[0]) != "seeds.csv" {
		r.T.Errorf("the files are %q", paths)
	}
}

func TestADownloadOutlastsTheLastTab(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.routes.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/zip")
		w.Header().Set("Content-Disposition", "attachment; filename=large.zip")
		fmt.Fprint(w, "start,")
		w.(http.Flusher).Flush()
		<-r.gate
		fmt.Fprint(w, "end")
	})
	release := sync.OnceFunc(func() { close(r.gate) })
	defer release()
	tab := r.open("content.html", "--headless").Surface
	r.follow([]string{"browser", "goto", r.URL + "/large", "-s", tab.ID}, `"state":"downloading"`)
	r.do("browser", "close")
	release()
	testrig.Holds(t, filepath.Join(r.dir, "Downloads", "large.zip"), "start,end")
	testrig.Until(t, "the browser to end", func() bool { return syscall.Kill(tab.PID, 0) != nil })
}
