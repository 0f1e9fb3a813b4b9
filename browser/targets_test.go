package browser_test

import (
	"slices"

	"github.com/action-tui/action/surface"
)

func reachesVeiledInputs(r *rig) {
	for _, covered := range []string{"Plain", "Asked", "Trap", "Under"} {
		r.refused(surface.NotActionable, "fill", covered, "x")
	}
	r.refused(surface.NotActionable, "check", "Row")
	r.do("fill", "Source", "x")
	r.do("click", "Source")
	r.do("fill", "Zoom", "40")
	r.verified("check", "Dark")
	r.do("fill", "Tall", "new")
	r.heard("Source", "editor clicked", "Zoom", "Tall")
}

func findsUnmarkedControls(r *rig) {
	r.do("press", "a", "--into", ".box")
	r.do("press", "b", "--into", "row:Inbox*")
	for _, target := range []string{".up", "Billing", "Edit", "Keep", "Drop", r.named(surface.RoleButton, "Open")[0].Ref, "button:Open", "button:\uf07b Open"} {
		r.do("click", target)
	}
	r.heard("box a", "row b", "up", "billing", "edit", "Keep", "Drop", "open", "open", "open")
}

func findsListeningControls(r *rig) {
	var names []string
	for node := range r.snapshot().Tree.All() {
		if node.Ref != "" {
			names = append(names, node.Name)
		}
	}
	if want := []string{".box", "", "", "Edit", "Keep Drop", "Open", ".trash", "undo", "Ripple", ".up", "", "Billing", "Billing", "", "Letters", "a.txt", "#grip"}; !slices.Equal(names, want) {
		r.T.Errorf("the targets are %q, want %q", names, want)
	}
	r.do("click", ".trash")
	r.do("click", "text:undo")
	r.do("drag", "#grip", "--at", "2,2", "--to", "60,2")
	r.do("click", "treeitem:Letters")
	r.heard("trash", "undo", "60", "Letters")
}

func entersClosedRoots(r *rig) {
	r.verified("fill", "Nickname", "Mira")
	r.do("click", "button:Join")
	r.do("click", "Declared")
	r.do("click", "css=sign-up >>> button")
	r.do("click", "#help")
	r.do("click", "Unregistered")
	r.heard("Mira", "joined", "declared", "joined", "help", "unregistered")
}
