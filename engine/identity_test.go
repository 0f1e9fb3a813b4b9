package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// Each shape lays one item of a list out as some toolkit does.
var shapes = map[string]func(item string, remove *node, y int) []*node{
	"rows": func(item string, remove *node, _ int) []*node {
		return []*node{n("row", "", n("cell", item), n("cell", "", remove))}
	},
	"groups": func(item string, remove *node, _ int) []*node { return []*node{n("group", item, remove)} },
	"boxes": func(item string, remove *node, _ int) []*node {
		return []*node{n("generic", "", text(item), n("generic", "", n("button", "Edit"), remove))}
	},
	"fields": func(item string, remove *node, _ int) []*node {
		field := n("textbox", "Name")
		field.Value = item
		return []*node{n("row", "", field, remove)}
	},
	"flat": func(item string, remove *node, _ int) []*node { return []*node{text(item), remove} },
	"grid": func(item string, remove *node, y int) []*node {
		label := text(item)
		label.Rect, remove.Rect = &surface.Rect{X: 50, Y: y * 20, W: 50, H: 20}, &surface.Rect{Y: y * 20, W: 50, H: 20}
		return []*node{remove, label}
	},
	"links": func(item string, remove *node, _ int) []*node {
		return []*node{n("listitem", "", withURL(n("link", "Untitled"), item), remove)}
	},
	"pictures": func(item string, remove *node, _ int) []*node {
		return []*node{n("listitem", "", withURL(n("img", "Photo"), item), remove)}
	},
	// These two have their names in a column of its own.
	"pinned":      func(_ string, remove *node, _ int) []*node { return []*node{remove} },
	"pinned rows": func(_ string, remove *node, _ int) []*node { return []*node{n("row", "", n("cell", "", remove))} },
}

func withURL(of *node, url string) *node {
	of.URL = url
	return of
}

// paint shows a list and returns what each button removes.
func paint(r *rig, shape string, items []string, handleOf func(position int, item string) string) map[string]string {
	list, removes := n("generic", ""), map[string]string{}
	for i, item := range items {
		handle := handleOf(i, item)
		list.Children, removes[handle] = append(list.Children, shapes[shape](item, button("Remove", handle), i)...), item
	}
	if strings.HasPrefix(shape, "pinned") {
		names := n("generic", "")
		for _, item := range items {
			names.Children = append(names.Children, text(item))
		}
		list = n("generic", "", names, n("generic", "", text("Actions"), list))
	}
	r.app.Window("App", list)
	return removes
}

func TestARefNeverReachesAnotherItem(t *testing.T) {
	r := newRig(t)
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([]string{"rows", "groups", "boxes", "fields", "flat", "grid", "pinned", "pinned rows", "links", "pictures"}).Draw(t, "shape")
		update := rapid.SampledFrom([]string{"move", "recycle", "rebuild"}).Draw(t, "update")
		generation := 0
		handleOf := func(position int, item string) string {
			return map[string]string{"move": item, "recycle": fmt.Sprint(position), "rebuild": fmt.Sprint(generation, item)}[update]
		}
		items := func(label string, least int) []string {
			all := rapid.Permutation([]string{"alpha", "alphabet", "beta", "gamma", "delta"}).Draw(t, label)
			return all[:rapid.IntRange(least, len(all)).Draw(t, label+" length")]
		}
		before := paint(r, shape, items("before", 2), handleOf)
		refs := r.refs(t)
		generation++
		after := paint(r, shape, items("after", 0), handleOf)
		for handle, item := range before {
			got := r.click(refs[handle])
			if got == "STALE_REF" && (update != "move" || after[handle] == "" || strings.HasPrefix(shape, "pinned")) {
				continue
			}
			if after[got] != item {
				t.Fatalf("the ref for %s reached %s (%s)", item, after[got], got)
			}
		}
	})
}

func TestRefs(t *testing.T) {
	link := func(handle string) *node {
		node := button("Open", handle)
		node.Role = surface.RoleLink
		return node
	}
	for name, c := range map[string]struct {
		before, after []*node
		want          string
	}{
		"a status line changes beside it": {[]*node{n("status", "3 left"), button("Go", "x")}, []*node{n("status", "2 left"), button("Go", "x")}, "x"},
		"it is rebuilt in place":          {[]*node{text("Name"), button("Go", "x")}, []*node{text("Name"), button("Go", "y")}, "y"},
		"it is rebuilt for another item":  {[]*node{text("alpha"), button("Go", "x")}, []*node{text("beta"), button("Go", "y")}, "STALE_REF"},
		"it leads elsewhere":              {[]*node{withURL(link("x"), "/a")}, []*node{withURL(link("x"), "/b")}, "STALE_REF"},
		"it is renamed":                   {[]*node{button("Go", "x")}, []*node{button("Stop", "x")}, "STALE_REF"},
		"its identical twin is left":      {[]*node{button("Go", "x"), button("Go", "y")}, []*node{button("Go", "y")}, "STALE_REF"},
		"it outlives its identical twin":  {[]*node{button("Go", "y"), button("Go", "x")}, []*node{button("Go", "x")}, "x"},
		"its only row is reused": {
			[]*node{n("listitem", "", text("alpha"), button("Go", "x"))}, []*node{n("listitem", "", text("beta"), button("Go", "x"))}, "STALE_REF",
		},
		"its dialog asks something else": {
			[]*node{n("dialog", "Confirm", text("Delete a?"), button("OK", "x"))},
			[]*node{n("dialog", "Confirm", text("Delete b?"), button("OK", "x"))}, "STALE_REF",
		},
		"a lookalike takes its place": {
			[]*node{button("Go", "x"), button("Stop", "s")}, []*node{button("Go", "y"), button("Stop", "s"), button("Go", "x")}, "AMBIGUOUS_TARGET",
		},
		"it is rebuilt behind a lookalike": {
			[]*node{button("Go", "x"), button("Stop", "s")}, []*node{button("Go", "y"), button("Stop", "s"), button("Go", "z")}, "AMBIGUOUS_TARGET",
		},
		"a lookalike comes after it": {
			[]*node{button("Go", "x"), button("Stop", "s")}, []*node{button("Go", "x"), button("Stop", "s"), button("Go", "y")}, "x",
		},
		"its row is doubled": {
			[]*node{n("row", "", text("a"), button("Go", "x"))},
			[]*node{n("row", "", text("a"), button("Go", "y")), n("row", "", text("a"), button("Go", "z"))}, "AMBIGUOUS_TARGET",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.before...)
			ref := r.refs(t)["x"]
			r.app.Window("App", c.after...)
			if got := r.click(ref); got != c.want {
				t.Errorf("reached %s, want %s", got, c.want)
			}
		})
	}
}

func TestARefOutlivesATitleButNotAProcess(t *testing.T) {
	r := newRig(t, button("Go", "x"))
	ref := r.refs(t)["x"]
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Tree.Name = "*App" })
	if got := r.click(ref); got != "x" {
		t.Errorf("after a new title: %s", got)
	}
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Surface.Instance = "restarted" })
	if got := r.click(ref); got != "STALE_REF" {
		t.Errorf("after a restart: %s", got)
	}
	r.app.Remove(r.on.Surface)
	if got := r.click(ref); got != "STALE_REF" {
		t.Errorf("after closing: %s", got)
	}
}

func TestBareRefsBelongToASession(t *testing.T) {
	r := newRig(t, n("group", "A", button("One", "1"), button("Two", "2")), button("Three", "3"))
	r.on.Session = "a"
	snapshot, _ := r.Snapshot(context.Background(), r.on, engine.SnapshotOptions{})
	for range 70 {
		if _, err := r.Find(context.Background(), r.on, "three", 0); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		scope        engine.Scope
		target, want string
	}{
		{engine.Scope{Session: "a"}, "@e2", "2"}, {engine.Scope{Session: "a"}, "Three", "3"}, {engine.Scope{Session: "a"}, "@e4", "ELEMENT_NOT_FOUND"},
		{engine.Scope{Session: "b"}, "@e2", "SNAPSHOT_NOT_FOUND"}, {engine.Scope{Session: "A"}, "@e2", "SNAPSHOT_NOT_FOUND"},
		{engine.Scope{Session: "b"}, "Three", "INVALID_ARGS"}, {engine.Scope{Session: "../a"}, "@e2", "INVALID_ARGS"},
		{engine.Scope{Session: "b", Snapshot: snapshot.ID}, "@e3", "3"}, {engine.Scope{Session: "b"}, "@" + snapshot.ID + ":e1", "1"},
		{engine.Scope{Session: "a", Surface: r.app.Window("Other", button("One", "other"))}, "@e1", "INVALID_ARGS"},
	} {
		r.on = c.scope
		if got := r.click(c.target); got != c.want {
			t.Errorf("%s in %+v reached %s, want %s", c.target, c.scope, got, c.want)
		}
	}
}
