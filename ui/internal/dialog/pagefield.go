package dialog

import (
	"slices"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// narrowestField is the least room for typing. A field that stands further right is drawn over its label.
const narrowestField = 24

// pageField edits a field of a page's text where it stands.
type pageField struct {
	base
	on    target.Target
	field *widget.Field
	// initial is the text that it began with. Passing through a field changes nothing.
	initial string
}

func (d *pageField) Key(_ scene.Scene, in keys.Input) action.Action {
	switch {
	case in.Cancels():
		return closing(d)
	case in.Is("enter"):
		return closing(d, d.fill())
	case in.Is("ctrl+o") && d.on.HasLines():
		outside := newWriter(d.on, nil)
		outside.field.Set(d.field.String())
		return closing(d, outside, scene.Command(outside.editOutside))
	case in.Is("ctrl+s"):
		return d.send()
	case in.Is("tab", "shift+tab"):
		return closing(d, d.fillIfChanged(), editNext(d.on, in.Step()))
	default:
		d.field.Edit(in)
		return nil
	}
}

func (d *pageField) fill() action.Action {
	return scene.Act{Target: d.on, Action: surface.Action{Verb: surface.Fill, Text: d.field.String()}}
}

func (d *pageField) fillIfChanged() action.Action {
	if d.field.String() == d.initial {
		return nil
	}
	return d.fill()
}

func (d *pageField) send() action.Action {
	enter := surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: "enter"}}}
	return closing(d, d.fillIfChanged(), scene.Act{Target: d.on, Action: enter})
}

// editNext selects the control after a field, and edits it if it takes text.
func editNext(from target.Target, by int) action.Action {
	edit := scene.OnTarget(func(_ scene.Scene, t target.Target) action.Action {
		t = t.Field()
		isSame := t.Node.Handle == from.Node.Handle && (t.Node.Handle != "" || t.Identity() == from.Identity())
		if !t.Node.Takes(surface.Fill) || isSame || t.View.Surface.ID != from.View.Surface.ID {
			return nil
		}
		return Edit(t, surface.Fill)
	})
	return action.Batch{panel.ToViewer(panel.NextTarget{By: by, SkipsLinks: true}), edit}
}

func (d *pageField) Draw(_ scene.Scene, area widget.Area) {
	hints := area.Hints()
	at := slices.IndexFunc(hints, func(h widget.Hint) bool {
		node, isNode := h.ID.(*surface.Node)
		return isNode && node.Handle == d.on.Node.Handle
	})
	if at < 0 {
		title := widget.Text(theme.Heading, d.on.String())
		d.field.Draw(area.Popup(d.field.Height(area.PopupTextWidth()), title, nil).Inset(1, 1), true)
		return
	}
	corner := hints[at].Bounds.Max.Sub(area.Bounds().Min)
	x := max(min(corner.X, area.W-1-narrowestField), 0)
	width := area.W - 1 - x
	rows := d.field.Height(width)
	place := area.Sub(x, max(min(corner.Y-1, area.H-rows), 0), width, rows)
	place.Clear()
	d.field.Draw(place, true)
}

func (d *pageField) Tips(scene.Scene) []widget.Tip {
	tips := []widget.Tip{{Key: "⏎", Does: "fill"}, {Key: "tab", Does: "next"}, {Key: "ctrl+s", Does: "send", Click: action.Do(d.send)}}
	if d.field.Multiline {
		tips[2] = widget.Tip{Key: "ctrl+j", Does: "new line"}
	}
	return append(tips, cancelTip(d))
}
