package browser_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestHeadlessChrome(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.flags = []string{"--headless"}
	r.runPageTests(t, nil)
	r.runEffectTests(t)
	t.Run("a dialog in a pop-up", func(t *testing.T) { pointsToADialogInAPopUp(r.in(t)) })
	t.Run("effects in the manual", func(t *testing.T) { tellsWhatFollowedAsTheManualShows(r.in(t)) })
	t.Run("a page cannot reach the script", func(t *testing.T) {
		r := r.in(t)
		r.visit("traps.html?hostile")
		r.do("click", "Live > Wipe")
		r.heard("wipe live")
	})
	t.Run("libraries", func(t *testing.T) { r.runLibraryTests(t, true) })
	t.Run("listeners", func(t *testing.T) { goesByListeners(r.in(t)) })
	t.Run("requests", func(t *testing.T) { waitsForTheServer(r.in(t)) })
	t.Run("effects in a busy page", func(t *testing.T) { saysThatABusyPageWasNotRead(r.in(t)) })
	t.Run("vision", func(t *testing.T) { verifiesNoStyleByVision(r.in(t)) })
	t.Run("a dead server leaves no tab", func(t *testing.T) {
		r, gone := r.in(t), newSite(t)
		gone.Close()
		failure := r.JSON(nil, "browser", "open", "--headless", gone.URL)
		if failure == nil || !strings.Contains(failure.Message, "CONNECTION_REFUSED") {
			t.Errorf("it gave %v", failure)
		}
		testrig.UntilEqual(t, 1, func() int { return len(r.pages()) })
	})
	t.Run("a session closes its own tabs and those they opened", func(t *testing.T) {
		r := r.in(t)
		r.open("content.html", "--session", "other")
		r.do("click", "Elsewhere", "--session", "other")
		testrig.UntilEqual(t, 3, func() int { return len(r.pages()) })
		r.do("browser", "close", "--session", "other")
		if pages := r.pages(); len(pages) != 1 || pages[0].ID != r.tab {
			t.Errorf("what is left is %v", pages)
		}
	})
	t.Run("no port is open", func(t *testing.T) {
		testrig.LinuxOnly(t, "/proc")
		pid := r.in(t).pages()[0].PID
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
		listening := strings.Split(testrig.Contents("/proc/net/tcp")+testrig.Contents("/proc/net/tcp6"), "\n")
		for _, descriptor := range descriptors {
			link, _ := os.Readlink(descriptor)
			for _, line := range listening {
				if fields := strings.Fields(line); len(fields) > 9 && fields[3] == "0A" && link == "socket:["+fields[9]+"]" {
					t.Errorf("the browser listens on %s", fields[1])
				}
			}
		}
	})
	r.runPromptTests(t, nil)
	r.runJournalTests(t)
}

func isAlive(pid int) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return err == nil && !strings.Contains(string(state), "Z")
}

func TestChromeStartsAgainAfterACrash(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.flags = []string{"--headless"}
	for _, victim := range []func(pid int) int{func(browser int) int { return browser }, parentOf} {
		page := r.open("form.html").Surface
		testrig.Signal(t, victim(page.PID), syscall.SIGKILL)
		testrig.Until(t, "the browser's end", func() bool { return !isAlive(page.PID) && len(r.pages()) == 0 })
		if failure := r.refused(surface.SurfaceNotFound, "click", "Book"); !strings.Contains(failure.Message, "crashed") {
			t.Errorf("it said %q", failure.Message)
		}
	}
	page := r.open("form.html").Surface
	r.do("click", "Book")
	r.heard("|Single|false|false|card")
	host := parentOf(page.PID)
	r.do("browser", "close", "-s", "Booking")
	testrig.Until(t, "the browser and its host to go with the last tab", func() bool { return !isAlive(page.PID) && !isAlive(host) })
}

func parentOf(pid int) int {
	info, _ := process.Find(pid)
	return info.Parent
}

func TestProfilesKeepTheirOwnCookies(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.flags = []string{"--headless"}
	r.Refused(surface.InvalidArgs, "browser", "open", r.URL, "--profile", "work")
	r.Refused(surface.InvalidArgs, "browser", "profile", "create", "../out")
	r.do("browser", "profile", "create", "Work")
	r.open("cookie.html?keep", "--profile", "work")
	r.Refused(surface.NotActionable, "browser", "profile", "remove", "work")
	r.do("browser", "close")
	r.open("cookie.html", "--profile", "WORK")
	r.open("cookie.html")
	r.heard("cookie:who=me", "cookie:who=me", "cookie:")
	r.do("browser", "close")
	testrig.Until(t, "the profile to be free", func() bool { return r.JSON(nil, "browser", "profile", "remove", "work") == nil })
	if list := r.Run("browser", "profile", "list").Stdout; strings.Contains(list, "work") || !strings.Contains(list, "headless") {
		t.Errorf("the profiles are\n%s", list)
	}
}

func TestAMissingBrowserSaysWhatToDo(t *testing.T) {
	t.Parallel()
	for program, code := range map[string]surface.Code{"/no/such/chrome": surface.InvalidArgs, "false": surface.ActionFailed} {
		r := newRig(t, "ACTION_BROWSER="+program)
		if failure := r.Refused(code, "browser", "open", r.URL); failure.Suggestion == "" {
			t.Errorf("%s gave no advice: %v", program, failure)
		}
	}
}

func TestChromeInAWindow(t *testing.T) {
	t.Parallel()
	desktop := testrig.StartDesktop(t)
	r := newRig(t, desktop.Env...)
	r.typist = desktop.UserIsTyping()
	r.runPageTests(t, nil)
	t.Run("a link to a new tab", func(t *testing.T) { opensATabBehind(r.in(t)) })
	onTop(t, desktop)
	t.Run("selected", func(t *testing.T) { worksASelectedTab(r.in(t), desktop) })

	r.visit("content.html")
	var window envelope
	testrig.Until(t, "the window's own controls", func() bool {
		window = r.snapshot()
		return strings.Contains(fmt.Sprint(window.AX["toolbar"]), "Reload") && strings.Contains(fmt.Sprint(window.AX["tabs"]), "Content")
	})
	r.isOnScreen(desktop)
	r.do("browser", "close")
	if pages := r.pages(); len(pages) > 0 {
		t.Errorf("%v is still open", pages)
	}
}

func TestChromeKeepsTheFocusOnlyIfThePersonGaveIt(t *testing.T) {
	t.Parallel()
	desktop := testrig.StartDesktop(t)
	r := newRig(t, desktop.Env...)
	typist := desktop.UserIsTyping()
	r.tab = r.open("dialogs.html").Surface.ID
	waiting := func() bool { return r.pages()[0].Status == surface.StatusWaiting }
	active := func() string { return desktop.Run("xdotool", "getactivewindow") }
	own := active()

	r.do("click", "Later")
	r.gate <- struct{}{}
	testrig.Until(t, "the late dialog", waiting)
	testrig.UntilEqual(t, own, active)
	r.do("browser", "dialog", "accept")
	r.heard("after late")
	testrig.UntilEqual(t, own, active)
	typist.Undisturbed()

	r.do("focus", "--allow=focus")
	ask := r.named("button", "Ask")[0].Rect
	desktop.Run("xdotool", "mousemove", strconv.Itoa(ask.X+ask.W/2), strconv.Itoa(ask.Y+ask.H/2), "click", "1")
	testrig.Until(t, "the person's own dialog", waiting)
	// Chrome ignores input to a dialog that has only just opened.
	testrig.Until(t, "the person's Enter in the browser", func() bool {
		desktop.Run("xdotool", "key", "Return")
		return !waiting()
	})
	if typed := typist.Typed(); strings.Contains(typed, "\r") {
		t.Errorf("the terminal got %q", typed)
	}
}

// onTop waits until no window lies over the one that has the focus.
func onTop(t *testing.T, desktop *testrig.Desktop) {
	t.Helper()
	last := func(property string) string {
		words := strings.Fields(desktop.Run("xprop", "-root", property))
		return words[len(words)-1]
	}
	testrig.UntilEqual(t, last("_NET_ACTIVE_WINDOW"), func() string { return last("_NET_CLIENT_LIST_STACKING") })
}

// isOnScreen has the real pointer visit a rectangle's corners, and checks what the page saw.
func (r *rig) isOnScreen(desktop *testrig.Desktop) {
	r = r.in(r.T.(*testing.T))
	r.visit("target.html")
	rect := r.named("button", "Mark")[0].Rect
	for i, corner := range [][2]int{{rect.X + 2, rect.Y + 2}, {rect.X + rect.W - 3, rect.Y + rect.H - 3}} {
		desktop.Run("xdotool", "mousemove", strconv.Itoa(corner[0]), strconv.Itoa(corner[1]), "click", "1")
		// Firefox drops a click that comes while the page is telling of the last.
		r.heard([]string{"2,2", "97,37"}[:i+1]...)
		r.snapshot()
	}
}
