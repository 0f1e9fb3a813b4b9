package mactest

import (
	"slices"
	"unicode/utf16"

	"github.com/action-tui/action/internal/desktop/mac"
)

const lineHeight = 20

// New returns an element. These and the controls below are synthetic, written from descriptions of AppKit.
func New(role string, attrs Attrs, children ...*Node) *Node {
	n := &Node{Attrs: Attrs{"AXRole": role}, Actions: map[string]func() Code{}, Setters: map[string]func(any) Code{}}
	return n.With(attrs).Add(children...)
}

// With sets attributes, and returns the node.
func (n *Node) With(attrs Attrs) *Node {
	for name, value := range attrs {
		n.Attrs[name] = value
	}
	return n
}

// On lists an action, and returns the node.
func (n *Node) On(action string, handler func() Code) *Node {
	n.Actions[action] = handler
	return n
}

// OnSet makes an attribute writable, and returns the node.
func (n *Node) OnSet(attribute string, handler func(value any) Code) *Node {
	n.Setters[attribute] = handler
	return n
}

// Logs returns a handler that logs a line.
func (d *Desktop) Logs(line string) func() Code {
	return func() Code { d.Logf("%s", line); return Success }
}

// Window stacks its children from the top, a line each.
func Window(title string, rect mac.Rect, children ...*Node) *Node {
	w := New("AXWindow", Attrs{"AXTitle": title, "AXSubrole": "AXStandardWindow", "AXMinimized": false, "AXModal": false}, children...)
	w.Attrs["AXCloseButton"] = func() any {
		if at := slices.IndexFunc(w.Children, func(child *Node) bool { return child.Attrs["AXSubrole"] == "AXCloseButton" }); at >= 0 {
			return w.Children[at]
		}
		return NoValue
	}
	w.layOut(rect.X, rect.Y, rect.W)
	w.Rect = rect
	raise := func() Code {
		app := w.Parent
		w.Remove()
		w.Parent = app
		app.Children = slices.Insert(app.Children, 0, w)
		return Success
	}
	return w.On("AXRaise", raise).OnSet("AXMain", func(any) Code { return raise() }).
		OnSet("AXMinimized", func(value any) Code { w.Attrs["AXMinimized"] = value; return Success })
}

// layOut keeps a height that is set already.
func (n *Node) layOut(x, y, width float64) {
	if n.Attrs["AXRole"] == "AXMenu" {
		return
	}
	height := 0.0
	for i, child := range n.Children {
		if n.Attrs["AXRole"] == "AXRow" {
			share := width / float64(len(n.Children))
			child.layOut(x+share*float64(i), y, share)
		} else if child.Attrs["AXRole"] != "AXScrollBar" {
			child.layOut(x, y+height, width)
			height += child.Rect.H
		}
	}
	if n.Rect.H == 0 {
		n.Rect.H = max(height, lineHeight)
	}
	n.Rect.X = x
	n.Rect.Y = y
	n.Rect.W = width
}

// Text is a label.
func Text(text string) *Node { return New("AXStaticText", Attrs{"AXValue": text}) }

// Button logs its clicks.
func (d *Desktop) Button(title string) *Node {
	return New("AXButton", Attrs{"AXTitle": title, "AXEnabled": true}).On("AXPress", d.Logs("click "+title))
}

// Field logs its text and its submissions. It has a caret only while it has the focus, unless it is a text area.
func (d *Desktop) Field(role, key string, attrs Attrs) *Node {
	n := New(role, Attrs{"AXValue": "", "AXEnabled": true, "AXSelectedTextRange": mac.Range{}}).With(attrs)
	write := func(value any) Code {
		n.Attrs["AXValue"] = value
		d.Logf("%s=%s", key, value)
		return Success
	}
	n.OnSet("AXValue", write).OnSet("AXSelectedText", func(value any) Code {
		units := utf16.Encode([]rune(n.Attrs["AXValue"].(string)))
		at := n.Attrs["AXSelectedTextRange"].(mac.Range)
		return write(string(utf16.Decode(units[:at.Location])) + value.(string) + string(utf16.Decode(units[at.Location+at.Length:])))
	}).OnSet("AXSelectedTextRange", func(value any) Code {
		if role == "AXTextArea" || n.Attrs["AXFocused"] == true {
			n.Attrs["AXSelectedTextRange"] = value
		}
		return Success
	}).OnSet("AXFocused", func(any) Code {
		if old, ok := n.App().Attrs["AXFocusedUIElement"].(*Node); ok {
			old.Attrs["AXFocused"] = false
		}
		n.Attrs["AXFocused"] = true
		n.App().Attrs["AXFocusedUIElement"] = n
		return Success
	})
	if role == "AXTextArea" {
		return n
	}
	return n.On("AXConfirm", d.Logs("submit "+key))
}

// Toggle is a checkbox or a radio button. It logs as Python would.
func (d *Desktop) Toggle(role, title string, on int) *Node {
	n := New(role, Attrs{"AXTitle": title, "AXValue": on, "AXEnabled": true})
	flip := func(n *Node) {
		n.Attrs["AXValue"] = 1 - n.Attrs["AXValue"].(int)
		d.Logf("%s=%s", n.Attrs["AXTitle"], []string{"False", "True"}[n.Attrs["AXValue"].(int)])
	}
	return n.On("AXPress", func() Code {
		for _, other := range n.Parent.Children {
			if role == "AXRadioButton" && other.Attrs["AXValue"] == 1 {
				flip(other)
			}
		}
		flip(n)
		return Success
	})
}

// Number is a slider or a stepper, which refuses a string.
func (d *Desktop) Number(role, name string, low, high float64) *Node {
	n := New(role, Attrs{"AXDescription": name, "AXValue": low, "AXMinValue": low, "AXMaxValue": high})
	return n.OnSet("AXValue", func(value any) Code {
		if _, ok := value.(float64); !ok {
			return IllegalArgument
		}
		n.Attrs["AXValue"] = value
		d.Logf("%s=%g", name, value)
		return Success
	})
}

// ScrollArea shows part of its content. Its scrollbar works, and returns an error.
func (d *Desktop) ScrollArea(name string, height float64, content *Node) *Node {
	bar := New("AXScrollBar", nil)
	area := New("AXScrollArea", Attrs{"AXVerticalScrollBar": bar}, content, bar)
	area.Rect.H = height
	bar.Attrs["AXValue"] = func() any { return area.Scrolled / max(content.Rect.H-height, 1) }
	bar.OnSet("AXValue", func(value any) Code {
		if to := value.(float64) * max(content.Rect.H-height, 0); to != area.Scrolled {
			area.Scrolled = to
			d.Logf("scroll %s", name)
		}
		return Failure
	})
	return area
}

// Table is an AXTable or an AXOutline of rows, and calls chosen for each row that is selected.
func Table(role, name string, chosen func(row *Node), rows ...*Node) *Node {
	n := New(role, Attrs{"AXDescription": name, "AXEnabled": false}, rows...)
	n.Attrs["AXRows"] = func() any { return n.Children }
	n.Attrs["AXVisibleRows"] = func() any { return n.Children[min(int(n.Parent.Scrolled/lineHeight), len(n.Children)):] }
	for i, row := range rows {
		row.Attrs["AXIndex"] = i
	}
	return n.Selects("AXSelectedRows", chosen)
}

// Selects lets children be chosen through an attribute, and returns the node.
func (n *Node) Selects(attribute string, chosen func(child *Node)) *Node {
	return n.OnSet(attribute, func(value any) Code {
		items := value.([]*Node)
		if !n.TakesSeveral {
			items = items[len(items)-1:]
		}
		for _, child := range n.Children {
			child.Attrs["AXSelected"] = slices.Contains(items, child)
		}
		n.Attrs[attribute] = items
		for _, item := range items {
			chosen(item)
		}
		return Success
	})
}

// Row draws each text with a field in a cell, as Finder does. Its own AXConfirm is inert, and the first field opens it.
func (d *Desktop) Row(texts ...string) *Node {
	row := New("AXRow", Attrs{"AXSelected": false, "AXDisclosing": false}).On("AXConfirm", func() Code { return Success })
	for _, text := range texts {
		row.Add(New("AXCell", nil, New("AXTextField", Attrs{"AXValue": text})))
	}
	row.Children[0].Children[0].On("AXOpen", d.Logs("open "+texts[0]))
	return row
}

// Menu is a closed menu under a title: an AXMenuBarItem, an AXMenuItem or an AXPopUpButton.
func (d *Desktop) Menu(role, title string, items ...*Node) *Node {
	n := New(role, Attrs{"AXTitle": title, "AXEnabled": true, "AXSelected": false}, New("AXMenu", nil, items...))
	n.Rect = mac.Rect{W: 40, H: lineHeight}
	return n.On("AXPress", d.Logs("opened "+title))
}

// MenuItem logs its use.
func (d *Desktop) MenuItem(title string) *Node {
	return New("AXMenuItem", Attrs{"AXTitle": title, "AXEnabled": title != ""}).On("AXPress", d.Logs("menu "+title))
}

// MenuBar starts with the Apple menu.
func (d *Desktop) MenuBar(menus ...*Node) *Node {
	return New("AXMenuBar", nil, d.Menu("AXMenuBarItem", "Apple", d.MenuItem("Shut Down"))).Add(menus...)
}

// Terminal is a text area that spans its scrollback, and that takes writes and throws them away.
func (d *Desktop) Terminal(height float64, text func() any) *Node {
	area := New("AXTextArea", Attrs{"AXValue": text, "AXFocused": true}).OnSet("AXValue", func(any) Code { return d.Logs("write thrown away")() })
	area.Rect.H = 3 * height
	view := d.ScrollArea("terminal", height, area)
	view.Scrolled = 2 * height
	return view
}
