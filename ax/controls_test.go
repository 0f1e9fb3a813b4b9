package ax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func selectAll(list, first string, more ...string) engine.Request {
	request := do(surface.Select, list, first)
	request.Action.MoreOptions = more
	return request
}

func (r *rig) failsAfterDelivery(request engine.Request) {
	r.t.Helper()
	if _, err := r.try(r.t.Context(), request); surface.CodeOf(err) != surface.VerifyFailed || surface.AsError(err).Delivery != surface.Delivered {
		r.t.Fatalf("%s %s: got %#v", request.Action.Verb, request.Target, err)
	}
}

func TestTheNamedOptionsBecomeTheOnlySelectedOnes(t *testing.T) {
	r := newRig(t).fixture("gtk3_lists")
	for _, list := range []string{"One", "Many", "Table"} {
		r.verifies(selectAll(list, "Apple"))
	}
	r.verifies(selectAll("Many", "Pear", "Plum"))
	r.verifies(selectAll("Table", "Plum", "Pear"))
	r.failsAfterDelivery(selectAll("One", "Pear", "Plum"))
	r.delivers(do(surface.Click, "Report"), "Apple / Pear Plum / Pear Plum")
	r.verifies(selectAll("Many", "Plum"))
	r.verifies(selectAll("Table", "Pear"))
	r.delivers(do(surface.Click, "Report"), "Apple / Plum / Pear")
}

func TestAMacListTakesSeveralOptions(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	list := func(name string) *axNode {
		return mactest.New("AXList", axAttrs{"AXDescription": name}, mactest.Text("Apple"), mactest.Text("Pear"), mactest.Text("Plum")).
			Selects("AXSelectedChildren", func(item *axNode) { m.standIn.Logf("%s=%s", name, item.Attrs["AXValue"]) })
	}
	many := list("Many")
	many.TakesSeveral = true
	m.show(list("One"), many, regionPopUp(m.standIn))
	m.verifies(selectAll("Many", "Apple", "Plum"), "Many=Apple", "Many=Plum")
	m.verifies(selectAll("One", "Apple"), "One=Apple")
	m.failsAfterDelivery(selectAll("One", "Pear", "Plum"))
	m.logged("One=Plum", "One=Apple")
	m.refuses(surface.InvalidArgs, selectAll("Region", "Asia", "Africa"))
}

func TestAMixedBoxIsNotChecked(t *testing.T) {
	r := newRig(t).fixture("qt_popups")
	if box := r.node("checkbox:Everything"); !box.Is(surface.StateMixed) || box.Is(surface.StateChecked) {
		t.Fatalf("the box is %v", box.States)
	}
	r.verifies(do(surface.Uncheck, "checkbox:Everything"), "Everything=False")
}

func TestEnterInAMultiLineFieldIsTheKey(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk3_lists")
	h.watch()
	h.by(native, submit("Chat", "one\n\ttwo"), `sent 'one\n\ttwo'`)
	h.verifies(do(surface.Type, "Chat", "three"))
	h.by(native, submit("Chat", ""), `sent 'three'`)
}

func TestThePointerStaysOffTheControlsOfAContainer(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk3_lists")
	h.watch()
	h.by(hid, withPointer(do(surface.Click, "group:Roomy")), "open Roomy")
	h.rejects(surface.AmbiguousTarget, withPointer(do(surface.Click, "group:Full")))
}

func TestAPagesFieldsAndLists(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*rig, string){"chromium": (*rig).startChromium, "firefox": (*rig).startFirefox} {
		t.Run(name, func(t *testing.T) {
			h := newInputTestRig(t)
			start(h.rig, "fields.html")
			h.awaitPage("textbox:Code")
			h.verifies(selectAll("listbox:Fruit", "Pear", "Plum"))
			h.delivers(do(surface.Click, "button:Report"), "Pear Plum")
			h.verifies(selectAll("listbox:Fruit", "Apple"))
			h.delivers(do(surface.Click, "button:Report"), "Apple")
			h.delivers(withFocus(submit("textbox:Chat", "one\ntwo")), `sent "one\ntwo"`)
			h.failsAfterDelivery(withFocus(do(surface.Fill, "textbox:Code", "12345678")))
		})
	}
}

func (r *rig) saysItIsCut() {
	r.t.Helper()
	view := r.observe(surface.ObserveOptions{All: true})
	if found, _ := view.Match("Buried"); len(found) > 0 || !view.BeyondReach || !strings.Contains(view.Partial, "too deeply nested") {
		r.t.Fatalf("%d found, and left out: %q", len(found), view.Partial)
	}
}

func TestWhatIsTooDeepIsSaidToBeLeftOut(t *testing.T) {
	t.Parallel()
	t.Run("atspi", func(t *testing.T) { newRig(t).fixture("gtk3_lists").saysItIsCut() })
	t.Run("macos", func(t *testing.T) {
		deep := mactest.Text("Buried")
		for range 310 {
			deep = mactest.New("AXGroup", nil, deep)
		}
		newStandIn(t).show(deep).saysItIsCut()
	})
}

// readsOnlyTheView wants the cells from every kind of look, and an empty log: the sheet logs a read outside its view.
func (r *rig) readsOnlyTheView(cells ...string) {
	r.t.Helper()
	seek := &surface.Seek{Name: func(name string) bool { return name == "R9000C0" }}
	for _, options := range []surface.ObserveOptions{{}, {All: true}, {Seek: seek}} {
		view := r.observe(options)
		for _, cell := range cells {
			if found, _ := view.Match("cell:" + cell); len(found) != 1 {
				r.t.Fatalf("%s matches %d cells of %s", cell, len(found), view.Text(view.Tree))
			}
		}
		if !view.BeyondReach || !strings.Contains(view.Partial, "in view") {
			r.t.Fatalf("left out: %q", view.Partial)
		}
	}
	if read := testrig.Contents(r.log); read != "" {
		r.t.Fatalf("the app logged %.100q", read)
	}
}

func TestOnlyTheCellsInViewOfASheetAreRead(t *testing.T) {
	t.Parallel()
	t.Run("atspi", func(t *testing.T) {
		newRig(t).fixture("qt_sheet").readsOnlyTheView("R5000C0", "R5001C3", "R5900C0", "R5904C3")
	})
	t.Run("macos", func(t *testing.T) {
		m := newStandIn(t)
		m.show(macSheet(m.standIn)).readsOnlyTheView("R5000C2", "R5001C3")
	})
}

// macSheet shows two rows and two columns. One element stands for all that is outside them.
func macSheet(d *mactest.Desktop) *axNode {
	const top, left, rows, columns = 5000, 2, 6000, 256
	outside := mactest.New("AXCell", axAttrs{"AXTitle": func() any { d.Logf("read outside"); return "" }})
	sheet := mactest.New("AXTable", nil, outside)
	list := func(length, first int, shown func(index int) *axNode) []*axNode {
		all := make([]*axNode, length)
		for i := range all {
			all[i] = outside
		}
		for _, index := range []int{first, first + 1} {
			all[index] = shown(index).With(axAttrs{"AXIndex": index})
			sheet.Add(all[index])
		}
		return all
	}
	allColumns := list(columns, left, func(int) *axNode { return mactest.New("AXColumn", nil) })
	allRows := list(rows, top, func(row int) *axNode {
		return mactest.New("AXRow", axAttrs{"AXChildren": list(columns, left, func(column int) *axNode {
			return mactest.New("AXCell", axAttrs{"AXTitle": fmt.Sprintf("R%dC%d", row, column)})
		})})
	})
	return sheet.With(axAttrs{
		"AXRows": allRows, "AXVisibleRows": allRows[top:][:2], "AXColumns": allColumns, "AXVisibleColumns": allColumns[left:][:2],
	})
}
