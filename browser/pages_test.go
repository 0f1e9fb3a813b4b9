package browser_test

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// pageTests is what every way of reaching a browser must pass. A test with no page visits its own.
var pageTests = []struct {
	name, page string
	run        func(*rig)
}{
	{"form", "form.html", fillsAForm},
	{"values that do not fit", "form.html", refusesValuesThatDoNotFit},
	{"fields that wait for change", "change.html", commitsAFill},
	{"password", "form.html", keepsAPasswordInThePage},
	{"fields named like DOM properties", "shadowing.html", submitsAFormThatHidesItsProperties},
	{"text widgets", "widgets.html", editsTextWidgets},
	{"choices", "widgets.html", choosesInCustomWidgets},
	{"drop-downs that hold their lists", "dropdowns.html", usesDropDownsThatHoldTheirLists},
	{"pointer", "widgets.html", usesThePointer},
	{"drag", "widgets.html", drags},
	{"what a click does", "clicks.html", clicksAsAPersonDoes},
	{"what only a real pointer does", "clicks.html", dragsAsAPersonDoes},
	{"controls inside a target", "cards.html", keepsOffInnerControls},
	{"inputs under their own widgets", "veiled.html", reachesVeiledInputs},
	{"controls with no role", "unmarked.html", findsUnmarkedControls},
	{"controls with only a listener", "unmarked.html", findsListeningControls},
	{"closed shadow roots", "closed.html", entersClosedRoots},
	{"several options", "lists.html", selectsSeveralOptions},
	{"values that change later", "late.html", verifiesOnlyWhatLasts},
	{"suggestions after a fill", "late.html", leavesSuggestionsAndEditorsOpen},
	{"record changed at the last moment", "detail.html", refusesARecordChangedUnderThePointer},
	{"what is left out", "deep.html", saysWhatItLeftOut},
	{"upload", "widgets.html", uploads},
	{"scroll", "widgets.html", scrolls},
	{"traps", "traps.html", refusesTraps},
	{"disabled from above", "disabled.html", inheritsDisabled},
	{"css", "traps.html", findsByCSS},
	{"frames", "frames.html", actsInFrames},
	{"frames out of view", "", scrollsToTargetsInFrames},
	{"frames under covers", "", refusesCoveredTargetsInFrames},
	{"frames drawn to scale", "", measuresScaledFrames},
	{"frames pointed at to scale", "", pointsIntoScaledFrames},
	{"frames that are turned", "", refusesTurnedFrames},
	{"point out of view", "plans.html", scrollsToAPoint},
	{"reused rows", "list.html", followsRowsAndNotNodes},
	{"row reused at the last moment", "list.html", survivesARowReusedUnderThePointer},
	{"dialogs", "dialogs.html", reportsDialogs},
	{"late dialogs", "dialogs.html", reportsLateDialogs},
	{"names", "names.html", computesNames},
	{"extract", "content.html", extracts},
	{"markdown", "article.html", readsMarkdown},
	{"capture", "content.html", captures},
	{"capture a full page", "tall.html", capturesAFullPage},
	{"capture out of view", "tall.html", keepsItsScrollBarThroughACapture},
	{"history", "", goesThroughItsHistory},
	{"the browser's own keys", "", doesTheJobOfShortcuts},
	{"reload after a form", "tools.html", sendsNoFormTwice},
	{"size and colours", "tools.html", resizes},
	{"script", "tools.html", runsAScript},
	{"navigation", "content.html", followsALink},
}

// runPageTests runs them in one tab. The reasons name those that a transport cannot pass.
func (r *rig) runPageTests(t *testing.T, reasons map[string]string) {
	r.tab = r.open("content.html").Surface.ID
	for _, test := range pageTests {
		t.Run(test.name, func(t *testing.T) {
			if reason := reasons[test.name]; reason != "" {
				t.Skip(reason)
			}
			inner := r.in(t)
			if test.page != "" {
				inner.visit(test.page)
			}
			test.run(inner)
			r.undisturbed()
		})
	}
}

func fillsAForm(r *rig) {
	const guest = `Zoë "O'Neil" </script> ${x} 😀`
	r.verified("fill", "Guest", guest)
	r.verified("select", "Room", "double")
	r.verified("check", "Late arrival")
	r.verified("check", "Breakfast")
	r.verified("check", "Breakfast")
	r.verified("check", "Cash")
	r.do("click", "Book")
	r.verified("uncheck", "Late arrival")
	r.verified("fill", "Guest", "Al")
	r.do("type", "--into", "Guest", "ma B.", "--enter")
	r.heard(guest+"|Double|true|true|cash", "Alma B.|Double|false|true|cash")
}

func submitsAFormThatHidesItsProperties(r *rig) {
	r.snapshot()
	r.verified("fill", "Query", "tea")
	r.do("click", "Search")
	r.do("click", "css=form button")
	r.heard("sent tea", "sent tea")
}

func refusesValuesThatDoNotFit(r *rig) {
	r.refused(surface.NotActionable, "fill", "Code", "Z")
	r.refused(surface.NotActionable, "select", "Room", "Suite")
	r.refused(surface.ElementNotFound, "select", "Room", "Attic")
	r.refused(surface.InvalidArgs, "fill", "Floor", "123")
	r.refused(surface.InvalidArgs, "fill", "Nights", "many")
	r.refused(surface.InvalidArgs, "fill", "Guest", "two\nlines")
	r.verified("fill", "Floor", "12")
	r.refused(surface.InvalidArgs, "type", "--into", "Floor", "3")
	r.do("click", "Report")
	r.heard("floor=12 secret=made-up-secret")
}

func commitsAFill(r *rig) {
	r.verified("fill", "Title", "Plan")
	r.heard("title=Plan", "left")
	if failure := r.JSON(nil, "fill", "Tag", "abcdef", longTimeout); failure == nil || failure.Code != surface.VerifyFailed {
		r.T.Errorf("a value that the page cut gave %v", failure)
	}
	r.do("click", "Done")
	r.heard("title=Plan", "left", "left", "done")
}

func keepsAPasswordInThePage(r *rig) {
	r.verified("fill", "Password", "second-secret")
	for _, args := range [][]string{{"snapshot", "--json"}, {"read"}, {"read", "Password"}, {"extract", "text"}, {"find", "secret"}} {
		if exit := r.Run(args...); strings.Contains(exit.Stdout+exit.Stderr, "-secret") {
			r.T.Errorf("%q shows the password: %+v", args, exit)
		}
	}
	r.do("click", "Report")
	r.heard("floor= secret=second-secret")
}

func editsTextWidgets(r *rig) {
	r.verified("fill", "Nickname", "")
	r.verified("fill", "Notes", "new")
	r.do("click", "Report")
	r.verified("fill", "Nickname", "Mo")
	r.do("type", "--into", "Notes", " words")
	r.do("type", "--into", "Search", "aB")
	r.do("press", "--into", "Search", "Escape")
	r.do("click", "Report")
	r.verified("fill", "Volume", "70")
	r.heard("state= notes=new keys=", "state=Mo notes=new words keys=a,B,Escape,", "volume=70")
	r.fillsTo("QUIET", "Shout", "quiet")
}

func choosesInCustomWidgets(r *rig) {
	r.verified("select", "Fruit", "pear")
	r.verified("select", "Views", "Timeline")
	r.Refused(surface.ElementNotFound, "select", "Fruit", "Plum", longTimeout)
	r.heard("Pear", "Timeline")
}

func usesThePointer(r *rig) {
	r.do("click", "Pad")
	r.do("hover", "Tile")
	r.heard("pointerdown", "pointerup", "entered")
	r.do("click", "Tile", "--double")
	r.do("click", "Tile", "--right")
	r.heard("pointerdown", "pointerup", "entered", "double", "menu")
}

func drags(r *rig) {
	r.verified("drag", "Card", "Done")
	r.do("drag", "Knob", "Socket")
	r.heard("dropped card", "held=true")
}

func uploads(r *rig) {
	file := filepath.Join(r.dir, "a file.txt")
	if err := os.WriteFile(file, []byte("its contents"), 0o600); err != nil {
		r.T.Fatal(err)
	}
	r.refused(surface.InvalidArgs, "upload", "css=[type=file]", file+".missing")
	r.refused(surface.InvalidArgs, "upload", "css=[type=file]", file, file)
	r.do("upload", "Avatar", file)
	r.heard("its contents")
}

func scrolls(r *rig) {
	r.do("click", "Deep")
	r.verified("scroll", "History", "top")
	r.do("click", "Where")
	r.verified("scroll", "History", "down")
	r.do("click", "Where")
	r.heard("deep", "top=false", "top=true")
}

func refusesTraps(r *rig) {
	r.refused(surface.AmbiguousTarget, "click", "Wipe")
	for name, check := range map[string]string{"Off": "enabled", "Greyed": "enabled", "Unseen": "visible", "Under": "covered"} {
		if failure := r.refused(surface.NotActionable, "click", name); failure.Details["check"] != check {
			r.T.Errorf("%s was refused by %v", name, failure.Details)
		}
	}
	r.refused(surface.NotActionable, "fill", "Veiled", "x")
	r.do("click", "Test > Wipe", "--dry-run")
	r.do("click", "Live > button:Wipe")
	r.do("click", "In shadow")
	r.heard("wipe live", "shadow")
}

func inheritsDisabled(r *rig) {
	for role, names := range map[surface.Role][]string{
		"button": {"Off below", "Off unseen", "Off in a cell", "Off in hiding", "On in hiding", "Off in a slot", "Off itself", "On after"},
		"option": {"On choice", "Off choice"},
	} {
		for _, name := range names {
			if node := r.named(role, name)[0]; node.Is(surface.StateDisabled) != strings.HasPrefix(name, "Off") {
				r.T.Errorf("%s has the states %v", name, node.States)
			}
		}
	}
}

func findsByCSS(r *rig) {
	if text := r.Run("read", "css=[data-kind=sum]").Stdout; text != "42\n" {
		r.T.Errorf("read gave %q", text)
	}
	r.refused(surface.AmbiguousTarget, "click", "css=fieldset > button")
	r.refused(surface.ElementNotFound, "click", "css=#nothing")
	r.refused(surface.InvalidArgs, "click", "css=a[")
	for _, scope := range [][]string{nil, {"-s", r.tab}} {
		var found struct{ Candidates []surface.Candidate }
		r.OK(&found, append([]string{"find", "css=fieldset > button"}, scope...)...)
		if len(found.Candidates) < 2 || found.Candidates[0].Label != "Wipe" {
			r.T.Errorf("find gave %+v", found)
		}
	}
	r.refused(surface.InvalidArgs, "find", "css=a[")
	r.do("click", "Test > css=button")
	r.do("click", r.named("button", "Wipe")[1].Selector)
	r.do("click", r.named("button", "In shadow")[0].Selector)
	r.heard("wipe test", "wipe live", "shadow")
}

func actsInFrames(r *rig) {
	for _, frame := range []string{"Same", "Other"} {
		r.verified("fill", frame+" > Word", frame)
		r.do("click", frame+" > Send")
	}
	r.heard("?same Same", "?other Other")
	send := r.named("button", "Send")[1].Ref
	r.do("click", "Reload other")
	testrig.Until(r.T, "the frame's next page", func() bool { return strings.Contains(r.Run("read").Stdout, "?other2") })
	r.refused(surface.StaleRef, "click", send)
}

func followsRowsAndNotNodes(r *rig) {
	remove := r.named("button", "Remove")
	r.do("click", "Recycle")
	r.do("click", remove[0].Ref)
	r.do("click", "Move")
	r.do("click", remove[2].Ref)
	r.do("click", "Replace")
	r.refused(surface.StaleRef, "click", remove[2].Ref)
	r.heard("remove ant", "remove cat")
	r.do("browser", "goto", r.URL+"/list.html")
	r.refused(surface.StaleRef, "click", remove[1].Ref)
}

func survivesARowReusedUnderThePointer(r *rig) {
	ant := r.named("button", "Remove")[0].Ref
	r.do("click", "Recycle on approach")
	r.do("click", ant)
	r.heard("remove ant")
}

func reportsDialogs(r *rig) {
	if dialog := r.do("click", "Ask").Dialog; dialog == nil || *dialog != (surface.Dialog{Type: "confirm", Text: "Sure?"}) {
		r.T.Fatalf("the click reported %v", dialog)
	}
	for _, args := range [][]string{{"click", "Other"}, {"snapshot"}, {"browser", "goto", r.URL}} {
		if failure := r.refused(surface.DialogOpen, args...); !strings.Contains(failure.Message, "Sure?") {
			r.T.Errorf("%q said %q", args, failure.Message)
		}
	}
	r.do("browser", "dialog", "dismiss")
	r.do("click", "Rename")
	r.do("browser", "dialog", "accept", "Ada")
	r.refused(surface.ElementNotFound, "browser", "dialog", "accept")
	r.do("click", "Rename")
	r.do("browser", "dialog", "accept")
	r.do("click", "Rename")
	r.do("browser", "dialog", "accept", "")
	r.heard("sure=false", "name=Ada", "name=Bo", "name=")
}

func reportsLateDialogs(r *rig) {
	r.do("click", "Later")
	r.gate <- struct{}{}
	testrig.Until(r.T, "the page waiting", func() bool {
		return slices.ContainsFunc(r.pages(), func(s surface.Surface) bool { return s.Status == surface.StatusWaiting && s.Question == "Late" })
	})
	r.refused(surface.DialogOpen, "click", "Other")
	r.do("browser", "dialog", "accept")
	r.heard("after late")
	if dialog := r.do("browser", "goto", r.URL+"/dialogs.html?load").Dialog; dialog == nil || dialog.Text != "Welcome" {
		r.T.Fatalf("loading reported %v", dialog)
	}
	r.do("browser", "dialog", "accept")
	r.heard("after late", "loaded")
}

func extracts(r *rig) {
	for kind, want := range map[string]string{
		"links":  r.URL + "/form.html\tBook now\n" + r.URL + "/inner.html\tElsewhere\n",
		"images": r.URL + "/logo.png\tLogo\n\tNear\n\tFar\n",
		"table":  "Item\tCost\nTea\t3\n",
		"text":   "Prices\nPlain bold text.\n",
	} {
		if got := r.Run("extract", kind); !strings.HasPrefix(got.Stdout, want) {
			r.T.Errorf("%s gave %+v, want %q", kind, got, want)
		}
	}
	if page := r.snapshot().Semantic; page["title"] != "Content" || page["url"] != r.URL+"/content.html" || page["loading"] != false {
		r.T.Errorf("the page is described as %v", page)
	}
}

func captures(r *rig) {
	for name, want := range map[string]string{"Near": "(60,40) 0 200 0", "Far": "(50,30) 0 0 200"} {
		file := filepath.Join(r.dir, name+".png")
		r.do("capture", name, "-o", file)
		picture, err := png.Decode(strings.NewReader(testrig.Contents(file)))
		if err != nil {
			r.T.Fatal(err)
		}
		// A box that starts between two pixels takes one more.
		size := picture.Bounds().Size().Div(10).Mul(10)
		for _, corner := range [][2]int{{1, 1}, {size.X - 2, size.Y - 2}} {
			red, green, blue, _ := picture.At(corner[0], corner[1]).RGBA()
			if got := fmt.Sprint(size, red>>8, green>>8, blue>>8); got != want {
				r.T.Errorf("%s at %v is %s, want %s", name, corner, got, want)
			}
		}
	}
}

// capturesAFullPage takes a page that needs two strips, from a place that it has been scrolled to.
func capturesAFullPage(r *rig) {
	file := filepath.Join(r.dir, "full.png")
	r.do("scroll", "Middle")
	r.do("capture", "--full-page", "-o", file, longTimeout)
	picture, err := png.Decode(strings.NewReader(testrig.Contents(file)))
	if err != nil || picture.Bounds().Dy() != 9000 {
		r.T.Fatalf("%v: %v", picture.Bounds(), err)
	}
	for y, want := range map[int]string{0: "200 0 0", 7999: "0 200 0", 8000: "0 0 200", 8999: "0 0 200"} {
		red, green, blue, _ := picture.At(5, y).RGBA()
		if got := fmt.Sprint(red>>8, green>>8, blue>>8); got != want {
			r.T.Errorf("row %d is %s, want %s", y, got, want)
		}
	}
	r.refused(surface.InvalidArgs, "capture", "Middle", "--full-page", "-o", file)
}

func followsALink(r *rig) {
	r.do("click", "Book now")
	r.verified("fill", "Guest", "Bo")
	r.do("press", "Enter")
	r.heard("Bo|Single|false|false|card")
}
