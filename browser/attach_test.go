package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// ownChrome is the folder of a browser that stands for the person's.
func (r *rig) ownChrome() string {
	folder := filepath.Join(r.dir, "own 'chrome'")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		r.T.Fatal(err)
	}
	return folder
}

// ownFlags start it with none of Action's help for pages in the background.
func (r *rig) ownFlags(more ...string) []string {
	flags := []string{
		"--user-data-dir=" + r.ownChrome(), "--no-first-run", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return append(flags, more...)
}

// attachInVain attaches a browser that cannot pair yet. On a slow machine the time can be up before it has begun.
func (r *rig) attachInVain(flags ...string) (failure *surface.Error) {
	r.T.Helper()
	for _, timeout := range []string{"50ms", "1s", "5s"} {
		if failure = r.JSON(nil, append([]string{"browser", "attach", "--timeout", timeout}, flags...)...); failure != nil && failure.Details["extension"] != nil {
			return failure
		}
	}
	r.T.Fatalf("%q gave %#v", flags, failure)
	return nil
}

func TestAnAttachedChrome(t *testing.T) {
	t.Parallel()
	desktop := testrig.StartDesktop(t)
	r := newRig(t, desktop.Env...)
	r.flags = []string{"--profile", "attached"}
	r.Refused(surface.SurfaceNotFound, "browser", "open", r.URL, "--profile", "attached")

	waiting := r.attachInVain("--data-dir", r.ownChrome())
	if waiting.Code != surface.Timeout || !strings.Contains(waiting.Suggestion, `"Load unpacked"`) {
		t.Fatalf("with no extension loaded it gave %#v", waiting)
	}
	extension, _ := waiting.Details["extension"].(string)
	desktop.Spawn(testrig.Chromium(t), r.ownFlags("--load-extension="+extension, r.URL+"/form.html")...)
	if exit := r.Run("browser", "attach", "--timeout=90s"); !strings.Contains(exit.Stdout, "Paired") {
		t.Fatalf("it gave %+v", exit)
	}
	desktop.Window("Booking")
	r.typist = desktop.UserIsTyping()
	own := r.pages()[0].ID

	t.Run("the person's tab is worked and never closed", func(t *testing.T) {
		r := r.in(t)
		r.verified("fill", "Guest", "Bo", "-s", own)
		r.do("click", "Book", "-s", own)
		r.heard("Bo|Single|false|false|card")
		r.Refused(surface.PolicyDenied, "browser", "close", "-s", own)
		if closed := r.Run("browser", "close").Stdout; strings.Contains(closed, own) {
			t.Errorf("it gave %q", closed)
		}
		r.typist.Undisturbed()
	})
	t.Run("file choosers", func(t *testing.T) {
		r := r.in(t)
		r.tab = own
		answersChoosers(r)
		r.visit("form.html")
	})
	const takesFocus = "Chrome takes the focus for a dialog, so these run after the focus has been checked"
	r.runPageTests(t, map[string]string{"dialogs": takesFocus, "late dialogs": takesFocus})
	t.Run("a link to a new tab", func(t *testing.T) { opensATabBehind(r.in(t)) })
	t.Run("a command of more than a megabyte", func(t *testing.T) {
		r := r.in(t)
		r.visit("widgets.html")
		r.Stdin = strings.Repeat(`<"é😀`, 70_000)
		r.verified("fill", "Nickname", "--stdin")
		r.do("click", "Report")
		r.heard("state=" + r.Stdin + " notes=draft keys=")
	})
	for name, test := range map[string]func(*rig){"dialogs at last": reportsDialogs, "late dialogs at last": reportsLateDialogs} {
		t.Run(name, func(t *testing.T) {
			r := r.in(t)
			r.visit("dialogs.html")
			test(r)
		})
	}

	r.do("browser", "close")
	if pages := r.pages(); len(pages) != 1 || pages[0].ID != own {
		t.Errorf("what is left is %v", pages)
	}
	r.do("browser", "detach")
	left, _ := filepath.Glob(filepath.Join(r.ownChrome(), "NativeMessagingHosts", "*"))
	if _, err := os.Stat(extension); err == nil || len(left) > 0 || len(r.pages()) > 0 {
		t.Errorf("detaching left the extension (%v), %q or %v", err == nil, left, r.pages())
	}
	desktop.Window("Booking")

	// The extension has let go of the tab, or it could not be taken again.
	r.OK(nil, "browser", "attach", "--data-dir", r.ownChrome(), "--timeout=90s")
	r.verified("fill", "Guest", "Cy", "-s", r.pages()[0].ID)
}

func TestTheCompanionInAProfileOfActions(t *testing.T) {
	t.Parallel()
	desktop := testrig.StartDesktop(t)
	r := newRig(t, desktop.Env...)
	var made struct{ Profile struct{ Path string } }
	r.OK(&made, "browser", "profile", "create", "work")
	_ = r.attachInVain("--profile", "work")
	// The launcher leaves a mark when its host has ended.
	launcher, mark := filepath.Join(made.Profile.Path, "..", "..", "attached", "host"), filepath.Join(r.dir, "ended")
	script := strings.Replace(testrig.Contents(launcher), "exec ", "", 1) + "echo $? >" + mark + "\n"
	if err := os.WriteFile(launcher, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	r.open("form.html", "--profile", "work", "--headless")
	testrig.UntilEqual(t, "0\n", func() string { return testrig.Contents(mark) })
	if pages := r.pages(); len(pages) != 1 {
		t.Errorf("with the pipe driving it, the tabs are %v", pages)
	}
	r.do("browser", "close")

	// This puts the launcher back.
	_ = r.attachInVain()
	testrig.Until(t, "the profile to be free", func() bool { return r.JSON(nil, "browser", "profile", "launch", "work", r.URL+"/form.html") == nil })
	r.OK(nil, "browser", "attach", "--timeout=90s")
	testrig.UntilEqual(t, 1, func() int { return len(r.pages()) })
	browser := r.pages()[0].PID
	t.Cleanup(func() {
		testrig.Signal(t, browser, syscall.SIGTERM)
		testrig.Until(t, "the browser's end", func() bool { return !isAlive(browser) })
	})
	desktop.Window("Booking")
	page := r.pages()[0].ID
	r.do("click", "Book", "-s", page)
	r.heard("|Single|false|false|card")
}

func TestAttachRefusesWhatCouldNeverPair(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	profile := filepath.Join(r.ownChrome(), "Default")
	if err := os.CopyFS(profile, fstest.MapFS{"Preferences": {}}); err != nil {
		t.Fatal(err)
	}
	for _, flags := range [][]string{
		{}, {"--browser", "firefox"}, {"--data-dir", profile}, {"--data-dir", profile + "x"}, {"--profile", "none"}, {"--profile", "default", "--data-dir", r.ownChrome()},
	} {
		r.Refused(surface.InvalidArgs, append([]string{"browser", "attach"}, flags...)...)
	}
	r.Refused(surface.InvalidArgs, "browser", "profile", "create", "Attached")
	r.do("browser", "attach", "--data-dir", r.ownChrome(), "--dry-run")
	if said := r.Run("browser", "detach").Stdout; said != "No browser is attached.\n" {
		t.Errorf("after a dry run, detach said %q", said)
	}
	if exit := r.Run("browser-companion", r.dir); exit.Code == 0 || exit.Stdout != "" {
		t.Errorf("with nothing attached the host gave %+v", exit)
	}
	if steps := r.Run("browser", "attach", "--data-dir", r.ownChrome(), "--timeout=1s").Stdout; !strings.Contains(steps, "chrome://extensions") {
		t.Errorf("while it waited it said %q", steps)
	}
	r.Refused(surface.NotActionable, "browser", "attach", "--data-dir", r.dir)
}
