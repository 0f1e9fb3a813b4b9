package browser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func clicksAsAPersonDoes(r *rig) {
	r.do("click", "Subject", "--at", "3,10")
	r.do("press", "x")
	r.do("click", "heading:Letter")
	r.do("click", "Subject", "--at", "14,10", "--double")
	r.do("press", "y")
	r.do("click", "Body")
	r.do("type", "z")
	r.do("click", "text:walnut", "--double")
	r.do("click", "option:large")
	r.do("click", "css=[for=urgent]")
	r.heard("left xone two", "left y two", "body z", "[walnut]", "large", "urgent true")
}

func dragsAsAPersonDoes(r *rig) {
	r.do("click", "Prove")
	r.do("drag", "Volume", "--at", "6,8", "--to", "180,8")
	r.verified("drag", "Parcel", "Van")
	r.heard("real true", "loud true", "dropped")
}

func keepsOffInnerControls(r *rig) {
	for _, target := range []string{"Inline", "Handed", "Unmarked", "Iconic", "row:Order", "tab:Billing", "button:Save", "treeitem:Letters"} {
		r.do("click", target)
	}
	for _, args := range [][]string{{"click", "Crowded"}, {"drag", "Crowded", "Inline"}} {
		r.do("scroll", "Crowded")
		if failure := r.refused(surface.NotActionable, args...); !strings.Contains(failure.Message, "another control") {
			r.T.Errorf("%q said %q", args, failure.Message)
		}
	}
	r.heard("open", "open", "open", "open", "order", "billing", "saved", "Letters")
}

func refusesARecordChangedUnderThePointer(r *rig) {
	r.do("click", "Change on approach")
	r.do("click", "Delete")
	r.do("click", "Start")
	r.do("click", "Delete")
	r.heard("delete staging", "delete staging")
}

func goesByListeners(r *rig) {
	r.visit("cards.html")
	r.do("click", "Listening")
	r.heard("open")
	r.visit("late.html")
	r.verified("type", "--into", "Plain", "12.50")
}

func opensATabBehind(r *rig) {
	r.visit("clicks.html")
	r.do("click", "Plain link")
	r.heard("from clicks.html")
	r.do("click", "Quiet link")
	r.heard("from clicks.html", "from nowhere")
	r.typist.Undisturbed()
	testrig.UntilEqual(r.T, 2, func() int { return len(r.pagesTitled("Arrived")) })
	for _, page := range r.pagesTitled("Arrived") {
		r.do("browser", "close", "-s", page.ID)
	}
}

func (r *rig) pagesTitled(title string) []surface.Surface {
	return slices.DeleteFunc(r.pages(), func(page surface.Surface) bool { return page.Title != title })
}

// worksASelectedTab has the person select the tab, and then go back to their own window.
func worksASelectedTab(r *rig, desktop *testrig.Desktop) {
	t := r.T.(*testing.T)
	active := func() string { return strings.TrimSpace(desktop.Run("xdotool", "getactivewindow")) }
	own := active()
	r.visit("clicks.html")
	r.do("focus", "--allow=focus")
	testrig.Until(t, "the browser to have the focus", func() bool { return active() != own })
	desktop.Window("Clicks")
	dragsAsAPersonDoes(r)
	desktop.Run("xdotool", "windowactivate", "--sync", own)

	r.in(t).visit("clicks.html")
	clicksAsAPersonDoes(r)
	r.in(t).visit("lists.html")
	selectsSeveralOptions(r)
	opensATabBehind(r.in(t))
	r.in(t).visit("clicks.html")
	for _, args := range [][]string{{"click", "Prove"}, {"click", "Volume"}, {"drag", "Parcel", "Van"}} {
		r.Refused(surface.PolicyDenied, append(args, longTimeout)...)
	}
	r.do("click", "Counted")
	if said := r.warnings("click", "Idle"); said != "" {
		t.Errorf("a click that nothing tested warned %q", said)
	}
	if failure := r.JSON(nil, "click", "Guarded", longTimeout); failure == nil || failure.Delivery != surface.Uncertain {
		t.Errorf("a click that the page ignored gave %#v", failure)
	}
	r.Refused(surface.PolicyDenied, "click", "Guarded", longTimeout)
	r.typist.Undisturbed()
	r.do("drag", "Parcel", "Van", "--allow=focus")
	testrig.UntilEqual(t, own, active)
	r.do("click", "Guarded", "--allow=focus")
	r.heard("counted", "dropped", "guarded")
	testrig.UntilEqual(t, own, active)
}
