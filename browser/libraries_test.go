package browser_test

import (
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// serveLibraries serves the real widgets, which `npm ci` installs.
func (r *rig) serveLibraries(t *testing.T) {
	if _, err := os.Stat("../node_modules/monaco-editor"); err != nil {
		testrig.Missing(t, "the packages that `npm ci` installs")
	}
	r.routes.Handle("/npm/", http.StripPrefix("/npm/", http.FileServer(http.Dir("../node_modules"))))
}

// runLibraryTests leaves out, unless all are wanted, those that do not depend on the browser.
func (r *rig) runLibraryTests(t *testing.T, all bool) {
	r.serveLibraries(t)
	page := "libraries.html"
	if all {
		page += "?monaco"
	}
	r.in(t).visit(page)
	t.Run("SortableJS", func(t *testing.T) { dragsToAPlace(r.in(t)) })
	t.Run("CodeMirror", func(t *testing.T) { typesCodeExactly(r.in(t)) })
	if all {
		t.Run("Monaco", func(t *testing.T) { fillsAndReadsALongScript(r.in(t)) })
		t.Run("IMask", func(t *testing.T) { reportsWhatAMaskMade(r.in(t)) })
		t.Run("noUiSlider and Tom Select", func(t *testing.T) { setsASliderAndASelect(r.in(t)) })
	}
}

func dragsToAPlace(r *rig) {
	r.verified("drag", "Wash", "Cut")
	r.heard("PeelCutWashBoil")
}

func typesCodeExactly(r *rig) {
	r.do("type", "--into", "textbox:Query", ` max("a`)
	r.do("click", "Run query")
	r.heard(`select max("a`)
}

func fillsAndReadsALongScript(r *rig) {
	script := strings.Repeat("if (a) {\n  b([\n", 40) + "end"
	r.do("fill", "textbox:Script*", script)
	var read struct {
		Text      string
		Truncated bool
	}
	r.OK(&read, "read", "textbox:Script*")
	if !read.Truncated {
		r.T.Errorf("%q passed for all of the text", read.Text)
	}
	r.do("press", "--into", "textbox:Script*", selectAllKey())
	read.Truncated = false
	r.OK(&read, "read", "textbox:Script*")
	if read.Truncated || read.Text != script {
		r.T.Errorf("with everything selected, it read %+v", read)
	}
	r.do("click", "Run script")
	r.heard(script)
}

func selectAllKey() string {
	if runtime.GOOS == "darwin" {
		return "cmd+a"
	}
	return "ctrl+a"
}

// fillsTo checks a fill whose text the page reshapes.
func (r *rig) fillsTo(want, field, text string) {
	r.T.Helper()
	var result struct {
		Delivery surface.Delivery
		Value    string
	}
	r.OK(&result, longTimeout, "fill", field, text)
	if result.Delivery != surface.Delivered || result.Value != want {
		r.T.Errorf("filling %s with %q gave %+v, want %q", field, text, result, want)
	}
}

func reportsWhatAMaskMade(r *rig) {
	r.fillsTo("+1 (555) 123-4567", "Phone", "5551234567")
	if failure := r.JSON(nil, longTimeout, "fill", "Phone", "555123456789"); failure == nil || failure.Code != surface.VerifyFailed {
		r.T.Errorf("a number that the mask cut gave %v", failure)
	}
	r.verified("fill", "textbox:Code", "123")
}

func setsASliderAndASelect(r *rig) {
	r.refused(surface.InvalidArgs, "fill", "Volume", "1001")
	r.verified("fill", "Volume", "640")
	r.fillsTo("650", "Volume", "651")
	r.do("select", "combobox:Fruit", "Pear")
	r.heard("650.00", "Pear")
}
