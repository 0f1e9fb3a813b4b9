package conformance_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/conformance"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// world is a running app, and the environment from which Action reaches it.
type world struct {
	conformance.Subject
	env []string
	// tags are what Action must be built with.
	tags string
	// backend, if set, is how an engine in this process reaches the app's desktop.
	backend func() *ax.Adapter
}

// open returns an engine in this process.
func (w world) open(t *testing.T) *engine.Engine {
	if w.backend == nil {
		return openLibrary(t, w).Engine
	}
	e := engine.New(engine.Options{Adapters: []surface.Adapter{w.backend()}, StateDir: t.TempDir()})
	t.Cleanup(func() { _ = e.Close() })
	return e
}

// stage is the test's side of an app: it hands out scenes, and keeps what the app tells.
type stage struct {
	url, id string
	scenes  chan any
	shown   chan bool
	// after finishes showing a scene.
	after func(scene any)

	mu       sync.Mutex
	received conformance.Received
}

func newStage(t *testing.T) *stage {
	s := &stage{scenes: make(chan any), shown: make(chan bool, 1), after: func(any) {}}
	routes := http.NewServeMux()
	routes.Handle("GET /{file}", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("POST /scene", func(w http.ResponseWriter, r *http.Request) {
		select {
		case scene := <-s.scenes:
			_ = json.NewEncoder(w).Encode(scene)
		case <-r.Context().Done():
		}
	})
	routes.HandleFunc("POST /{what}", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		s.hear(r.PathValue("what"), string(text))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	s.url = server.URL
	return s
}

func (s *stage) hear(what, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch what {
	case "click":
		s.received.Clicks = append(slices.Clip(s.received.Clicks), text)
	case "text":
		s.received.Text = text
	default:
		s.shown <- true
	}
}

func (s *stage) Received() conformance.Received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received
}

func (s *stage) Show(t *testing.T, controls []conformance.Control) string { return s.show(t, controls) }

func (s *stage) showList(t *testing.T, l list) string { return s.show(t, l) }

func (s *stage) show(t *testing.T, scene any) string {
	for scenes, late := s.scenes, time.After(testrig.Timeout); ; {
		select {
		case scenes <- scene:
			scenes = nil
		case <-s.shown:
			s.after(scene)
			return s.id
		case <-late:
			t.Fatalf("the app did not show %+v", scene)
		}
	}
}

func testdata(name string) string {
	return filepath.Join(testrig.Root(), "engine", "conformance", "testdata", name)
}

func newWorld(app conformance.App, dir string, env []string) world {
	return world{Subject: conformance.Subject{App: app, Home: filepath.Join(dir, "action")}, env: env}
}

func startPane(t *testing.T) world {
	s, server := newStage(t), testrig.StartTmux(t)
	pane := server.Pane(fmt.Sprint("exec ", testrig.Tool(t, "python3"), " -B ", testrig.Quote(testdata("menu.py")), " ", s.url))
	scenes := 0
	s.id, s.after = "tmux:"+pane, func(scene any) {
		scenes++
		for late := time.Now().Add(testrig.Timeout); server.Format(pane, "#{pane_title}") != fmt.Sprint("scene ", scenes) && time.Now().Before(late); {
			time.Sleep(5 * time.Millisecond)
		}
		// A pane's input is turned off as a whole.
		controls, _ := scene.([]conformance.Control)
		server.Run("select-pane", map[bool]string{true: "-d", false: "-e"}[len(controls) > 0 && controls[0].Disabled], "-t", pane)
	}
	w := newWorld(s, server.Dir, server.Env)
	w.ButtonRole, w.FieldRole = surface.RoleOption, surface.RoleTerminal
	const isText = "A terminal shows text, which has no hidden or read-only state and no value to replace."
	const isWording = "A choice in a terminal stands for the whole wording of its prompt, so one that moves is stale."
	w.Skip = map[string]string{"visible": isText, "editable": isText, "fill": isText, "moved": isWording, "stable": isWording}
	return w
}

// windowID finds the app's window as a person would.
func windowID(t *testing.T, w world) string {
	var seen struct{ Surface surface.Surface }
	reply, err := output(t.Context(), w.env, "", binary(t, w.tags), "wait", "--window", "Conformance", "--json")
	if err != nil || json.Unmarshal(reply, &struct{ Data any }{&seen}) != nil || seen.Surface.ID == "" {
		t.Fatalf("no window: %v %s", err, reply)
	}
	return seen.Surface.ID
}

func startGTK(t *testing.T) world {
	s, desktop := newStage(t), testrig.StartDesktop(t)
	desktop.Spawn(desktop.Python("import gi; gi.require_version('Gtk', '3.0')"), testdata("window.py"), s.url)
	w := newWorld(s, desktop.Dir, desktop.Env)
	w.backend = func() *ax.Adapter { return ax.New(atspi.New(atspi.Options{Env: desktop.Env})) }
	s.Show(t, []conformance.Control{{Name: "Start"}})
	s.id = windowID(t, w)
	return w
}

// standIn is an app on the stand-in for macOS.
type standIn struct {
	*stage
	desktop *mactest.Desktop
	app     *mactest.App
	// rows holds the elements of the list that is shown, by Node.
	rows map[int]standInRow
}

func startStandIn(t *testing.T) world {
	m, dir := &standIn{stage: &stage{}, desktop: mactest.StartDesktop(t)}, testrig.Dir(t)
	m.desktop.Launch("Notes", "com.apple.Notes", mactest.Window("elsewhere", mac.Rect{X: 900, Y: 40, W: 300, H: 200}))
	m.app = m.desktop.Launch("Fixture", "dev.example.fixture", m.window(nil))
	w := newWorld(m, dir, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "ACTION_HOME=" + dir + "/action", "ACTION_TMUX_SOCKET=" + dir + "/tmux",
		"ACTION_TEST_MAC_LIBRARY=" + m.desktop.Path, "ACTION_TEST_OSASCRIPT=" + testrig.Tool(t, "false"),
	})
	w.tags = "macstandin"
	w.backend = func() *ax.Adapter {
		return ax.New(macos.New(macos.Options{Libraries: m.desktop.Paths, InputLock: m.desktop.Path + ".lock"}))
	}
	m.id = windowID(t, w)
	return w
}

func (m *standIn) window(controls []conformance.Control) *mactest.Node {
	var children []*mactest.Node
	for i, control := range controls {
		if control.Group == "" {
			children = append(children, m.control(control))
			continue
		}
		if i == 0 || controls[i-1].Group != control.Group {
			children = append(children, mactest.New("AXGroup", mactest.Attrs{"AXTitle": control.Group}))
		}
		children[len(children)-1].Add(m.control(control))
	}
	return mactest.Window("Conformance", mac.Rect{X: 100, Y: 40, W: 600, H: 400}, children...)
}

func (m *standIn) control(control conformance.Control) *mactest.Node {
	node := m.desktop.Button(control.Name).On("AXPress", func() mactest.Code { m.hear("click", control.ID); return mactest.Success })
	if control.Field {
		node = m.desktop.Field("AXTextField", control.ID, mactest.Attrs{"AXDescription": control.Name})
		for _, attribute := range []string{"AXValue", "AXSelectedText"} {
			write := node.Setters[attribute]
			node.OnSet(attribute, func(value any) mactest.Code {
				defer func() { m.hear("text", node.Attrs["AXValue"].(string)) }()
				return write(value)
			})
		}
	}
	if control.ReadOnly {
		clear(node.Setters)
	}
	if control.Moving {
		node.Attrs["AXPosition"] = func() any { node.Rect.X++; return mac.Point{X: node.Rect.X, Y: node.Rect.Y} }
	}
	return node.With(mactest.Attrs{"AXEnabled": !control.Disabled, "AXHidden": control.Hidden})
}

func (m *standIn) Show(_ *testing.T, controls []conformance.Control) string {
	m.desktop.Do(func() { m.replace(m.window(controls)) })
	return m.id
}

// replace gives the app's window the contents of another.
func (m *standIn) replace(with *mactest.Node) {
	window := m.app.Children[0]
	for _, old := range window.Children {
		if old.Parent == window {
			old.Parent = nil
		}
	}
	window.Children = nil
	window.Add(with.Children...)
}

type standInRow struct{ box, label, button *mactest.Node }

func (m *standIn) showList(_ *testing.T, l list) string {
	m.desktop.Do(func() {
		var children []*mactest.Node
		shown := map[int]standInRow{}
		for _, r := range l.Rows {
			n, kept := m.rows[r.Node]
			if !kept {
				n = standInRow{mactest.New("AXGroup", nil), mactest.Text(""), m.desktop.Button("Delete")}
			}
			shown[r.Node], n.box.Children, n.label.Attrs["AXValue"] = n, nil, r.Text
			n.button.On("AXPress", func() mactest.Code { m.hear("click", r.ID); return mactest.Success })
			switch l.Shape {
			case namedGroups:
				children = append(children, n.box.With(mactest.Attrs{"AXTitle": r.Text}).Add(n.button))
			case realRows:
				children = append(children, n.box.With(mactest.Attrs{"AXRole": "AXRow"}).Add(n.label, n.button))
			case plainBoxes:
				children = append(children, n.box.Add(n.label, n.button))
			case noBoxes:
				children = append(children, n.label, n.button)
			default:
				children = append(children, n.button.With(mactest.Attrs{"AXTitle": r.Text}))
			}
		}
		m.rows = shown
		m.replace(mactest.Window("", m.app.Children[0].Rect, children...))
	})
	return m.id
}

func startChromium(t *testing.T) world {
	desktop := testrig.StartDesktop(t, "ACTION_BROWSER="+testrig.Chromium(t))
	return startPage(t, desktop, "--engine=chrome")
}

func startFirefox(t *testing.T) world {
	desktop := testrig.StartDesktop(t, "ACTION_FIREFOX="+testrig.Tool(t, "firefox-esr"))
	testrig.CLI{T: t, Env: desktop.Env}.OfflineFirefox("default")
	return startPage(t, desktop, "--engine=firefox")
}

// startPage shows a window, since a headless page has no focus for policy to protect.
func startPage(t *testing.T, desktop *testrig.Desktop, engine string) world {
	s, cli := newStage(t), testrig.CLI{T: t, Env: desktop.Env}
	t.Cleanup(func() { cli.Run("browser", "close", "--session=default") })
	var opened struct{ Surface surface.Surface }
	cli.OK(&opened, "browser", "open", s.url+"/page.html", "--timeout=90s", engine)
	s.id = opened.Surface.ID
	return newWorld(s, desktop.Dir, desktop.Env)
}
