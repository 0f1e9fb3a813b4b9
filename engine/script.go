package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// checkScript keeps scripts for the person, and for an agent whom they have allowed. A script can read all that its
// page can, passwords and cookies included, and passes none of the checks on an action.
func checkScript(request Request) error {
	switch {
	case request.Action.Verb != surface.Eval:
		return nil
	case request.Grant != nil:
		return surface.Errorf(surface.PolicyDenied, "recipes, packs and tasks may not run a script in a page").With("check", "grant")
	case request.Confined && !slices.Contains(request.Allow, surface.RiskScript):
		return surface.Errorf(surface.PolicyDenied, "this would run a script in the page").With("check", surface.PolicyCheck).With("risk", surface.RiskScript)
	}
	return nil
}
