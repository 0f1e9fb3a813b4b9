package browser_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestCamofox(t *testing.T) {
	t.Parallel()
	c := startCamofox(t)
	theirs := c.add("mail", barePage{})
	const noDialogs = "Camofox dismisses each dialog by itself"
	const onlyMiddle = "Camofox makes only plain clicks, in the middle of a target"
	const noTools = "Action offers this only in Chrome and Firefox"
	const noFrames = "Camofox evaluates only in the top frame"
	c.runPageTests(t, map[string]string{
		"what a click does": onlyMiddle, "what only a real pointer does": onlyMiddle, "controls inside a target": onlyMiddle, "several options": onlyMiddle,
		"pointer": "Camofox makes only single left clicks", "drag": "Camofox has no route for it", "upload": "Camofox picks the input by itself",
		"history": noTools, "the browser's own keys": noTools, "reload after a form": noTools, "size and colours": noTools, "script": noTools,
		"capture out of view": noTools,
		"frames":              noFrames, "dialogs": noDialogs, "late dialogs": noDialogs,
		"frames out of view": noFrames, "frames under covers": noFrames, "frames drawn to scale": noFrames,
		"markdown": noFrames, "frames pointed at to scale": noFrames, "frames that are turned": noFrames,
		"controls with only a listener": "Camofox does not show listeners", "closed shadow roots": "Camofox does not show them",
		"point out of view": onlyMiddle, "inputs under their own widgets": onlyMiddle,
	})
	for _, test := range []struct {
		name, page string
		run        func(*fakeCamofox, *rig)
	}{
		{"input takes its routes", "form.html", (*fakeCamofox).takesItsRoutes},
		{"no forced click", "covers.html", (*fakeCamofox).forcesNoClick},
		{"no second or late click", "covers.html", (*fakeCamofox).clicksOnceAndInTime},
		{"cancelled dialogs", "dialogs.html", (*fakeCamofox).tellsOfDialogs},
		{"a password in a dialog", "echoes.html", (*fakeCamofox).concealsAPasswordInADialog},
		{"an upload clicks nothing", "choosers.html?alone", (*fakeCamofox).clicksNothingForAnUpload},
		{"errors", "form.html", (*fakeCamofox).mapsErrors},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := c.in(t)
			r.visit(test.page)
			test.run(c, r)
		})
	}
	t.Run("the manual", func(t *testing.T) { clicksAsTheManualShows(c.in(t)) })
	t.Run("only its own tabs", func(t *testing.T) { c.closesOnlyItsOwn(c.in(t), theirs) })
	_ = filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() && strings.Contains(testrig.Contents(path), camofoxKey) {
			t.Errorf("%s holds the access key", path)
		}
		return nil
	})
}

func (c *fakeCamofox) takesItsRoutes(r *rig) {
	clicks, texts, keys := c.received("click"), c.received("type"), c.received("press")
	r.verified("fill", "Guest", "Old")
	r.do("press", "ctrl+a", "Z")
	r.do("type", "--into", "Guest", "oë")
	r.do("click", "Book")
	r.heard("Zoë|Single|false|false|card")
	if got := []int{c.received("click") - clicks, c.received("type") - texts, c.received("press") - keys}; !slices.Equal(got, []int{1, 3, 1}) {
		r.T.Errorf("its routes for clicks, text and keys were taken %v times", got)
	}
	for _, args := range [][]string{{"click", "Book", "--double"}, {"click", "Book", "--right"}, {"hover", "Book"}, {"type", "--into", "Guest", strings.Repeat("x", 401)}} {
		r.refused(surface.ActionNotSupported, args...)
	}
	r.refused(surface.InvalidArgs, "fill", "Guest", strings.Repeat("x", 110<<10))
	r.refused(surface.InvalidArgs, "browser", "goto", "./testdata/site/form.html")
	r.heard("Zoë|Single|false|false|card")
}

func (c *fakeCamofox) forcesNoClick(r *rig) {
	r.refused(surface.NotActionable, "click", "Wide")
	for _, kind := range []string{"box", "frame"} {
		r.visit("covers.html")
		before := c.received("click")
		c.onNext("click", func(tab *camofoxTab, usual func() any) any { tab.run("cover('" + kind + "')"); return usual() })
		// Once it is covered, the command waits out its time.
		for _, timeout := range []string{"600ms", "3s", "20s"} {
			failure := r.JSON(nil, "click", "Pay", "--timeout", timeout)
			if failure == nil || failure.Code == surface.NotActionable && (failure.Details["check"] != "covered" || failure.Delivery != surface.NotDelivered) {
				r.T.Fatalf("under a %s it gave %#v", kind, failure)
			} else if failure.Code == surface.NotActionable {
				break
			}
		}
		if c.received("click") != before+1 {
			r.T.Errorf("under a %s Camofox was asked for %d clicks", kind, c.received("click")-before)
		}
		r.do("click", "End")
	}
	r.heard("end", "end")
}

func (c *fakeCamofox) clicksOnceAndInTime(r *rig) {
	c.onNext("click", func(_ *camofoxTab, usual func() any) any { usual(); return usual() })
	r.do("click", "Pay")
	r.heard("paid")

	late := make(chan struct{})
	c.onNext("click", func(_ *camofoxTab, usual func() any) any { <-late; return usual() })
	for _, timeout := range []string{"500ms", "3s", "20s"} {
		before := c.received("click")
		if failure := r.JSON(nil, "click", "Pay", "--timeout", timeout); c.received("click") > before {
			if failure == nil || failure.Delivery != surface.Uncertain {
				r.T.Errorf("a click that was still under way gave %#v", failure)
			}
			break
		}
	}
	close(late)
	r.do("click", "End")
	r.heard("paid", "end")
}

func (c *fakeCamofox) tellsOfDialogs(r *rig) {
	for _, test := range []struct {
		question string
		args     []string
	}{{"Sure?", []string{"click", "Ask"}}, {"Name?", []string{"press", "Enter", "--into", "Rename"}}, {"Really?", []string{"click", "Soon"}}} {
		failure := r.JSON(nil, append(test.args, longTimeout)...)
		if failure == nil || failure.Delivery != surface.Delivered || !strings.Contains(failure.Message, test.question) {
			r.T.Errorf("%q gave %#v", test.args, failure)
		}
	}
	if said := r.warnings("click", "Notify"); !strings.Contains(said, "Saved") {
		r.T.Errorf("an alert warned %q", said)
	}
	if said := r.warnings("click", "Other"); said != "" {
		r.T.Errorf("a plain click warned %q", said)
	}
	r.heard("sure=false", "name=null", "soon=false", "told", "other")
	for _, tab := range c.openTabs() {
		if tab.session != "" && tab.run("String(confirm).includes('confirm')") != true {
			r.T.Error("the page has not got its own confirm back")
		}
	}
}

func (*fakeCamofox) concealsAPasswordInADialog(r *rig) {
	r.do("fill", "Password", echoedPassword)
	r.saysWithoutThePassword("Not …", "click", "Alert")
	r.saysWithoutThePassword("Never …", "click", "Clear and alert")
	r.saysWithoutThePassword("Use …", "fill", "Again", "Other "+echoedPassword)
}

func (*fakeCamofox) clicksNothingForAnUpload(r *rig) {
	r.refused(surface.ActionNotSupported, "upload", "Send inside", "testdata/site/tell.js")
	r.do("click", "Send inside")
	r.heard("sent")
}

func (c *fakeCamofox) mapsErrors(r *rig) {
	const typed = "typed-words"
	for _, test := range []struct {
		route    string
		status   int
		theirs   string
		code     surface.Code
		delivery surface.Delivery
	}{
		{"type", 409, "page_changed", surface.StaleRef, surface.Uncertain},
		{"type", 410, "tab_timeout", surface.SurfaceNotFound, surface.Uncertain},
		{"type", 410, "browser_restarted", surface.SurfaceNotFound, surface.NotDelivered},
		{"type", 422, "element_not_actionable", surface.NotActionable, surface.Uncertain},
		{"type", 503, "concurrency_timeout", surface.AppUnresponsive, surface.NotDelivered},
		{"type", 401, "", surface.PermDenied, surface.NotDelivered},
		{"type", 500, "", surface.ActionFailed, surface.Uncertain},
		// The guard knows that no press came.
		{"click", 500, "", surface.ActionFailed, surface.NotDelivered},
		{"click", 200, "", surface.ActionFailed, surface.Uncertain},
	} {
		c.onNext(test.route, func(*camofoxTab, func() any) any {
			return camofoxFailure{test.status, typed + camofoxKey, test.theirs}
		})
		failure := r.JSON(nil, append(map[string][]string{"type": {"fill", "Guest", typed}, "click": {"click", "Book"}}[test.route], longTimeout)...)
		if failure == nil || failure.Code != test.code || failure.Delivery != test.delivery ||
			strings.Contains(failure.Message+failure.Suggestion, typed) || strings.Contains(failure.Message+failure.Suggestion, camofoxKey) {
			r.T.Errorf("%+v gave %#v", test, failure)
		}
	}
	// Nor is a success believed while the guard cannot be asked.
	c.onNext("click", func(*camofoxTab, func() any) any {
		c.onNext("evaluate", func(*camofoxTab, func() any) any { return camofoxFailure{503, "", "concurrency_timeout"} })
		return object{"ok": true}
	})
	if failure := r.JSON(nil, "click", "Book", longTimeout); failure == nil || failure.Delivery != surface.Uncertain {
		r.T.Errorf("an unconfirmed click gave %#v", failure)
	}
	// The page had this one, whatever the service says.
	c.onNext("click", func(_ *camofoxTab, usual func() any) any { usual(); return camofoxFailure{409, "", "page_changed"} })
	r.do("click", "Book")
	r.heard("|Single|false|false|card")
}

func (c *fakeCamofox) closesOnlyItsOwn(r *rig, theirs string) {
	for id, tab := range c.openTabs() {
		if id != theirs {
			c.add(tab.group, barePage{})
		}
	}
	if pages := r.pages(); len(pages) != 2 {
		r.T.Errorf("with one pop-up, the pages are %v", pages)
	}
	for len(c.openTabs()) < 10 {
		c.add("mail", barePage{})
	}
	r.Refused(surface.PolicyDenied, "browser", "open", r.URL, "--engine=camofox", longTimeout)
	r.do("browser", "close")
	for _, tab := range c.openTabs() {
		if tab.group != "mail" {
			r.T.Errorf("a tab of %s is still open", tab.group)
		}
	}
	if left := len(c.openTabs()); left != 8 {
		r.T.Errorf("%d of their 8 tabs are left", left)
	}
}

func TestCamofoxThatCannotBeUsed(t *testing.T) {
	t.Parallel()
	var followed atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { followed.Store(true) }))
	defer elsewhere.Close()
	r := newRig(t, "CAMOFOX_ACCESS_KEY="+camofoxKey, "HTTP_PROXY="+elsewhere.URL)
	for _, test := range []struct {
		says   string
		code   surface.Code
		answer http.HandlerFunc
	}{
		{"redirect", surface.PolicyDenied, http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP},
		{"access key", surface.PermDenied, func(w http.ResponseWriter, r *http.Request) {
			reply(w, 401, object{"error": r.Header.Get("Authorization")})
		}},
		{"is not Camofox", surface.ActionFailed, http.NotFound},
		{"is not Camofox", surface.ActionFailed, func(w http.ResponseWriter, _ *http.Request) { reply(w, 200, object{}) }},
	} {
		service := httptest.NewServer(test.answer)
		r.pointAt(service)
		failure := r.Refused(test.code, "browser", "open", r.URL, "--engine=Camofox", longTimeout)
		if !strings.Contains(failure.Message, test.says) || strings.Contains(failure.Message, camofoxKey) || followed.Load() {
			t.Errorf("it said %q, want %q; another server was asked: %v", failure.Message, test.says, followed.Load())
		}
		service.Close()
	}
	r.Refused(surface.InvalidArgs, "browser", "open", r.URL, "--engine=camofox", "--profile=work")
}
