package browser_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestWindowsOfTheBrowsersOwn(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T, []string) *rig{
		"Chrome":  func(t *testing.T, env []string) *rig { return newRig(t, env...) },
		"Firefox": func(t *testing.T, env []string) *rig { return newFirefoxRig(t, "default", env...) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			desktop := testrig.StartDesktop(t)
			r := start(t, desktop.Env)
			r.typist = desktop.UserIsTyping()
			r.tab = r.open("print.html").Surface.ID
			r.runPromptTests(t, desktop)
			t.Run("the person's own chooser", func(t *testing.T) { leavesThePersonTheirChooser(r.in(t), desktop) })
			r.do("browser", "close")
			if pages := r.pages(); len(pages) > 0 {
				t.Errorf("%v is still open", pages)
			}
		})
	}
}

// runPromptTests has pages ask for what a browser shows outside them. The desktop is nil for a headless browser.
func (r *rig) runPromptTests(t *testing.T, desktop *testrig.Desktop) {
	t.Run("print", func(t *testing.T) { printsNothing(r.in(t)) })
	t.Run("file choosers", func(t *testing.T) { answersChoosers(r.in(t)) })
	t.Run("sign-in", func(t *testing.T) { tellsOfASignIn(r.in(t), desktop) })
}

func (r *rig) undisturbed() {
	if r.typist != nil {
		r.typist.Undisturbed()
	}
}

func printsNothing(r *rig) {
	r.visit("print.html")
	r.do("click", "Print")
	r.do("click", "Receipt")
	r.do("click", "Pay")
	r.heard("after print", "after the frame", "paid")
	r.undisturbed()
	if pages := r.pages(); len(pages) != 1 {
		r.T.Errorf("the pages are %v", pages)
	}
}

func (r *rig) warnings(args ...string) string {
	r.T.Helper()
	var result struct{ Warnings []string }
	r.OK(&result, append([]string{longTimeout}, args...)...)
	return strings.Join(result.Warnings, "; ")
}

func answersChoosers(r *rig) {
	r.visit("choosers.html")
	one, two := filepath.Join(r.dir, "one"), filepath.Join(r.dir, "two")
	for _, file := range []string{one, two} {
		if err := os.WriteFile(file, []byte(filepath.Base(file)), 0o600); err != nil {
			r.T.Fatal(err)
		}
	}
	var told []string
	hears := func(text string) {
		r.T.Helper()
		told = append(told, text)
		r.heard(told...)
		r.undisturbed()
	}
	for _, button := range []string{"Attach", "Several", "Picture", "Attach inside"} {
		if said := r.warnings("click", button); !strings.Contains(said, "action-tui upload") {
			r.T.Errorf("a click on %s warned %q", button, said)
		}
		hears("cancelled")
		r.verified("upload", button, one)
		hears("one")
	}
	if said := r.warnings("press", "Enter", "--into", "Attach"); !strings.Contains(said, "action-tui upload") {
		r.T.Errorf("a key warned %q", said)
	}
	hears("cancelled")
	for _, args := range [][]string{{"type", "--into", "Command", "/"}, {"fill", "Command", "file/"}} {
		if said := r.warnings(args...); !strings.Contains(said, "action-tui upload") {
			r.T.Errorf("%q warned %q", args, said)
		}
		hears("cancelled")
	}
	r.do("click", "Replace")
	r.do("browser", "dialog", "accept")
	hears("cancelled")
	r.do("click", "Slowly")
	hears("cancelled")
	r.verified("upload", "Slowly", two)
	hears("two")
	r.verified("upload", "Several", one, two)
	hears("one+two")

	fails := func(words string, args ...string) {
		r.T.Helper()
		failure := r.JSON(nil, append([]string{longTimeout, "upload"}, args...)...)
		if failure == nil || failure.Delivery != surface.Delivered || !strings.Contains(failure.Message, words) {
			r.T.Errorf("%q gave %#v", args, failure)
		}
	}
	fails("only one file", "Attach", one, two)
	r.refused(surface.InvalidArgs, "upload", "Send", one+".missing")
	fails("no file chooser opened", "Send", one)
	hears("sent")
	if said := r.warnings("click", "Send"); said != "" {
		r.T.Errorf("a plain click warned %q", said)
	}
	hears("sent")
	fails("Sure?", "Discard", one)
	r.do("browser", "dialog", "dismiss")
}

func tellsOfASignIn(r *rig, desktop *testrig.Desktop) {
	r.routes.HandleFunc("/members/", func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != "sesame" {
			w.Header().Set("WWW-Authenticate", `Basic realm="members"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><title>Members</title><script src="/tell.js"></script><button onclick="tell('in')">Enter</button>`)
	})
	settle := func() {}
	if desktop != nil {
		own := desktop.Attention()
		settle = func() {
			r.T.Helper()
			// The box may take the focus a moment after the page has come.
			time.Sleep(700 * time.Millisecond)
			testrig.UntilEqual(r.T, own, desktop.Attention)
			r.undisturbed()
		}
	}
	r.visit("print.html")
	r.do("click", "Members")
	testrig.Until(r.T, "the request in the list", func() bool { return strings.Contains(r.pages()[0].Question, "sign-in") })
	settle()
	if failure := r.refused(surface.PermDenied, "snapshot"); !strings.Contains(failure.Suggestion, "by hand") {
		r.T.Errorf("it advised %q", failure.Suggestion)
	}
	if said := r.warnings("browser", "goto", r.URL+"/members/again"); !strings.Contains(said, "sign-in") {
		r.T.Errorf("goto warned %q", said)
	}
	settle()
	r.visit("print.html")
	r.do("click", "Pay")
	r.heard("paid")
	settle()

	withPassword := func(password string) string {
		return strings.Replace(r.URL, "//", "//ann:"+password+"@", 1) + "/members/"
	}
	exit := r.Run(slices.Concat([]string{"browser", "open", withPassword("mistaken"), longTimeout, "--session=other"}, r.flags)...)
	if said := exit.Stdout + exit.Stderr + r.Run("surfaces", "--json").Stdout; !strings.Contains(exit.Stdout, "sign-in") || strings.Contains(said, "mistaken") {
		r.T.Errorf("open said %q", said)
	}
	settle()
	r.do("browser", "close", "--session=other")
	settle()

	if desktop == nil {
		if said := r.warnings("browser", "goto", withPassword("sesame")); said != "" {
			r.T.Errorf("with the password it warned %q", said)
		}
		r.do("browser", "goto", r.URL+"/members/")
	} else {
		r.do("browser", "goto", r.URL+"/members/")
		time.Sleep(time.Second)
		r.do("focus", "--allow=focus")
		desktop.Run("xdotool", "sleep", "1", "type", "ann\tsesame")
		desktop.Run("xdotool", "key", "Return")
		testrig.Until(r.T, "the person's sign-in", func() bool { return r.pages()[0].Title == "Members" })
	}
	r.do("click", "Enter")
	r.heard("paid", "in")
}

func leavesThePersonTheirChooser(r *rig, desktop *testrig.Desktop) {
	r.visit("choosers.html")
	r.do("focus", "-s", r.tab, "--allow=focus")
	attach := r.named("button", "Attach")[0].Rect
	r.do("click", "Send")
	desktop.Run("xdotool", "mousemove", strconv.Itoa(attach.X+attach.W/2), strconv.Itoa(attach.Y+attach.H/2), "sleep", "0.3", "click", "1")
	testrig.Until(r.T, "the person's chooser", func() bool {
		name, _ := desktop.Command("xdotool", "getactivewindow", "getwindowname").Output()
		return strings.Contains(string(name), "File")
	})
	r.heard("sent")
}

func TestCloseCarriesOnPastAFrozenBrowser(t *testing.T) {
	t.Parallel()
	r := newFirefoxRig(t, "headless")
	frozen := r.open("print.html").Surface
	r.flags = []string{"--headless"}
	other := r.open("print.html").Surface
	testrig.Signal(t, frozen.PID, syscall.SIGSTOP)
	failure := r.JSON(nil, "browser", "close", "--timeout=6s")
	testrig.Signal(t, frozen.PID, syscall.SIGCONT)
	if failure == nil || !strings.Contains(failure.Message, frozen.ID) || !strings.Contains(failure.Message, other.ID+" was closed") {
		t.Errorf("it gave %v", failure)
	}
	if slices.ContainsFunc(r.pages(), func(page surface.Surface) bool { return page.ID == other.ID }) {
		t.Error("the other browser's tab is still open")
	}
	testrig.Until(t, "the thawed browser to go with its last tab", func() bool {
		r.Run("browser", "close")
		return !isAlive(frozen.PID)
	})
}

func TestThePageOfAFrozenBrowserIsNotSaidToBeMissing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.flags = []string{"--headless"}
	frozen := r.open("print.html").Surface
	testrig.Signal(t, frozen.PID, syscall.SIGSTOP)
	defer testrig.Signal(t, frozen.PID, syscall.SIGCONT)
	for _, line := range []string{"recipe run github issues", "recipe run github issues --session=other", "find css=a"} {
		if failure := r.JSON(nil, append(strings.Fields(line), "--timeout=2s")...); failure == nil || !failure.Code.IsLate() {
			t.Errorf("%s gave %v", line, failure)
		}
	}
}
