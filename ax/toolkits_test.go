package ax_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func (r *rig) scrollsToTheEnd(pane, first, last, line string) {
	r.t.Helper()
	inView := func(target string, want bool) {
		r.t.Helper()
		testrig.Until(r.t, target+" in view: "+strconv.FormatBool(want), func() bool { return r.node(target).Is(surface.StateOffscreen) != want })
	}
	inView(last, false)
	r.verifies(scroll(last, surface.IntoView), line)
	inView(last, true)
	inView(first, false)
	r.verifies(scroll(pane, surface.Top))
	inView(first, true)
	if result := r.delivers(scroll(pane, surface.Up)); result.Delivery != surface.Delivered || len(result.Warnings) != 1 {
		r.t.Fatalf("scrolling past the top gave %+v", result)
	}
	r.verifies(scroll(pane, surface.Down))
	inView(first, false)
	r.verifies(scroll(pane, surface.Bottom))
	inView(last, true)
}

func TestRectanglesAreScreenPixelsOnHiDPI(t *testing.T) {
	r := newRig(t)
	r.Env = append(r.Env, "GDK_SCALE=2")
	r.fixture("gtk3").clicksInTheMiddleOf("Delete")
}

// clicksInTheMiddleOf proves a rectangle with the real pointer.
func (r *rig) clicksInTheMiddleOf(button string) {
	r.t.Helper()
	rect := r.node(button).Rect
	r.Run("xdotool", "mousemove", strconv.Itoa(rect.X+rect.W/2), strconv.Itoa(rect.Y+rect.H/2), "click", "1")
	r.logged("click " + button)
}

func TestGTK4(t *testing.T) {
	r := newRig(t).fixture("gtk4")
	user := r.UserIsTyping()
	r.keepsSecrets()
	r.delivers(do(surface.Click, "Save"), "click Save")
	r.blocks("enabled", do(surface.Click, "Ship"))
	r.verifies(do(surface.Fill, "Release", "é v1"), "Release=é v1")
	r.verifies(do(surface.Type, "Release", ".4"), "Release=é v1.4")
	r.refuses(surface.ActionNotSupported, submit("Release", "x"))
	r.delivers(do(surface.Fill, "Pin", ""))
	r.delivers(do(surface.Fill, "Pin", "new-secret"), "Pin=new-secret")
	r.keepsSecrets()
	r.verifies(do(surface.Fill, "Volume", "7"), "Volume=7")
	r.verifies(do(surface.Check, "switch:Dark"), "Dark=True")
	r.blocks("visible", do(surface.Click, "Reset"))
	r.verifies(do(surface.Select, "tablist:", "Advanced"), "page=1")
	r.delivers(do(surface.Click, "Reset"), "click Reset")
	r.refuses(surface.PolicyDenied, do(surface.Click, "combobox:Region"))
	r.refuses(surface.ActionNotSupported, do(surface.Select, "combobox:Region", "Asia"))
	r.refuses(surface.ActionNotSupported, do(surface.Check, "Notify"))
	r.scrollsToTheEnd("Step 5", "Step 0", "Step 11", "scroll steps")
	user.Undisturbed()

	view := r.observe(surface.ObserveOptions{})
	for node := range view.Tree.All() {
		if strings.HasPrefix(node.Name, "Gtk") || !node.Role.IsKnown() {
			t.Errorf("the tree holds %s %q", node.Role, node.Name)
		}
	}
	r.clicksInTheMiddleOf("Save")
}

func TestQt(t *testing.T) {
	r := newRig(t).fixture("qt")
	user := r.UserIsTyping()
	r.keepsSecrets()
	r.delivers(do(surface.Click, "Save"), "click Save")
	r.blocks("enabled", do(surface.Click, "Ship"))
	r.verifies(do(surface.Fill, "Release", "v1"), "Release=v1")
	r.verifies(do(surface.Type, "Release", " é🚀"), "Release=v1 é🚀")
	r.refuses(surface.ActionNotSupported, submit("Release", "x"))
	r.verifies(do(surface.Check, "Notify"), "Notify=True")
	r.verifies(do(surface.Fill, "Volume", "9"), "Volume=9")
	r.verifies(do(surface.Select, "tablist:", "Advanced"), "page=1")
	r.refuses(surface.ActionNotSupported, do(surface.Select, "listbox:", "Pear"))
	r.delivers(do(surface.Click, "Export"), "menu Export")
	r.refuses(surface.PolicyDenied, do(surface.Click, "menu:File"))
	r.refuses(surface.ActionNotSupported, do(surface.Select, "Region", "Asia"))
	user.Undisturbed()
	r.answersDialog()
}

// answersDialog opens the fixture's modal dialog, whose main loop runs inside the click.
func (r *rig) answersDialog() {
	r.t.Helper()
	main := r.scope.Surface
	r.delivers(do(surface.Click, "Drop"))
	dialog := r.aim(titled("Really"))
	if len(dialog.Conditions) == 0 || dialog.Conditions[0] != "modal" {
		r.t.Fatalf("the dialog is %v", dialog.Conditions)
	}
	r.scope.Surface = main
	r.blocks("covered", do(surface.Check, "Notify"))
	r.scope.Surface = dialog.ID
	r.delivers(do(surface.Click, "Yes"), "confirmed=True")
	testrig.Until(r.t, "the dialog gone", func() bool {
		_, err := r.adapter.Observe(r.t.Context(), surface.Surface{ID: dialog.ID}, surface.ObserveOptions{})
		return surface.CodeOf(err) == surface.SurfaceNotFound
	})
	r.scope.Surface = main
	r.delivers(do(surface.Fill, "Release", "after"), "Release=after")
}

func TestZenityIsFilledAndConfirmed(t *testing.T) {
	r := newRig(t)
	zenity := r.Spawn("zenity", "--entry", "--title=Release", "--text=Version:")
	r.aim(titled("Release"))
	user := r.UserIsTyping()
	r.verifies(do(surface.Fill, "Version", "v2 ünï"))
	r.delivers(do(surface.Click, "OK"))
	testrig.UntilEqual(t, "v2 ünï\n", func() string { return testrig.Contents(zenity.Output) })
	user.Undisturbed()
}

func TestZenityFormFieldsGoByTheirLabels(t *testing.T) {
	r := newRig(t)
	zenity := r.Spawn("zenity", "--forms", "--title=Form", "--add-entry=Release", "--add-entry=Owner", "--add-password=Token")
	r.aim(titled("Form"))
	r.verifies(do(surface.Fill, "Release", "v2"))
	r.verifies(do(surface.Fill, "textbox:[2]", "me"))
	r.delivers(do(surface.Fill, "Token", "secret"))
	r.keepsSecrets()
	r.delivers(do(surface.Click, "OK"))
	testrig.UntilEqual(t, "v2|me|secret\n", func() string { return testrig.Contents(zenity.Output) })
}
