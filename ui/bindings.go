package ui

import "strings"

const (
	stopTyping   = "stop-typing"
	pauseOutside = "pause-outside"
	// farthest is a move that reaches either end of any list.
	farthest = 1 << 30
)

// bindings is the one key table, in the order of the help. Keys are spelled as keyName spells them.
func bindings() []*binding {
	keys := strings.Fields
	move := func(by int) func(*cockpit) { return func(c *cockpit) { c.panel().move(by) } }
	page := func(by int) func(*cockpit) {
		return func(c *cockpit) { c.panel().move(by * max(c.areas[c.active].H/2, 1)) }
	}
	show := func(id panelID) func(*cockpit) { return func(c *cockpit) { c.active = id } }
	cycle := func(by panelID) func(*cockpit) {
		return func(c *cockpit) { c.active = (c.active + by + panelCount) % panelCount }
	}
	return []*binding{
		{
			name: "open", keys: keys("enter"), title: "Open, or list actions", run: (*cockpit).open, needsView: true,
			doc: "Open a surface. On a target, list its actions, default first, each with its channel and risk.",
		},
		{
			name: "find", keys: keys("space"), title: "Find on every surface", run: (*cockpit).startSearch,
			doc: "Find anything on every surface. Candidates arrive ranked.",
		},
		{
			name: "hints", keys: keys("f"), title: "Jump to a target", run: (*cockpit).startHints, needsView: true,
			doc: "Put a home-row label on each visible target. Typing a label selects it.",
		},
		{
			name: "hints-all", keys: keys("F"), title: "Pick from all panes in sight", run: (*cockpit).startOverview, needsList: true,
			doc: "Put a label on each target of every pane in sight. Typing a label lists its actions.",
		},
		{
			name: "answer", keys: keys("a"), title: "Answer a prompt", run: (*cockpit).startAnswering, acts: true, needsList: true,
			doc: "Answer this surface's prompt, or else the first that waits. A choice's number then takes it.",
		},
		{
			name: "filter", keys: keys("/"), title: "Filter this panel", run: (*cockpit).startFilter, needsView: true,
			doc: "Filter this panel loosely. A match keeps its ancestors.",
		},
		{
			name: "type", keys: keys("i"), title: "Type, or edit a field", run: (*cockpit).insert, acts: true, needsView: true, takesText: true,
			doc: "Type into the pane. On a field, edit its value.",
		},
		{
			name: stopTyping, keys: keys("ctrl+]"), title: "Stop typing", run: func(*cockpit) {}, acts: true, motion: true,
			doc: "Stop typing into the pane. Every other key goes to the pane.",
		},
		{
			name: "run", keys: keys("r"), title: "Run a command", run: (*cockpit).startRun, acts: true, needsView: true, takesText: true,
			doc: "Run a command in the pane's shell, or in an editor's terminal. The log gets its exit code.",
		},
		{
			name: "open-link", keys: keys("o"), title: "Open a URL or a file", run: (*cockpit).openSelection, acts: true, needsView: true,
			doc: "Open a URL in Action's browser, or a file:line in the editor that has its workspace. With neither selected, ask for an address.",
		},
		{
			name: "paste", keys: keys("P"), title: "Paste into a terminal", run: (*cockpit).pasteSelection, acts: true, needsView: true, needsList: true,
			doc: "Type the selection's text into a terminal that you choose, without Enter.",
		},
		{
			name: "capture", keys: keys("c"), title: "Capture as PNG", run: (*cockpit).captureSelection, needsView: true,
			doc: "Save the surface, or the selection, as a new PNG file in the current folder.",
		},
		{
			name: "recipes", keys: keys("e"), title: "Recipe actions and targets", run: (*cockpit).showRecipes, needsView: true,
			doc: "List the actions and the named targets of the recipes that match this surface.",
		},
		{
			name: recordBinding, keys: keys("R"), title: "Record a recipe", run: (*cockpit).toggleRecording, acts: true, needsView: true,
			doc: "Record what you do on this surface as a recipe, or stop and save it. Typed text becomes named values.",
		},
		{
			name: "go-there", keys: keys("t"), title: "Go there", run: (*cockpit).goThere, acts: true, needsView: true,
			doc: "Move your focus to the surface, after asking. No other key does.",
		},
		{
			name: "copy", keys: keys("y"), title: "Copy text or selector", run: (*cockpit).copySelection, needsView: true,
			doc: "Copy a control's selector, a surface's id, or the text of anything else.",
		},
		{
			name: "copy-command", keys: keys("Y"), title: "Copy the command", run: (*cockpit).copyCommand, needsView: true,
			doc: "Copy the command that does the same from a shell.",
		},
		{
			name: "pause", keys: keys("p"), title: "Pause updates", run: (*cockpit).togglePause,
			doc: "Hold the picture still, or let it go again.",
		},
		{
			name: pauseOutside, keys: keys("x"), title: "Pause outside actions", run: func(c *cockpit) { c.outside.togglePause() },
			doc: "Refuse the actions of every script and agent, or let them go ahead again.",
		},
		{
			name: "wrap", keys: keys("w"), title: "Wrap wide lines, or pan", run: func(c *cockpit) { c.viewer.unwrapped = !c.viewer.unwrapped },
			doc: "Stop wrapping a pane, so that tables keep their columns. Left and right then pan.",
		},
		{name: "down", keys: keys("j down"), title: "Down", doc: "Move down.", run: move(1), needsView: true, motion: true},
		{name: "up", keys: keys("k up"), title: "Up", doc: "Move up.", run: move(-1), needsView: true, motion: true},
		{
			name: "left", keys: keys("h left"), title: "Fold, or go out", run: (*cockpit).left, motion: true,
			doc: "Fold, or go to the parent. In a pane, go to the previous target.",
		},
		{
			name: "right", keys: keys("l right"), title: "Unfold, or go in", run: (*cockpit).right, needsView: true, motion: true,
			doc: "Unfold, or go to the first child. In a pane, go to the next target.",
		},
		{name: "top", keys: keys("g home"), title: "Top", doc: "Go to the top.", run: move(-farthest), needsView: true, motion: true},
		{
			name: "bottom", keys: keys("G end"), title: "Bottom", run: move(farthest), needsView: true, motion: true,
			doc: "Go to the bottom. In a pane, follow the output again.",
		},
		{name: "page-down", keys: keys("ctrl+d pagedown"), title: "Half a page down", doc: "Move down half a page.", run: page(1), motion: true},
		{name: "page-up", keys: keys("ctrl+u pageup"), title: "Half a page up", doc: "Move up half a page.", run: page(-1), motion: true},
		{name: "next-panel", keys: keys("tab"), title: "Next panel", doc: "Go to the next panel.", run: cycle(1), motion: true},
		{name: "previous-panel", keys: keys("shift+tab"), title: "Previous panel", doc: "Go to the previous panel.", run: cycle(-1), motion: true},
		{name: "surfaces", keys: keys("1"), title: "Show surfaces", doc: "Go to the list of surfaces.", run: show(surfacesPanel)},
		{name: "view", keys: keys("2"), title: "Show the surface", doc: "Go to the surface's tree or screen.", run: show(viewerPanel)},
		{name: "details", keys: keys("3"), title: "Show details", doc: "Go to the details of the selection.", run: show(detailsPanel)},
		{name: "activity", keys: keys("4"), title: "Show activity", doc: "Go to the log of actions.", run: show(activityPanel)},
		{
			name: "zoom", keys: keys("+"), title: "Zoom this panel", run: func(c *cockpit) { c.zoomed = !c.zoomed },
			doc: "Give this panel the whole window, or give it back.",
		},
		{name: "palette", keys: keys(":"), title: "Command palette", doc: "Run a command or open a surface by name.", run: (*cockpit).showPalette, motion: true},
		{name: "help", keys: keys("?"), title: "Help", doc: "List the keys. Type to search them.", run: (*cockpit).showHelp},
		{name: "back", keys: keys("escape"), title: "Back", doc: "Close, clear the filter, or go back.", run: (*cockpit).back, motion: true},
		{name: "quit", keys: keys("q ctrl+c"), title: "Quit", doc: "Quit, once everything you asked for has been sent. Commands keep running.", run: (*cockpit).leave},
	}
}
