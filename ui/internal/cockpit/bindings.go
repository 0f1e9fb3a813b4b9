package cockpit

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/command"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/outside"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Keymap returns the bindings, with the person's keys in place of those that they have remapped.
func Keymap(remapped map[string][]string) (keys.Map, error) {
	keymap := bindings()
	return keymap, keymap.Remap(remapped)
}

func nextPanel(by scene.Panel) scene.Command {
	return func(s scene.Scene) action.Action {
		if s.Browsing && s.Active == scene.Viewer && s.Shown.AsText {
			return panel.NextTarget{By: int(by)}
		}
		return scene.Focus{Panel: (s.Active + by + scene.PanelCount) % scene.PanelCount}
	}
}

func onPage(does scene.Command) scene.Command {
	return panel.OnPage(does, scene.Inform("That key works on a page"))
}

func nextMatch(by int) scene.Command {
	return panel.OnText(panel.InReader(panel.NextMatch{By: by}), panel.InTerminal(panel.NextMatch{By: by}))
}

func nextHeading(by int) scene.Command {
	return panel.OnText(panel.InReader(panel.NextHeading{By: by}), scene.Command(command.OnlyInDiff))
}

// bindings is the one key table, in the order of the help and the manual.
func bindings() keys.Map {
	return keys.Map{
		{
			Name: "open", Keys: keys.On("enter"), Title: "Open, or list actions", Does: scene.Command(command.Open), NeedsView: true,
			Doc: "Open a surface, or list a target's actions. The first action is the default.",
		},
		{
			Name: "find", Keys: keys.On("space"), Title: "Find on every surface", Does: scene.Command(dialog.Search),
			Doc: "Search every surface. The best matches come first.",
		},
		{
			Name: "hints", Keys: keys.On("f"), Title: "Jump to a target", Does: scene.Command(dialog.Hints), NeedsView: true,
			Doc: "Put a short label on each visible target. Type a label to select it, or in capitals to do its default action.",
		},
		{
			Name: "hints-all", Keys: keys.On("F"), Title: "Pick from all panes in sight", Does: scene.Command(dialog.Overview), NeedsList: true,
			Doc: "Label the targets of every visible pane. Type a label to list its actions, or in capitals to do the first.",
		},
		{
			Name: "answer", Keys: keys.On("a"), Title: "Answer a prompt", Does: scene.Command(command.Answer), Acts: true, NeedsList: true,
			Doc: "Answer this surface's prompt, or else the first one that is waiting.",
		},
		{
			Name: "filter", Keys: keys.On("/"), Title: "Filter, or search text", Does: scene.Command(dialog.Filter), NeedsView: true,
			Doc: "Filter this panel by a fuzzy match. In a pane, search its screen and its history. On a page, search its text.",
		},
		{
			Name: "next-match", Keys: keys.On("ctrl+n"), Title: "Next match", Does: nextMatch(1), Motion: true, GivesWay: true,
			Doc: "Go to the next match of the search. In a pane, that is an older one.",
		},
		{
			Name: "previous-match", Keys: keys.On("ctrl+p"), Title: "Previous match", Does: nextMatch(-1), Motion: true, GivesWay: true,
			Doc: "Go to the previous match.",
		},
		{
			Name: "select-lines", Keys: keys.On("v"), Title: "Select lines", Does: panel.InTerminal(panel.SelectLines{}), NeedsView: true, GivesWay: true,
			Doc: "In a pane, start or end a selection of lines. Moving extends it.",
		},
		{
			Name: "select-block", Keys: keys.On("V"), Title: "Select a trace or output", Does: panel.InTerminal(panel.SelectBlock{}), NeedsView: true, GivesWay: true,
			Doc: "In a pane, select the stack trace at the cursor. Elsewhere, or pressed again, select the command's whole output.",
		},
		{
			Name: "type", Keys: keys.On("i"), Title: "Type, or edit a field", Does: scene.Command(command.Type), Acts: true, NeedsView: true, TakesText: true,
			Doc: "Type into the pane. On a field, edit its value.",
		},
		{
			Name: "edit-outside", Keys: keys.On("ctrl+o"), Title: "Edit in $EDITOR", Does: scene.OnTarget(command.EditOutside), Acts: true, NeedsView: true, GivesWay: true,
			Doc: "Edit a document, or a field of several lines, in your own editor.",
		},
		{
			Name: keys.StopTyping, Keys: keys.On("ctrl+]"), Title: "Stop typing", Acts: true, Motion: true,
			Doc: "Stop typing into the pane. Every other key goes to the pane.",
		},
		{
			Name: "run", Keys: keys.On("r"), Title: "Run a command", Does: scene.Command(command.Run), Acts: true, NeedsView: true, TakesText: true,
			Doc: "Run a command in the pane's shell, or in an editor's terminal. The log gets its exit code.",
		},
		{
			Name: "open-link", Keys: keys.On("o"), Title: "Open a URL or a file", Does: scene.Command(command.OpenLink), Acts: true, NeedsView: true,
			Doc: "Open the selected URL in Action's browser, or file:line in your editor. With neither selected, ask for an address.",
		},
		{
			Name: "address", Keys: keys.On("ctrl+l"), Title: "Go to an address or a cell", Does: command.GoToPlace(onPage(command.EditAddress)), Acts: true, TakesText: true, GivesWay: true,
			Doc: "On a page, edit its address. Typing replaces it. On a sheet, go to a cell by name.",
		},
		{
			Name: "page-back", Keys: keys.On("H"), Title: "Back a page", Does: onPage(command.Navigate(surface.Back)), Acts: true, GivesWay: true,
			Doc: "On a page, go back to the one before, at the place where you left it.",
		},
		{
			Name: "page-forward", Keys: keys.On("L"), Title: "Forward a page", Does: onPage(command.Navigate(surface.Forward)), Acts: true, GivesWay: true,
			Doc: "On a page, go forward again.",
		},
		{
			Name: "new-tab", Keys: keys.On("ctrl+t"), Title: "New tab", Does: scene.Command(command.NewTab), Acts: true, TakesText: true, GivesWay: true,
			Doc: "Ask for an address, and open it in a new tab.",
		},
		{
			Name: "next-tab", Keys: keys.On("K"), Title: "Next tab", Does: command.NextTab(1), NeedsList: true, GivesWay: true,
			Doc: "Show the next tab.",
		},
		{
			Name: "previous-tab", Keys: keys.On("J"), Title: "Previous tab", Does: command.NextTab(-1), NeedsList: true, GivesWay: true,
			Doc: "Show the previous tab.",
		},
		{
			Name: "changes", Keys: keys.On("d"), Title: "Show what changed", Does: scene.Command(command.Changes), NeedsView: true, GivesWay: true,
			Doc: "Show the diff of this surface's project against its last commit.",
		},
		{
			Name: "console", Keys: keys.On("E"), Title: "Errors, console and requests", Does: scene.Command(command.Console), NeedsList: true, GivesWay: true,
			Doc: "Show a page's console and requests as they come, errors first.",
		},
		{
			Name: "next-hunk", Keys: keys.On("]"), Title: "Next hunk or heading", Does: nextHeading(1), Motion: true, GivesWay: true,
			Doc: "In a diff, go to the next hunk. Right goes to the next file. On a page, go to the next heading.",
		},
		{
			Name: "previous-hunk", Keys: keys.On("["), Title: "Previous hunk or heading", Does: nextHeading(-1), Motion: true, GivesWay: true,
			Doc: "In a diff, go to the previous hunk. Left goes to the previous file. On a page, go to the previous heading.",
		},
		{
			Name: "paste", Keys: keys.On("P"), Title: "Paste into a terminal", Does: scene.OnTarget(command.Paste), Acts: true, NeedsView: true, NeedsList: true,
			Doc: "Type the selection's text into a terminal that you choose, without Enter.",
		},
		{
			Name: "mark", Keys: keys.On("m"), Title: "Mark, to send later", Does: scene.Command(command.Mark), NeedsView: true, GivesWay: true,
			Doc: "Mark or unmark lines of output, a diagnostic, a hunk or a control.",
		},
		{
			Name: "send", Keys: keys.On("S"), Title: "Send marks to an agent", Does: scene.Command(command.SendMarks),
			Acts: true, NeedsView: true, NeedsList: true, TakesText: true, GivesWay: true,
			Doc: "Send the marks, or else the selection, to a coding agent with your own words. You see the message first.",
		},
		{
			Name: "picture", Keys: keys.On("I"), Title: "Show as a picture", Does: scene.OnTarget(command.Picture), NeedsView: true, GivesWay: true,
			Doc: "Show the page, the window or the selection as an image, in the terminal.",
		},
		{
			Name: "capture", Keys: keys.On("c"), Title: "Capture as PNG", Does: scene.OnTarget(command.Capture), NeedsView: true,
			Doc: "Save the surface, or the selection, as a new PNG file in the current folder.",
		},
		{
			Name: "menus", Keys: keys.On("M"), Title: "The app's menu commands", Does: scene.Command(command.AppMenus), Acts: true, NeedsView: true, TakesText: true, GivesWay: true,
			Doc: "Search the commands in an app's menus, see their shortcuts, and run one.",
		},
		{
			Name: "recipes", Keys: keys.On("e"), Title: "Recipe actions and targets", Does: scene.Command(command.Recipes), NeedsView: true,
			Doc: "List the actions and the named targets of the recipes that match this surface.",
		},
		{
			Name: "record", Keys: keys.On("R"), Title: "Record a recipe", Does: toggleRecording{}, Acts: true, NeedsView: true,
			Doc: "Record what you do on this surface as a recipe, or stop and save it. Typed text becomes named values.",
		},
		{
			Name: "go-there", Keys: keys.On("t"), Title: "Go there", Does: scene.Command(command.GoThere), Acts: true, NeedsView: true,
			Doc: "Move your focus to the surface. In tmux, the prefix and a bring you back.",
		},
		{
			Name: "new-pane", Keys: keys.On("n"), Title: "New pane or agent", Does: scene.Command(command.NewPane), Acts: true, NeedsList: true, GivesWay: true,
			Doc: "Start a shell or a coding agent in the selected row's folder, or in a new git worktree.",
		},
		{
			Name: "close-pane", Keys: keys.On("X"), Title: "Close the pane or tab",
			Does: panel.OnPage(scene.Command(command.CloseTab), scene.Command(command.ClosePane)), Acts: true, NeedsList: true, GivesWay: true,
			Doc: "Close the pane or the tab. If anything runs there, or is typed there, ask first.",
		},
		{
			Name: "rename-pane", Keys: keys.On(","), Title: "Name the pane", Does: scene.Command(command.RenamePane), Acts: true, NeedsList: true, TakesText: true, GivesWay: true,
			Doc: "Name the pane, and its window if it has no other pane.",
		},
		{
			Name: "restart", Keys: keys.On("ctrl+r"), Title: "Restart, or reload",
			Does: panel.OnPage(command.Navigate(surface.Reload), scene.Command(command.RestartPane)), Acts: true, NeedsList: true, GivesWay: true,
			Doc: "Stop what runs in the pane and start it again, after asking. Reload a page.",
		},
		{
			Name: "permit", Keys: keys.On("A"), Title: "Ask for a permission", Does: scene.Command(command.AskPermission), Acts: true, NeedsList: true, GivesWay: true,
			Doc: "On macOS, ask for the permission that this row lacks, or else for the first that is missing.",
		},
		{
			Name: "copy", Keys: keys.On("y"), Title: "Copy text or selector", Does: panel.Copy{}, NeedsView: true,
			Doc: "Copy a control's selector, a surface's id, or the text of anything else.",
		},
		{
			Name: "copy-command", Keys: keys.On("Y"), Title: "Copy the command", Does: panel.Copy{Command: true}, NeedsView: true,
			Doc: "Copy the command that does the same from a shell.",
		},
		{
			Name: "pause", Keys: keys.On("p"), Title: "Pause updates", Does: togglePause{},
			Doc: "Freeze the live view, or resume it.",
		},
		{
			Name: "pause-outside", Keys: keys.On("x"), Title: "Pause outside actions", Does: outside.TogglePause{},
			Doc: "Pause the actions of all scripts and agents, or resume them.",
		},
		{
			Name: "wrap", Keys: keys.On("w"), Title: "Wrap wide lines, or pan", Does: panel.ToViewer(panel.ToggleWrap{}),
			Doc: "Turn line wrapping off or on. When it is off, left and right scroll sideways.",
		},
		{
			Name: "other-view", Keys: keys.On("T"), Title: "The other view",
			Does:      panel.OnText(panel.ToViewer(panel.ToggleTree{}), panel.To{Panel: scene.Surfaces, Message: panel.OtherView{}}),
			NeedsList: true, GivesWay: true, Doc: "Switch between a pane's screen and the agent or the editor that runs in it, or between a page's text, a document or a sheet and its tree.",
		},
		{Name: "down", Keys: keys.On("j down"), Title: "Down", Doc: "Move down.", Does: panel.Move{By: 1}, NeedsView: true, Motion: true},
		{Name: "up", Keys: keys.On("k up"), Title: "Up", Doc: "Move up.", Does: panel.Move{By: -1}, NeedsView: true, Motion: true},
		{
			Name: "left", Keys: keys.On("h left"), Title: "Fold, or go out", Does: panel.Left{}, Motion: true,
			Doc: "Fold, or go to the parent. In a pane, go to the previous target.",
		},
		{
			Name: "right", Keys: keys.On("l right"), Title: "Unfold, or go in", Does: panel.Right{}, NeedsView: true, Motion: true,
			Doc: "Unfold, or go to the first child. In a pane, go to the next target.",
		},
		{Name: "top", Keys: keys.On("g home"), Title: "Top", Doc: "Go to the top. In a pane, that is the start of its history.", Does: panel.Move{By: -widget.Farthest}, NeedsView: true, Motion: true},
		{
			Name: "bottom", Keys: keys.On("G end"), Title: "Bottom", Does: panel.Move{By: widget.Farthest}, NeedsView: true, Motion: true,
			Doc: "Go to the bottom. In a pane, follow the output again.",
		},
		{
			Name: "page-down", Keys: keys.On("ctrl+d pagedown"), Title: "Half a page down", Does: halfPage{by: 1}, Motion: true,
			Doc: "Move down half a page.",
		},
		{Name: "page-up", Keys: keys.On("ctrl+u pageup"), Title: "Half a page up", Doc: "Move up half a page.", Does: halfPage{by: -1}, Motion: true},
		{Name: "next-panel", Keys: keys.On("tab"), Title: "Next panel", Doc: "Go to the next panel.", Does: nextPanel(1), Motion: true},
		{Name: "previous-panel", Keys: keys.On("shift+tab"), Title: "Previous panel", Doc: "Go to the previous panel.", Does: nextPanel(-1), Motion: true},
		{Name: "surfaces", Keys: keys.On("1"), Title: "Show surfaces", Doc: "Go to the list of surfaces.", Does: scene.Focus{Panel: scene.Surfaces}},
		{Name: "view", Keys: keys.On("2"), Title: "Show the surface", Doc: "Go to the surface's tree or screen.", Does: scene.Focus{Panel: scene.Viewer}},
		{Name: "details", Keys: keys.On("3"), Title: "Show details", Doc: "Go to the details of the selection.", Does: scene.Focus{Panel: scene.Details}},
		{Name: "activity", Keys: keys.On("4"), Title: "Show activity", Doc: "Go to the log of actions.", Does: scene.Focus{Panel: scene.Activity}},
		{
			Name: "zoom", Keys: keys.On("+"), Title: "Zoom this panel", Does: toggleZoom{},
			Doc: "Enlarge this panel to the whole window, or restore it.",
		},
		{
			Name: "palette", Keys: keys.On(":"), Title: "Command palette", Does: scene.Command(dialog.Palette), Motion: true,
			Doc: "Search the cockpit's commands and your surfaces by name.",
		},
		{Name: "help", Keys: keys.On("?"), Title: "Help", Doc: "List the keys. Type to search them.", Does: scene.Command(dialog.Help)},
		{Name: "back", Keys: keys.On("escape"), Title: "Back", Doc: "Close, clear the filter, or go back.", Does: back{}, Motion: true},
		{
			Name: "quit", Keys: keys.On("q ctrl+c"), Title: "Quit", Does: scene.Leave{},
			Doc: "Quit after sending any queued actions. Commands keep running in their panes.",
		},
	}
}
