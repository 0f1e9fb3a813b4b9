package ax_test

import (
	"slices"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// reads waits until a target has the text.
func (r *rig) reads(target, want string) {
	r.t.Helper()
	var got string
	var err error
	defer func() {
		if got != want {
			r.t.Logf("%s reads %q: %v", target, got, err)
		}
	}()
	testrig.Until(r.t, "the text of "+target, func() bool {
		got, err = r.engine.Read(r.t.Context(), r.scope, target)
		return err == nil && got == want
	})
}

func revise(target, old, text string) engine.Request {
	request := do(surface.Fill, target, text)
	request.Action.Replaces = &old
	return request
}

func TestASheetAndARichFieldOfQt(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt_office")
	h.reads("table:", "pears\t4711")
	h.reads("cell:C999999", "far")
	if rows, err := h.engine.Extract(t.Context(), h.scope, "table", ""); err != nil || len(rows) != 1 {
		t.Fatalf("the rows are %v: %v", rows, err)
	}
	fill := do(surface.Fill, "cell:B2", "12 é")
	fill.Allow = []surface.Risk{surface.RiskFocus, surface.RiskPointer}
	h.verifies(fill, "1,1=12 é")

	edit := revise("textbox:Notes", "Sales 😀 were very good today", "Sales 😀 were so 😀 good today!")
	h.verifies(edit)
	h.refuses(surface.StaleRef, edit)
	h.delivers(do(surface.Click, "Report"), "bold so 😀 good")
}

func TestMacOSReadsAndFillsACellByName(t *testing.T) {
	t.Parallel()
	const rows, columns = 5000, 256
	m := newStandIn(t)
	d := m.standIn
	empty := mactest.New("AXCell", nil)
	far := d.Field("AXCell", "far", axAttrs{"AXValue": "old"})
	sheet := mactest.New("AXTable", nil, empty, far)
	cells := make([]*axNode, columns)
	for i := range cells {
		cells[i] = mactest.New("AXCell", nil)
		sheet.Add(cells[i])
	}
	cells[2] = far
	row := mactest.New("AXRow", axAttrs{"AXChildren": cells})
	sheet.Add(row)
	allRows := slices.Repeat([]*axNode{empty}, rows)
	allRows[rows-1] = row
	m.show(sheet.With(axAttrs{"AXRows": allRows, "AXColumns": cells, "AXVisibleRows": []*axNode{}, "AXVisibleColumns": []*axNode{}}))
	m.reads("cell:C5000", "old")
	m.verifies(do(surface.Fill, "cell:C5000", "new"), "far=new")
}

func TestMacOSRevisesOnlyTheChangedWords(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	m.show(m.standIn.Field("AXTextArea", "Notes", axAttrs{"AXDescription": "Notes", "AXValue": "one 😀 two three"}))
	m.verifies(revise("Notes", "one 😀 two three", "1 😀 two 3"), "Notes=one 😀 two 3", "Notes=1 😀 two 3")
}
