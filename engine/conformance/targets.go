package conformance

import (
	"fmt"

	"github.com/action-tui/action/surface"
)

func refsAreScoped(r *run) {
	// Counted breadth-first, Help would come before the buttons in the group.
	first := r.show(append(buttons("Release", "Ship", "Hold"), buttons("", "Help")...)...)
	count := 0
	for node := range first.Tree.All() {
		if node.Ref == "" {
			continue
		}
		count++
		if node.Ref != fmt.Sprintf("@%s:e%d", first.ID, count) {
			r.Fatalf("ref number %d of %s is %s", count, first.ID, node.Ref)
		}
	}
	var second snapshot
	r.ok("snapshot", args{"root": first.refs["Help"]}, &second)
	if second.ID == first.ID || second.Tree.Ref != "@"+second.ID+":e1" {
		r.Fatalf("after %s, the snapshot %s starts at %s", first.ID, second.ID, second.Tree.Ref)
	}
	r.clicks("Help", target("@e1"))
	r.clicks("Ship", target(first.refs["Ship"]))
}

func movedTarget(r *run) {
	before := r.show(buttons("Release", "Ship", "Hold")...)
	r.show(append(buttons("News", "Read"), buttons("Release", "Ship", "Hold")...)...)
	r.clicks("Hold", target(before.refs["Hold"]))
}

func goneTarget(r *run) {
	before := r.show(buttons("Release", "Ship", "Hold", "Help")...)
	r.App.Show(r.T, buttons("Release", "Hold", "Help"))
	r.refused(surface.StaleRef, "click", target(before.bare("Ship")))
}

func reusedTarget(r *run) {
	before := r.show(buttons("Staging", "Delete", "Keep")...)
	r.show(buttons("Production", "Delete", "Keep")...)
	r.refused(surface.StaleRef, "click", target(before.refs["Delete"]))
}

func identicalButtons() []Control {
	return []Control{{ID: "first", Name: "Delete", Group: "Drafts"}, {ID: "second", Name: "Delete", Group: "Drafts"}}
}

func twins(r *run) {
	r.show(identicalButtons()...)
	var details struct{ Candidates []surface.Candidate }
	r.decode(r.refused(surface.AmbiguousTarget, "click", r.named("Delete")).Details, &details)
	if len(details.Candidates) != 2 {
		r.Fatalf("the candidates are %+v; want two", details.Candidates)
	}
	r.clicks("second", args{"target": details.Candidates[1].Selector, "surface": r.surface})
}

// shipAs returns two buttons, of which Ship is changed.
func shipAs(change func(*Control)) []Control {
	controls := buttons("Release", "Ship", "Hold")
	change(&controls[0])
	return controls
}

func hiddenButton(r *run) {
	r.show(shipAs(func(c *Control) { c.Hidden = true })...)
	r.fails(surface.NotActionable, "visible", "click", r.named("Ship"))
}

func movingButton(r *run) {
	taken := r.show(shipAs(func(c *Control) { c.Moving = true })...)
	r.fails(surface.NotActionable, "stable", "click", target(taken.refs["Ship"]))
}

// disabledButton uses a ref from while it was enabled, so only a live check can refuse it.
func disabledButton(r *run) {
	before := r.show(buttons("Release", "Ship", "Hold")...)
	r.show(shipAs(func(c *Control) { c.Disabled = true })...)
	r.fails(surface.NotActionable, "enabled", "click", target(before.refs["Ship"]))
}

func readOnlyField(r *run) {
	field := target(r.show(Control{ID: "field", Name: "Serial", Field: true, ReadOnly: true}).refs["field"])
	for _, operation := range []string{"fill", "type"} {
		r.fails(surface.NotActionable, "editable", operation, field.with("text", "changed"))
	}
}

func unsupportedAction(r *run) {
	taken := r.show(buttons("Release", "Ship", "Hold")...)
	r.fails(surface.ActionNotSupported, "supported", "fill", target(taken.refs["Ship"]).with("text", "1"))
}

func focusUnasked(r *run) {
	r.show(buttons("Release", "Ship", "Hold")...)
	r.fails(surface.PolicyDenied, "policy", "focus", args{"surface": r.surface})
}

func fillField(r *run) { r.enters("fill", "Zoë") }

func typeIntoField(r *run) { r.enters("type", `v1 "$x" Zoë`) }

// enters sends two texts to an empty field, which must then hold the result.
func (r *run) enters(operation, result string) {
	field := target(r.show(Control{ID: "field", Name: "Version", Field: true}).refs["field"])
	for _, text := range []string{`v1 "$x" `, "Zoë"} {
		r.ok(operation, field.with("text", text), nil)
	}
	r.expected.Text = result
}

func entryKeepsIdentity(r *run) {
	entryOf := func(ref string) args {
		var entry struct{ Target string }
		r.ok("entry", target(ref), &entry)
		return args{"target": entry.Target, "session": newSession()}
	}
	r.clicks("second", entryOf(r.show(identicalButtons()...).refs["second"]))
	ship := entryOf(r.show(buttons("Release", "Ship", "Hold")...).refs["Ship"])
	if r.Skip["enabled"] == "" {
		r.show(shipAs(func(c *Control) { c.Disabled = true })...)
		r.fails(surface.NotActionable, "enabled", "click", ship)
	}
	r.show(buttons("Rollback", "Ship", "Hold")...)
	r.refused(surface.StaleRef, "click", ship)
	whole := ship["target"].(string)
	r.refused(surface.InvalidArgs, "click", target(whole[:len(whole)-1]))
}
