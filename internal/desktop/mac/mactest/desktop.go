package mactest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/action-tui/action/internal/desktop/mac"
)

// Desktop plays a Mac's apps and window server for every process that loads its
// Library. Once it is in use, read and change it and its apps only inside Do.
type Desktop struct {
	*Library
	Consent
	// LogFile receives what really happens to the apps.
	LogFile string

	// Untrusted denies Accessibility. Refusing does so too, while the check says that it is granted.
	Untrusted, Refusing bool
	NoScreenRecording   bool
	// Locked and SwitchedAway make accessibility give wrong answers. NoSession is how ssh sees the Mac.
	Locked, SwitchedAway, NoSession bool
	// Displays start as a Retina one, and a plain one to its left.
	Displays []Display
	// Apps are in stacking order. The first has the focus.
	Apps []*App
	// Messages counts what the apps were sent.
	Messages int

	t       testing.TB
	mu      sync.Mutex
	changed *sync.Cond
	ended   bool
	nodes   []*Node
	serial  int
}

// Display is one screen.
type Display struct {
	Rect  mac.Rect
	Scale float64
}

// StartDesktop starts an empty desktop. The C files are built into its library, as by Build.
func StartDesktop(t testing.TB, sources ...string) *Desktop {
	t.Helper()
	return serve(t, Build(t, append([]string{source("desktop.c")}, sources...)...))
}

// StartPublicDesktop is StartDesktop without Apple's private functions.
func StartPublicDesktop(t testing.TB) *Desktop {
	t.Helper()
	return serve(t, Build(t, source("public_only.c")))
}

func serve(t testing.TB, library *Library) *Desktop {
	listener, err := net.Listen("unix", library.Path+".sock")
	if err != nil {
		t.Fatal(err)
	}
	d := &Desktop{Library: library, LogFile: filepath.Join(filepath.Dir(library.Path), "log"), t: t, Displays: []Display{
		{mac.Rect{W: 1728, H: 1117}, 2}, {mac.Rect{X: -1920, Y: -200, W: 1920, H: 1080}, 1},
	}}
	d.changed = sync.NewCond(&d.mu)
	go func() {
		for line, err := listener.Accept(); err == nil; line, err = listener.Accept() {
			go d.answer(line)
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		d.Do(func() { d.ended = true })
	})
	return d
}

// Do runs a change between two messages.
func (d *Desktop) Do(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
	d.changed.Broadcast()
}

// Logf adds a line to LogFile.
func (d *Desktop) Logf(format string, args ...any) {
	if file, err := os.OpenFile(d.LogFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		defer file.Close()
		fmt.Fprintf(file, format+"\n", args...)
	}
}

func (d *Desktop) answer(line net.Conn) {
	defer line.Close()
	for in := bufio.NewReader(line); ; {
		var request [4]any
		for i := range request {
			var err error
			request[i], err = decode(in)
			if err != nil {
				return
			}
		}
		var body bytes.Buffer
		var code Code
		d.Do(func() {
			var value any
			if element, ok := request[1].(handle); ok && request[0] != "CFRunLoopRunInMode" {
				name, _ := request[2].(string)
				value, code = d.askApp(request[0].(string), element, name, request[3])
			} else {
				value = d.askSystem(request[0].(string), request[1])
			}
			d.encode(&body, value)
		})
		if code != NoReply {
			reply, _ := binary.Append(nil, binary.NativeEndian, []int32{int32(code), int32(body.Len())})
			_, _ = line.Write(append(reply, body.Bytes()...))
		}
	}
}

func (d *Desktop) appAt(pid int) *App {
	if at := slices.IndexFunc(d.Apps, func(a *App) bool { return a.PID == pid }); at >= 0 {
		return d.Apps[at]
	}
	return nil
}

func (d *Desktop) askSystem(function string, argument any) any {
	numbers, _ := argument.(mac.Point)
	number := int(numbers.X)
	if answer, known := d.askConsent(function, argument, number); known {
		return answer
	}
	switch app := d.appAt(number); function {
	case "AXIsProcessTrusted":
		return !d.Untrusted
	case "CGPreflightScreenCaptureAccess":
		return !d.NoScreenRecording
	case "CGSessionCopyCurrentDictionary":
		session := map[string]any{"kCGSSessionOnConsoleKey": !d.SwitchedAway}
		if d.Locked {
			session["CGSSessionScreenIsLocked"] = true
		}
		if !d.NoSession {
			return session
		}
	case "CGWindowListCopyWindowInfo":
		if !d.NoSession {
			return d.windowList(number&1 != 0)
		}
	case "CGGetActiveDisplayList":
		return len(d.Displays)
	case "CGDisplayBounds":
		return d.Displays[number-1].Rect
	case "CGDisplayCopyDisplayMode":
		display := d.Displays[number-1]
		return Size{display.Rect.W, display.Rect.W * display.Scale}
	case "proc_pidinfo":
		if app != nil {
			return Size{map[bool]float64{false: 2, true: 4}[app.Stopped], float64(app.started)}
		}
	case "proc_pidpath":
		if app != nil {
			return []byte(app.Folder + "/Contents/MacOS/main")
		}
	case "CFBundleCopyInfoDictionaryInDirectory":
		if at := slices.IndexFunc(d.Apps, func(a *App) bool { return a.Folder == argument }); at >= 0 {
			return map[string]any{"CFBundleIdentifier": d.Apps[at].Bundle}
		}
	case "CFRunLoopRunInMode":
		for _, app := range d.Apps {
			if events := app.events[argument.(handle)]; len(events) > 0 {
				app.events[argument.(handle)] = events[1:]
				return []any{app.Node, events[0]}
			}
		}
	}
	return nil
}

// windowList also has what nearly every real app owns: a strip for its menu bar, and a window that is never shown.
func (d *Desktop) windowList(onlyOnScreen bool) []any {
	list := []any{}
	for _, app := range d.Apps {
		add := func(owner *App, id, layer int, r mac.Rect, title any, onScreen bool) {
			entry := map[string]any{
				"kCGWindowNumber": id, "kCGWindowOwnerPID": owner.PID, "kCGWindowOwnerName": owner.Name, "kCGWindowLayer": layer, "kCGWindowAlpha": 1,
				"kCGWindowBounds": map[string]any{"X": r.X, "Y": r.Y, "Width": r.W, "Height": r.H},
			}
			if onScreen {
				entry["kCGWindowIsOnscreen"] = true
			}
			if title != nil && !d.NoScreenRecording {
				entry["kCGWindowName"] = title
			}
			if onScreen || !onlyOnScreen {
				list = append(list, entry)
			}
		}
		if !app.Lean {
			add(app, 1<<20+2*app.started, 0, mac.Rect{W: 1728, H: 37}, nil, false)
			add(app, 1<<20+2*app.started+1, 0, mac.Rect{Y: 617, W: 500, H: 500}, nil, false)
		}
		for node := range app.All() {
			if node.WindowID != 0 {
				add(cmp.Or(node.DrawnBy, app), node.WindowID, node.Layer, node.Rect, node.Attrs["AXTitle"], node.Attrs["AXMinimized"] != true)
			}
		}
	}
	return list
}
