package mactest

import (
	"image"
	"iter"
	"maps"
	"path/filepath"
	"slices"

	"github.com/action-tui/action/internal/desktop/mac"
)

// Code is an AXError.
type Code int32

// The codes. NoReply is none: the caller waits for its timeout, as when a handler opens a dialog.
const (
	Success                 Code = 0
	NoReply                 Code = 1
	Failure                 Code = -25200
	IllegalArgument         Code = -25201
	InvalidElement          Code = -25202
	CannotComplete          Code = -25204
	AttributeUnsupported    Code = -25205
	ActionUnsupported       Code = -25206
	NotificationUnsupported Code = -25207
	NotImplemented          Code = -25208
	APIDisabled             Code = -25211
	NoValue                 Code = -25212
)

// Attrs holds attributes. One may be a func() any, and a Code stands for a failed read.
type Attrs = map[string]any

// Node is one accessibility element.
type Node struct {
	Attrs Attrs
	// Actions are the listed ones. Any other action, like a write with no setter, succeeds and does nothing.
	Actions map[string]func() Code
	Setters map[string]func(value any) Code
	// Rect is where the node is before any scrolling. Scrolled is how far its children have moved up.
	Rect     mac.Rect
	Scrolled float64
	// WindowID is set on what the window server knows.
	WindowID, Layer int
	// DrawnBy is the process that the window server names as the owner, if not the app. The app then knows no id for the window.
	DrawnBy *App
	// NoBatches makes the node take only single reads.
	NoBatches bool
	// TakesSeveral lets more than one of its children be selected.
	TakesSeveral bool
	Children     []*Node
	Parent       *Node

	app *App
	id  int64
}

// App is a process. Its Node is the application element.
type App struct {
	*Node
	Name, Bundle, Folder string
	PID                  int
	// Hung and Stopped apps answer what they were sent once they come back. A Mute one publishes nothing.
	Hung, Stopped, Mute bool
	// Lean apps own no windows but those that they show.
	Lean bool
	// Solid, if set, is the only part of its windows that is not clear.
	Solid *mac.Rect

	desktop  *Desktop
	started  int
	watching map[string][]handle
	events   map[handle][]string
}

// Add gives the node more children, and returns it.
func (n *Node) Add(children ...*Node) *Node {
	for _, child := range children {
		child.Parent = n
		n.Children = append(n.Children, child)
	}
	return n
}

// Remove destroys the node.
func (n *Node) Remove() {
	n.Parent.Children = slices.DeleteFunc(n.Parent.Children, func(child *Node) bool { return child == n })
	n.Parent = nil
}

// All yields the node and its descendants.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for pending := []*Node{n}; len(pending) > 0 && yield(pending[0]); {
			pending = append(pending[1:], pending[0].Children...)
		}
	}
}

// App returns the app that shows the node, or nil.
func (n *Node) App() *App {
	if n.Parent != nil {
		return n.Parent.App()
	}
	return n.app
}

// Frame is where the node is on the screen.
func (n *Node) Frame() mac.Rect {
	frame := n.Rect
	for around := n.Parent; around != nil && n.Attrs["AXRole"] != "AXScrollBar"; around = around.Parent {
		frame.Y -= around.Scrolled
	}
	return frame
}

// Launch starts an app in the background. Its bundle is an empty name beside the library.
func (d *Desktop) Launch(name, bundle string, children ...*Node) *App {
	a := &App{
		Node: New("AXApplication", Attrs{"AXTitle": name}), Name: name, Bundle: bundle, Folder: filepath.Join(filepath.Dir(d.Path), name+".app"),
		desktop: d, watching: map[string][]handle{}, events: map[handle][]string{},
	}
	a.app = a
	a.Attrs["AXFrontmost"] = func() any { return d.Apps[0] == a }
	a.Attrs["AXWindows"] = func() any { return a.having("AXWindow") }
	// An app in the background lists no windows among its children.
	a.Attrs["AXChildren"] = func() any { return a.having("AXMenuBar") }
	for attribute, role := range map[string]string{"AXMenuBar": "AXMenuBar", "AXMainWindow": "AXWindow", "AXFocusedWindow": "AXWindow"} {
		a.Attrs[attribute] = func() any {
			if found := a.having(role); len(found) > 0 {
				return found[0]
			}
			return NoValue
		}
	}
	a.OnSet("AXFrontmost", func(any) Code { a.Activate(); return Success })
	d.Do(func() {
		d.serial++
		a.started = d.serial
		// No real process can have such an id.
		a.PID = 1<<23 + d.serial
		d.Apps = append(d.Apps, a)
		a.Show(children...)
	})
	return a
}

func (a *App) having(role string) []*Node {
	return slices.DeleteFunc(slices.Clone(a.Children), func(n *Node) bool { return n.Attrs["AXRole"] != role })
}

// Show adds windows or a menu bar, and numbers every window and sheet that is new.
func (a *App) Show(children ...*Node) {
	for node := range a.Add(children...).All() {
		if role := node.Attrs["AXRole"]; node.WindowID == 0 && (role == "AXWindow" || role == "AXSheet") {
			a.desktop.serial++
			node.WindowID = 0xa00 + a.desktop.serial
		}
	}
}

// Activate gives the app the focus.
func (a *App) Activate() {
	a.Quit()
	a.desktop.Apps = slices.Insert(a.desktop.Apps, 0, a)
}

// Quit ends the process.
func (a *App) Quit() {
	a.desktop.Apps = slices.DeleteFunc(a.desktop.Apps, func(other *App) bool { return other == a })
}

// Notify posts a notification to those who asked for it.
func (a *App) Notify(name string) {
	for _, source := range a.watching[name] {
		a.events[source] = append(a.events[source], name)
	}
}

func (d *Desktop) handleOf(n *Node) handle {
	if n.id == 0 && n.app == nil {
		d.nodes = append(d.nodes, n)
		n.id = int64(len(d.nodes))
	}
	if app := n.App(); app != nil {
		return handle{int64(app.PID), n.id}
	}
	return handle{}
}

func (d *Desktop) resolve(element handle) (*Node, Code) {
	app := d.appAt(int(element[0]))
	for app != nil && (app.Hung || app.Stopped) && !d.ended {
		d.changed.Wait()
	}
	switch {
	case d.Untrusted, d.Refusing:
		return nil, APIDisabled
	case element == handle{} && len(d.Apps) > 0:
		return New("AXSystemWide", Attrs{"AXFocusedApplication": d.Apps[0].Node}), Success
	case app == nil, d.ended:
		return nil, CannotComplete
	case app.Mute:
		return nil, NotImplemented
	case d.Locked, d.SwitchedAway:
		// The app stands in for its window, and for that window's children.
		itself := []*Node{app.Node}
		return New("AXWindow", Attrs{"AXTitle": app.Name, "AXWindows": itself, "AXChildren": itself}), Success
	case element[1] == 0:
		return app.Node, Success
	case d.nodes[element[1]-1].App() != app:
		return nil, InvalidElement
	}
	return d.nodes[element[1]-1], Success
}

func (d *Desktop) askApp(function string, element handle, name string, argument any) (any, Code) {
	d.Messages++
	n, code := d.resolve(element)
	if code != Success {
		return nil, code
	}
	numbers, _ := argument.(mac.Point)
	switch function {
	case "AXUIElementCopyMultipleAttributeValues":
		if n.NoBatches {
			return nil, NotImplemented
		}
		var slots []any
		for _, name := range argument.([]any) {
			slots = append(slots, d.read(n, name.(string)))
		}
		return slots, Success
	case "AXUIElementCopyAttributeValue", "AXUIElementGetAttributeValueCount", "AXUIElementCopyAttributeValues":
		return d.readOne(function, n, name, int(numbers.X), int(numbers.Y))
	case "AXUIElementIsAttributeSettable":
		if n.Setters[name] == nil && n.Attrs[name] == nil {
			return nil, Failure
		}
		return n.Setters[name] != nil, Success
	case "AXUIElementSetAttributeValue":
		if list, ok := argument.([]any); ok {
			items := make([]*Node, len(list))
			for i, item := range list {
				items[i], _ = d.resolve(item.(handle))
			}
			argument = items
		}
		if set := n.Setters[name]; set != nil {
			return nil, set(argument)
		}
	case "AXUIElementCopyActionNames":
		names := []any{}
		for name := range maps.Keys(n.Actions) {
			names = append(names, name)
		}
		return names, Success
	case "AXUIElementPerformAction":
		if act := n.Actions[name]; act != nil {
			return nil, act()
		}
		d.Logf("unlisted %s", name)
	case "AXUIElementCopyElementAtPosition":
		for _, app := range d.Apps {
			solid := app.Solid == nil || image.Pt(int(numbers.X), int(numbers.Y)).In(app.Solid.Rounded().Bounds())
			if hit, code := app.at(numbers); element == (handle{}) && solid && code == Success {
				return hit, code
			}
		}
		return n.at(numbers)
	case "_AXUIElementGetWindow":
		if n.DrawnBy != nil {
			return nil, IllegalArgument
		}
		return n.WindowID, Success
	case "AXObserverAddNotification":
		if name == "AXCreated" {
			return nil, NotificationUnsupported
		}
		n.App().watching[name] = append(n.App().watching[name], argument.(handle))
	}
	return nil, Success
}

func (d *Desktop) readOne(function string, n *Node, name string, start, most int) (any, Code) {
	value := d.read(n, name)
	list, _ := value.([]*Node)
	switch code, failed := value.(Code); {
	case failed:
		return nil, code
	case function == "AXUIElementGetAttributeValueCount":
		return len(list), Success
	case function == "AXUIElementCopyAttributeValue":
		return value, Success
	case start >= len(list):
		return nil, IllegalArgument
	}
	return list[start:min(start+most, len(list))], Success
}

// read fails for an absent attribute in each of the ways that healthy apps do.
func (d *Desktop) read(n *Node, name string) any {
	if n.Attrs["AXSubrole"] == "AXSecureTextField" && name == "AXValue" {
		d.t.Error("a password was asked for")
	}
	value, known := n.Attrs[name]
	if compute, ok := value.(func() any); ok {
		return compute()
	}
	switch {
	case known:
		return value
	case name == "AXChildren":
		return n.Children
	case name == "AXParent" && n.Parent != nil:
		return n.Parent
	case name == "AXPosition":
		return mac.Point{X: n.Frame().X, Y: n.Frame().Y}
	case name == "AXSize":
		return Size{n.Rect.W, n.Rect.H}
	}
	return []Code{NoValue, AttributeUnsupported, Failure}[len(name)%3]
}

func (n *Node) at(point mac.Point) (any, Code) {
	for _, child := range n.Children {
		if r := child.Frame(); point.X >= r.X && point.X < r.X+r.W && point.Y >= r.Y && point.Y < r.Y+r.H {
			return child.at(point)
		}
	}
	if n.Parent == nil {
		return nil, NoValue
	}
	return n, Success
}
