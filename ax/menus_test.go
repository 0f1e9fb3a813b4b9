package ax_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func rightClick(target string) engine.Request {
	return gesture(target, surface.Action{Verb: surface.Click, Button: surface.RightButton})
}

// hasCommands wants these among the menus' commands, each as its path, name and shortcut.
func (r *rig) hasCommands(wanted ...string) {
	r.t.Helper()
	var all []string
	for _, command := range r.observe(surface.ObserveOptions{}).MenuCommands() {
		all = append(all, strings.TrimSpace(strings.Join(slices.Concat(command.Path, []string{command.Node.Name}), "/")+" "+command.Node.Shortcut))
	}
	for _, command := range wanted {
		if !slices.Contains(all, command) {
			r.t.Fatalf("%q is not among %q", command, all)
		}
	}
}

func TestAGTK4MenusItemsAreTargetsWhileItIsOpen(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk4_late")
	h.watch()
	if failure := h.fails(do(surface.Click, "Archive")); !strings.Contains(failure.Message, `click button "More" first`) {
		t.Fatal(failure)
	}
	h.hasCommands("More")
	h.verifies(withFocus(do(surface.Click, "button:More")))
	h.hasCommands("More/Archive")
	h.by(surface.ChannelAX, do(surface.Click, "Archive"), "archive")
}

func TestPickingFromAGTK3ContextMenuGivesTheFocusBack(t *testing.T) {
	h := newInputTestRig(t).pad()
	h.verifies(rightClick("Pad"))
	h.hasCommands("Context menu/Rename")
	h.by(surface.ChannelAX, do(surface.Click, "menuitem:Rename"), "menu Rename")
}

func TestAQtTreeFollowsAClickAndHasItsContextMenu(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt_tree")
	h.watch()
	h.hasCommands("File/Save ctrl+shift+s", "File/Home")
	h.by(native, do(surface.Click, "cell:Shop card"), "current Shop card")
	// Two clicks on one spot must not count as a double one.
	h.delivers(do(surface.Click, "Home"), "current Bank")
	h.by(native, do(surface.Click, "cell:Shop card"), "current Shop card")
	h.by(native, do(surface.Select, "tree:", "Shop"), "current Shop")

	h.verifies(rightClick("cell:Shop"))
	h.hasCommands("Context menu/Shred", "Context menu/Save ctrl+shift+s")
	h.by(hid, withPointer(do(surface.Click, "Shred")), "shred")
	h.verifies(rightClick("cell:Shop"))
	h.by(surface.ChannelAX, do(surface.Click, "Save"), "save")
	h.verifies(rightClick("cell:Shop"))
	h.by(native, keys("", "Escape"))
}

func TestSelectingQtRowsNeverLeavesTheCursorOnAnother(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt_tree")
	h.watch()
	both := do(surface.Select, "tree:", "Shop")
	both.Action.MoreOptions = []string{"Shop card"}
	h.by(native, both, "current Shop")
	h.refuses(surface.PolicyDenied, do(surface.Click, "cell:Entry 60"))
	h.refuses(surface.PolicyDenied, do(surface.Select, "tree:", "Entry 60"))
	h.by(hid, withPointer(do(surface.Click, "cell:Entry 380")), "current Entry 380")
	h.by(hid, withPointer(do(surface.Select, "tree:", "Entry 360")), "current Entry 360")
	h.verifies(withPointer(do(surface.Scroll, "cell:Bank card")))
	h.by(native, do(surface.Click, "cell:Bank card"), "current Bank card")

	// One notch puts three rows out of sight, the last of them behind the headers.
	h.verifies(withPointer(do(surface.Scroll, "cell:Bank")))
	tree := h.node("tree:").Rect
	h.Run("xdotool", "mousemove", strconv.Itoa(tree.X+tree.W/2), strconv.Itoa(tree.Y+tree.H/2), "click", "5", "mousemove", "restore")
	testrig.Until(t, "the scroll", func() bool { return h.node("cell:Bank").Is(surface.StateOffscreen) })
	both.Action.MoreOptions = []string{"Entry 1"}
	h.by(native, both, "current Entry 1")

	// There is no way to click.
	h.connect(h.Env)
	h.refuses(surface.ActionNotSupported, do(surface.Click, "cell:Shop"))
}

func TestChooseSavesInADialogWithAHeaderBar(t *testing.T) {
	r := filesRig(t)
	r.Env = append(r.Env, "CHOOSER_HEADER_BAR=1")
	for _, toolkit := range []string{"gtk3", "gtk4"} {
		r.chooser(toolkit, "save")
		r.means("mode", "save")
		r.delivers(choose(r.doc("new.txt")))
		r.printed(r.doc("new.txt"))
	}
}

func TestMacOSMenuCommandsHaveTheirShortcuts(t *testing.T) {
	t.Parallel()
	m := newStandIn(t)
	d := m.standIn
	m.show(d.Button("Delete"))
	item := func(title, character string, glyph, modifiers int) *axNode {
		return d.MenuItem(title).With(axAttrs{"AXMenuItemCmdChar": character, "AXMenuItemCmdGlyph": glyph, "AXMenuItemCmdModifiers": modifiers})
	}
	d.Do(func() {
		m.shown.Show(d.MenuBar(d.Menu("AXMenuBarItem", "File",
			item("Save As…", "S", 0, 1), item("Trash", "\b", 0x17, 0), item("Run", "", 0x73, 4+8), item("Full Screen", "F", 0, 8+16), item("Plain", "", 0, 8),
			d.Menu("AXMenuItem", "Export", item("PDF", "P", 0, 2)))))
	})
	m.hasCommands("File/Save As… shift+cmd+s", "File/Trash cmd+backspace", "File/Run ctrl+f5", "File/Full Screen", "File/Plain", "File/Export/PDF alt+cmd+p")
	m.delivers(do(surface.Click, "PDF"), "menu PDF")
}
