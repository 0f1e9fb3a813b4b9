package panel

import (
	"context"
	"sync/atomic"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/reader"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

// The messages for a viewer that shows a page.
type (
	// NextHeading goes to the next heading, or to the previous one if By is -1.
	NextHeading struct {
		message
		By int
	}
	// NextTarget goes to the next link or control, or to the previous one if By is -1.
	NextTarget struct {
		message
		By         int
		SkipsLinks bool
	}
	// NearestField goes to the next field that takes text, or else to the previous one.
	NearestField struct{ message }
	// ToggleTree shows the tree in place of the text, or the text again.
	ToggleTree struct{ message }

	choosePoint struct {
		message
		at reader.Point
	}
)

// pages is what a viewer hands on to the next about the reading of pages.
type pages struct {
	memory *reader.Memory
	// width is the last that a page was drawn at. Readings are laid out for it, off the loop.
	width atomic.Int64
	// asTree says, for each surface that the person has switched, whether to its tree.
	asTree map[string]bool
}

func newPages() *pages { return &pages{memory: reader.NewMemory(), asTree: map[string]bool{}} }

func (p *pages) layOut(view *engine.View) *reader.Page {
	if view == nil || view.Document == nil {
		return nil
	}
	return reader.LayOut(view, int(p.width.Load()))
}

// OnPage is a command that does one thing on a page, and another elsewhere.
func OnPage(there, elsewhere action.Action) scene.Command {
	return func(s scene.Scene) action.Action {
		switch {
		case s.Shown.Surface.Kind != surface.KindPage:
			return elsewhere
		case s.Shown.Loading():
			return action.Hold{}
		default:
			return there
		}
	}
}

// OnText is OnPage that also counts a window with a document or a sheet.
func OnText(there, elsewhere action.Action) scene.Command {
	return func(s scene.Scene) action.Action {
		view := s.Shown.View
		if view != nil && view.Surface.Kind == surface.KindWindow && (view.Document != nil || target.Whole(view).Sheet() != nil) {
			return there
		}
		return OnPage(there, elsewhere)
	}
}

// InReader is the command that sends a message to the reader, from whichever panel.
func InReader(msg Message) scene.Command {
	return func(s scene.Scene) action.Action {
		if !s.Shown.AsText {
			return scene.Inform("That key works in a page's text")
		}
		return action.Batch{scene.Focus{Panel: scene.Viewer}, ToViewer(msg)}
	}
}

// showPage gives the reader a new reading. It keeps its place also while the tree is shown.
func (v *Viewer) showPage(page *reader.Page, old scene.Shown) {
	if old.View != nil && old.View.Surface.Instance != v.View.Surface.Instance && old.View.Surface.URL != v.View.Surface.URL {
		v.query.Set("")
		v.text.EndSearch()
	}
	v.text.Show(page, v.track(old))
	switch {
	case !v.AsText:
	case v.seeking:
		v.seek(v.Pin)
	default:
		v.takeSelection()
	}
}

// takeSelection selects what the reader has. The pin of a target that is gone stays, so that keys do nothing to another.
func (v *Viewer) takeSelection() {
	if v.text.IsLost() {
		v.Selected = nil
	} else {
		v.choose(v.text.Selected())
	}
}

// Sending tells the viewer of the person's action on its surface.
func (v *Viewer) Sending(on target.Target, a surface.Action) {
	v.FollowOutput()
	v.expectPanel(on, a)
	if v.AsText {
		v.text.Sending(on.Node, a)
		v.takeSelection()
	}
}

// pickContent shows the text or the grid that the view has, unless the tree is preferred.
func (v *Viewer) pickContent() {
	document := v.View.Document
	asTree, isChosen := v.pages.asTree[v.Surface.ID]
	if !isChosen {
		asTree = v.grid == nil && document != nil && document.Secondary
	}
	v.AsText = !asTree && v.grid == nil && document != nil
	v.content = v.tree
	if !asTree && v.grid != nil {
		v.content = v.grid
	}
}

// makeRoomFor switches a window to its tree for a control that its text or grid does not have.
func (v *Viewer) makeRoomFor(node *surface.Node) {
	isText := node.Content != nil || v.View.Parent(node) != nil && v.View.Parent(node).Content != nil
	if v.Surface.Kind == surface.KindWindow && (v.AsText && !isText || v.showsGrid() && node.Cell == nil) {
		v.pages.asTree[v.Surface.ID] = true
		v.pickContent()
	}
}

func documentTips(s scene.Scene) []widget.Tip {
	return []widget.Tip{
		s.Tip("type", "edit"), s.Tip("edit-outside", "$EDITOR"), s.Tip("other-view", "tree"), s.Tip("filter", "search"), s.Tip("next-hunk", "heading"), s.Tip("back", "back"),
	}
}

func (v *Viewer) toggleTree() action.Action {
	if v.View == nil || v.View.Document == nil && v.grid == nil {
		return scene.Inform("This surface has no other view")
	}
	v.pages.asTree[v.Surface.ID] = v.AsText || v.showsGrid()
	v.pickContent()
	v.query.Set("")
	v.text.EndSearch()
	if v.AsText {
		v.text.Select(v.Selected)
		v.takeSelection()
	} else {
		v.content.arrange(v)
		v.choose(v.content.reveal(v, v.Selected))
	}
	return nil
}

// updatePage takes the messages that mean something of their own in a page's text.
func (v *Viewer) updatePage(s scene.Scene, msg Message) (next action.Action, isTaken bool) {
	r := v.text
	switch msg := msg.(type) {
	case Move:
		if msg.Wheel {
			r.Wheel(msg.By)
		} else {
			r.Move(msg.By)
		}
		next = v.loadMore(s, msg.By)
	case Left:
		if !r.Side(-1) && !s.Browsing {
			next = scene.Focus{Panel: scene.Surfaces}
		}
	case Right:
		r.Side(1)
	case NextTarget:
		r.NextTarget(msg.By, func(node *surface.Node) bool { return !msg.SkipsLinks || node.Role != surface.RoleLink })
	case NearestField:
		isField := func(node *surface.Node) bool { return node.Takes(surface.Fill) }
		if !r.NextTarget(1, isField) {
			r.NextTarget(-1, isField)
		}
	case NextHeading:
		if !r.NextHeading(msg.By) {
			next = scene.Inform("No further heading")
		}
	case BeginFilter, EditFilter, ClearFilter, NextMatch:
		next = v.searchPage(msg)
	case choosePoint:
		r.Choose(msg.at)
	case Select:
		r.Select(msg.Node)
	case Open:
		if !r.Toggle() {
			return nil, false
		}
	case Copy:
		if msg.Command || r.HasTarget() || r.IsLost() {
			return nil, false
		}
		return scene.Copy{What: "text", Text: r.Text()}, true
	default:
		return nil, false
	}
	v.takeSelection()
	return next, true
}

func (v *Viewer) searchPage(msg Message) action.Action {
	switch msg := msg.(type) {
	case BeginFilter:
		v.query.Set("")
		v.text.BeginSearch()
	case EditFilter:
		if v.edit(msg) {
			v.text.Search(v.query.String())
		}
	case ClearFilter:
		v.edit(msg)
		if msg.Cancels {
			v.text.Search("")
		}
		v.text.EndSearch()
	case NextMatch:
		if !v.filtered() {
			return scene.Inform("Nothing is being searched for")
		}
		v.text.NextMatch(msg.By)
	}
	return nil
}

// loadMore scrolls the real page once the reader has come to an end of what it shows.
func (v *Viewer) loadMore(s scene.Scene, by int) action.Action {
	if s.ReadOnly {
		return nil
	}
	node, scroll := v.text.More(by)
	if node == nil {
		return nil
	}
	request := target.Target{View: v.View, Node: node}.Request(s.Session, scroll, nil)
	return action.Within(s.Ctx, scene.ReadTimeout, func(ctx context.Context) action.Action {
		// If the page has changed meanwhile, the next move asks again.
		_, _ = s.Engine.Act(ctx, request)
		return action.Change(v.text.Scrolled)
	})
}

func (v *Viewer) drawText(s scene.Scene, area widget.Area, focused bool) {
	drawing := reader.Drawing{
		Focused: focused,
		Click: func(at reader.Point, isSelected bool) action.Action {
			return clicked(scene.Viewer, focused && isSelected, choosePoint{at: at})
		},
		Choose: func(at reader.Point) action.Action {
			return action.Batch{scene.Focus{Panel: scene.Viewer}, choosePoint{at: at}}
		},
	}
	if s.Marks.Len() > 0 {
		drawing.IsMarked = func(node *surface.Node) bool { return s.Marks.Shows(v.View, node) }
	}
	v.pages.width.Store(int64(reader.Width(area)))
	if v.text.Fit(area) {
		v.takeSelection()
	}
	v.text.Draw(area, drawing)
}

func (v *Viewer) pageTips(s scene.Scene) []widget.Tip {
	var tips []widget.Tip
	if v.filtered() {
		tips = append(tips, s.Tip("next-match", "next"))
	}
	switch isFold, isOpen := v.text.Fold(); {
	case isFold && isOpen:
		tips = append(tips, s.Tip("open", "fold"))
	case isFold:
		tips = append(tips, s.Tip("open", "unfold"))
	case !v.text.HasTarget():
	case v.Selected == nil:
	case v.Selected.Takes(surface.Fill), v.Selected.Takes(surface.Select):
		tips = append(tips, s.Tip("type", "edit"))
	default:
		tips = append(tips, s.Tip("open", "actions"))
	}
	tips = append(tips, s.Tip("hints", "labels"), s.Tip("page-back", "back"), s.Tip("filter", "search"))
	if v.Recipes.Any() {
		tips = append(tips, s.Tip("recipes", "recipe"))
	}
	if v.Selected != nil && v.Selected.URL != "" {
		tips = append(tips, s.Tip("open-link", "in a new tab"))
	}
	return append(tips, s.Tip("next-hunk", "heading"), s.Tip("address", "address"), s.Tip("other-view", "tree"))
}
