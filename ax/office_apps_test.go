//go:build apps

package ax_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func flatDocument(kind, styles, body string) string {
	names := ""
	for _, name := range []string{"office", "text", "table", "style"} {
		names += fmt.Sprintf(` xmlns:%s="urn:oasis:names:tc:opendocument:xmlns:%[1]s:1.0"`, name)
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<office:document%s xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.%s">
<office:automatic-styles>%s</office:automatic-styles><office:body><office:%[2]s>%[4]s</office:%[2]s></office:body></office:document>`, names, kind, styles, body)
}

// saved has the app save, and returns the file's body once it holds the text.
func (h *inputTestRig) saved(path, text string) string {
	h.t.Helper()
	h.delivers(engine.Request{Action: surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: "s", Ctrl: true}}}, Target: "window:"})
	var body string
	testrig.Until(h.t, "the saved file", func() bool {
		_, body, _ = strings.Cut(testrig.Contents(path), "<office:body>")
		return strings.Contains(body, text) && strings.Contains(body, "</office:body>")
	})
	return body
}

func mustMatch(t *testing.T, body string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(body) {
			t.Errorf("no %s in %.3000s", pattern, body)
		}
	}
}

func TestAppCalcsCellsAreReadAndFilledByName(t *testing.T) {
	h := newInputTestRig(t)
	path := h.OpenInOffice("sheet.fods", flatDocument("spreadsheet", "", `<table:table table:name="Fruit"><table:table-row>
<table:table-cell office:value-type="string"><text:p>pears</text:p></table:table-cell><table:table-cell office:value-type="float" office:value="4711"/>
<table:table-cell office:value-type="string"><text:p>old</text:p></table:table-cell></table:table-row></table:table>`))
	h.aim(titled("sheet.fods"))
	h.reads("table:", "pears\t4711\told")
	user := h.UserIsTyping()
	// Typed keys would complete the first, and correct the second.
	h.verifies(do(surface.Fill, "cell:A2", "pea"))
	h.verifies(do(surface.Fill, "cell:b2", `teh "é😀"`))
	h.verifies(do(surface.Fill, "cell:C1", ""))
	h.reads("table:", "pears\t4711\npea\tteh \"é😀\"")
	h.verifies(do(surface.Fill, "cell:C999999", "=SUM(B1:B2;1)"))
	h.reads("cell:C999999", "4712")
	for cell, text := range map[string]string{"cell:D1": "007", "cell:E1": "=1/0"} {
		if result := h.delivers(do(surface.Fill, cell, text)); result.Delivery == surface.Verified || len(result.Warnings) != 1 {
			t.Errorf("%s is %s, with the warnings %q", text, result.Delivery, result.Warnings)
		}
	}
	h.reads("cell:E1", surface.NoResult)
	h.refuses(surface.InvalidArgs, do(surface.Fill, "cell:A3", "one\ttwo"))
	user.Undisturbed()
	body := h.saved(path, "4712")
	mustMatch(t, body, `<text:p>pea</text:p>`, `teh (&quot;|")é😀`, `formula="of:=SUM\(\[\.B1:\.B2\];1\)"`, `number-rows-repeated="99999\d"`)
	if strings.Contains(body, ">old<") {
		t.Error("the emptied cell still has its text")
	}
}

func TestAppCalcNeverShowsAResultThatHasGone(t *testing.T) {
	h := newInputTestRig(t)
	h.OpenInOffice("sheet.fods", flatDocument("spreadsheet", "", `<table:table table:name="Sums"><table:table-row>
<table:table-cell office:value-type="float" office:value="5"/></table:table-row></table:table>`))
	h.aim(titled("sheet.fods"))
	h.verifies(do(surface.Fill, "cell:B1", "=10/A1"))
	h.verifies(do(surface.Fill, "cell:C1", `=IF(A1,"yes","")`))
	h.reads("table:", "5\t2\tyes")
	h.verifies(do(surface.Fill, "cell:A1", "0"))
	h.reads("table:", "0\t"+surface.NoResult+"\t"+surface.NoResult)
	h.verifies(do(surface.Fill, "cell:A1", "2"))
	h.reads("table:", "2\t5\tyes")

	// Calc keeps one object for the cursor's cell. Filled down, the formula divides by an empty cell.
	h.verifies(do(surface.Fill, "cell:B2", "7"))
	h.delivers(do(surface.Click, "cell:B2"))
	h.reads("cell:B2", "7")
	h.delivers(keys("window:", "ctrl+d"))
	testrig.Until(t, "the formula", func() bool {
		cells, _ := h.observe(surface.ObserveOptions{}).Match("cell:B2")
		return len(cells) == 1 && cells[0].Formula == "=10/A2"
	})
	h.reads("cell:B2", surface.NoResult)

	h.verifies(do(surface.Fill, "cell:D1", "=SUM(A1:A2)"))
	h.verifies(do(surface.Fill, "cell:E1", "note"))
	h.delivers(do(surface.Click, "cell:D1"))
	testrig.Until(t, "the whole formula", func() bool {
		cells, _ := h.observe(surface.ObserveOptions{}).Match("cell:D1")
		return len(cells) == 1 && cells[0].Formula == "=SUM(A1:A2)"
	})
	h.reads("cell:D1", "2")
	h.delivers(do(surface.Click, "cell:E1"))
	h.reads("cell:E1", "note")
	h.delivers(keys("window:", "Delete"))
	h.reads("cell:E1", "")
}

func TestAppCalcTakesKeysAfterAMenuCommand(t *testing.T) {
	h := newInputTestRig(t)
	h.OpenInOffice("sheet.fods", flatDocument("spreadsheet", "", `<table:table table:name="Sums"/>`))
	h.aim(titled("sheet.fods"))
	h.watch()
	h.verifies(do(surface.Fill, "cell:A1", "1"))
	// The drawn menu still has Undo disabled, so the other bar takes the click. Its item is renamed a moment after the edit.
	h.delivers(do(surface.Click, "menuitem:Undo: *"))
	h.reads("cell:A1", "")
	h.verifies(do(surface.Fill, "cell:A1", "2"))
}

func TestAppThePointerLandsOnTheCellThatIsNamed(t *testing.T) {
	h := newInputTestRig(t)
	path := h.OpenInOffice("sheet.fods", flatDocument("spreadsheet", "", `<table:table table:name="Sums"/>`))
	h.aim(titled("sheet.fods"))
	h.delivers(gesture("cell:B4", surface.Action{Verb: surface.Click, Double: true}))
	h.Run("xdotool", "windowactivate", "--sync", strings.Replace(h.scope.Surface, "ax:", "0x", 1), "key", "4", "7", "Return")
	h.reads("cell:B4", "47")
	mustMatch(t, h.saved(path, ">47<"), `<text:p>47</text:p>`)
}

func TestAppWritersTextKeepsItsFormatting(t *testing.T) {
	h := newInputTestRig(t)
	long := strings.Repeat("Words that run on over the end of a page. ", 150) + "Stop."
	path := h.OpenInOffice("note.fodt", flatDocument("text",
		`<style:style style:name="B" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>`,
		`<text:h text:outline-level="1">Report</text:h><text:h text:outline-level="2">Draft</text:h>
<text:p>Sales 😀 were <text:span text:style-name="B">very good</text:span> this year.</text:p>
<text:list text:style-name="L"><text:list-item><text:p>One</text:p></text:list-item><text:list-item><text:p>Two</text:p></text:list-item></text:list>
<text:p>`+long+`</text:p><text:p>Far</text:p>`))
	h.aim(titled("note.fodt"))
	h.reads("paragraph:Far", "Far")
	user := h.UserIsTyping()
	h.verifies(do(surface.Type, "paragraph:Far", " teh"))
	h.verifies(submit("paragraph:Far teh", ""))
	h.verifies(do(surface.Type, "document:", "End"))
	h.verifies(do(surface.Fill, "paragraph:2. Two", "2. Second\n3. Third"))
	document, _ := h.observe(surface.ObserveOptions{All: true}).Match("document:")
	old := document[0].Entry()
	edit := do(surface.Fill, "document:", strings.NewReplacer("Draft\n", "", "very", "quite", "year.", "year.\nNew\nlines", "1. One\n", "").Replace(old))
	edit.Action.Replaces = &old
	h.verifies(edit)
	h.refuses(surface.StaleRef, edit)
	user.Undisturbed()
	body := h.saved(path, "quite")
	mustMatch(t, body, `>Report</text:h>\s*<text:p[^>]*>Sales 😀 were <text:span[^>]*>quite good</text:span> this year.</text:p>\s*<text:p[^>]*>New</text:p>\s*<text:p[^>]*>lines</text:p>`,
		`<text:list [^>]*>\s*<text:list-item>\s*<text:p[^>]*>Second</text:p>\s*</text:list-item>\s*<text:list-item>\s*<text:p[^>]*>Third</text:p>`,
		`>Far teh</text:p>\s*<text:p[^>]*>End</text:p>`)
	if !strings.Contains(strings.ReplaceAll(body, "<text:soft-page-break/>", ""), long) {
		t.Error("the paragraph that spans two pages has changed")
	}
}

func TestAppTextEditorsTakeARevision(t *testing.T) {
	for program, flags := range map[string][]string{"geany": {"-i"}, "gnome-text-editor": {"-s"}} {
		t.Run(program, func(t *testing.T) {
			h := newInputTestRig(t)
			path := filepath.Join(h.Dir, "note.txt")
			if err := os.WriteFile(path, []byte("one 😀 two\n\tthree é\nfour\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			h.Spawn(program, append(flags, path)...)
			h.aim(titled("note.txt"))
			var field *surface.Node
			var view *engine.View
			testrig.Until(t, "the text", func() bool {
				view = h.observe(surface.ObserveOptions{Document: true})
				if view.Document != nil {
					field = view.Document.Blocks[0].Node
				}
				return field != nil && strings.Contains(field.Value, "four")
			})
			text := strings.NewReplacer("two", "2 😀", "é\n", "è\nmore\n").Replace(field.Value)
			h.verifies(engine.Request{Pin: view.Pin(field), Action: surface.Action{Verb: surface.Fill, Text: text, Replaces: &field.Value}})
			h.Run("xdotool", "key", "ctrl+s")
			testrig.Until(t, "the saved file", func() bool { return testrig.Contents(path) == "one 😀 2 😀\n\tthree è\nmore\nfour\n" })
		})
	}
}
