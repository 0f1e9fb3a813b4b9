package browser_test

import (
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
