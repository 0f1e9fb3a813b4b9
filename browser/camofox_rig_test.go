package browser_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const (
	camofoxKey  = "made-up-access-key"
	camofoxUser = "camofox-trips"
)

// fakeCamofox follows the routes and errors of Camofox 1.14, over pages in Chromium. Like the real one it forces every click.
type fakeCamofox struct {
	*rig
	service  *httptest.Server
	chromium *bareChromium

	lock sync.Mutex
	tabs map[string]*camofoxTab
	// requests holds the last word of each one's route.
	requests []string
	// next holds what replaces the next request of a route.
	next map[string]detour
}

// detour returns the reply. Usual is the route itself.
type detour func(tab *camofoxTab, usual func() any) any

type camofoxTab struct {
	barePage
	group string
	// lock is the service's on each tab.
	lock sync.Mutex
}

type camofoxRequest struct{ UserID, SessionKey, URL, Selector, Text, Mode, Key, Expression string }

func startCamofox(t *testing.T) *fakeCamofox {
	c := &fakeCamofox{chromium: startBareChromium(t), tabs: map[string]*camofoxTab{}, next: map[string]detour{}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, object{"ok": true, "engine": "camoufox", "activeTabs": len(c.openTabs())})
	})
	for pattern, route := range map[string]func(*camofoxTab, camofoxRequest, *http.Request) any{
		"GET /tabs": c.list, "POST /tabs": c.create, "DELETE /tabs/{id}": c.remove, "POST /tabs/{id}/navigate": (*camofoxTab).navigate,
		"POST /tabs/{id}/evaluate": (*camofoxTab).evaluate, "POST /tabs/{id}/click": (*camofoxTab).click, "POST /tabs/{id}/type": (*camofoxTab).enter,
		"POST /tabs/{id}/press": (*camofoxTab).press, "GET /tabs/{id}/screenshot": (*camofoxTab).screenshot,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { c.serve(w, r, route) })
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("Camofox received %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	})
	c.service = httptest.NewServer(routes)
	t.Cleanup(c.service.Close)
	c.rig = newRig(t, "CAMOFOX_ACCESS_KEY="+camofoxKey)
	c.flags = []string{"--engine=camofox"}
	c.pointAt(c.service)
	return c
}

// pointAt writes the manual's settings with the service's port, so that nothing ever goes to the default port.
func (r *rig) pointAt(service *httptest.Server) {
	_, port, _ := strings.Cut(service.Listener.Addr().String(), ":")
	settings := testrig.Example(r.T, "docs/browser-setup.md", "[camofox]").With("9378", port, "general", "trips")
	testrig.Write(r.T, filepath.Join(r.dir, "action", "config.toml"), settings.Text)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

type camofoxFailure struct {
	status int
	Error  string `json:"error"`
	Code   string `json:"code,omitempty"`
}

func (c *fakeCamofox) serve(w http.ResponseWriter, r *http.Request, route func(*camofoxTab, camofoxRequest, *http.Request) any) {
	given := camofoxRequest{UserID: r.URL.Query().Get("userId")}
	_ = json.NewDecoder(r.Body).Decode(&given)
	name := filepath.Base(r.Pattern)
	c.lock.Lock()
	tab, instead := c.tabs[r.PathValue("id")], c.next[name]
	delete(c.next, name)
	c.requests = append(c.requests, name)
	c.lock.Unlock()
	usual := func() any { return route(tab, given, r) }
	answer := func(result any) {
		switch result := result.(type) {
		case camofoxFailure:
			reply(w, result.status, result)
		case []byte:
			_, _ = w.Write(result)
		default:
			reply(w, 200, result)
		}
	}
	if tab != nil && r.Method == http.MethodPost {
		tab.lock.Lock()
		defer tab.lock.Unlock()
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+camofoxKey:
		reply(w, 401, object{"error": "Unauthorized"})
	case r.ContentLength > 1<<20, r.ContentLength > 100<<10 && name != "evaluate":
		http.Error(w, "PayloadTooLargeError", http.StatusRequestEntityTooLarge)
	case given.UserID != camofoxUser:
		reply(w, 400, object{"error": "userId required"})
	case tab == nil && r.PathValue("id") != "" && r.Method != http.MethodDelete:
		reply(w, 404, object{"error": "Tab not found"})
	case instead != nil:
		answer(instead(tab, usual))
	default:
		answer(usual())
	}
}

func (c *fakeCamofox) onNext(route string, instead detour) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.next[route] = instead
}

func (c *fakeCamofox) openTabs() map[string]*camofoxTab {
	c.lock.Lock()
	defer c.lock.Unlock()
	return maps.Clone(c.tabs)
}

// received counts the requests of a route.
func (c *fakeCamofox) received(route string) int {
	c.lock.Lock()
	defer c.lock.Unlock()
	return len(slices.DeleteFunc(slices.Clone(c.requests), func(name string) bool { return name != route }))
}

// add makes a tab that has no page behind it, unless it is given one.
func (c *fakeCamofox) add(group string, page barePage) string {
	c.lock.Lock()
	defer c.lock.Unlock()
	id := rand.Text()
	c.tabs[id] = &camofoxTab{barePage: page, group: group}
	return id
}

func (c *fakeCamofox) drop(id string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	delete(c.tabs, id)
}

func (c *fakeCamofox) list(*camofoxTab, camofoxRequest, *http.Request) any {
	tabs := []object{}
	for id, tab := range c.openTabs() {
		listed := object{"url": "https://mail.example/", "title": "Mail"}
		if tab.session != "" {
			listed = tab.inPage("tab", "")
		}
		listed["tabId"], listed["listItemId"] = id, tab.group
		tabs = append(tabs, listed)
	}
	return object{"running": true, "tabs": tabs}
}

func (c *fakeCamofox) create(_ *camofoxTab, given camofoxRequest, _ *http.Request) any {
	if given.SessionKey == "" {
		return camofoxFailure{400, "userId and sessionKey required", ""}
	}
	if len(c.openTabs()) >= 10 {
		c.T.Error("Camofox would have closed a tab to make room")
	}
	page := c.chromium.newPage()
	page.send("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	return object{"tabId": c.add(given.SessionKey, page), "url": "about:blank"}
}

func (c *fakeCamofox) remove(tab *camofoxTab, _ camofoxRequest, r *http.Request) any {
	if c.drop(r.PathValue("id")); tab != nil && tab.session != "" {
		barePage{bareChromium: c.chromium}.send("Target.closeTarget", object{"targetId": tab.target})
	}
	return object{"ok": true}
}

func (t *camofoxTab) run(expression string) any {
	return t.send("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true}).Result.Value
}

func (t *camofoxTab) step(name, selector string) any {
	return t.run(fmt.Sprintf("(%s)(%q, %q)", strings.Replace(testrig.Contents("testdata/camofox.js"), "export ", "", 1), name, selector))
}

func (t *camofoxTab) inPage(name, selector string) object {
	if result, ok := t.step(name, selector).(object); ok {
		return result
	}
	return object{"code": "navigation_race"}
}

func (t *camofoxTab) navigate(given camofoxRequest, _ *http.Request) any {
	if reason := t.send("Page.navigate", object{"url": given.URL}).ErrorText; reason != "" {
		return camofoxFailure{500, "page.goto: " + reason + " at " + given.URL, ""}
	}
	for until := time.Now().Add(30 * time.Second); t.step("parsed", "") != true && time.Now().Before(until); {
		time.Sleep(5 * time.Millisecond)
	}
	return object{"ok": true}
}

func (t *camofoxTab) evaluate(given camofoxRequest, _ *http.Request) any {
	if result := t.run(given.Expression); result != nil {
		return object{"ok": true, "result": result}
	}
	return camofoxFailure{409, "Execution context was destroyed", "navigation_race"}
}

func (t *camofoxTab) click(given camofoxRequest, _ *http.Request) any {
	event := t.inPage("middle", given.Selector)
	if code, failed := event["code"].(string); failed {
		return camofoxFailure{422, "no bounding box", code}
	}
	t.send("Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": event["x"], "y": event["y"]})
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		t.send("Input.dispatchMouseEvent", object{"type": kind, "x": event["x"], "y": event["y"], "button": "left", "clickCount": 1})
	}
	return object{"ok": true}
}

func (t *camofoxTab) enter(given camofoxRequest, r *http.Request) any {
	if given.Mode == "keyboard" {
		for _, character := range given.Text {
			t.press(camofoxRequest{Key: strings.NewReplacer(" ", "Space", "\n", "Enter").Replace(string(character))}, r)
		}
	} else if code, failed := t.inPage("select", given.Selector)["code"].(string); failed {
		return camofoxFailure{422, "fill(" + given.Text + ") failed", code}
	} else if given.Text == "" {
		t.press(camofoxRequest{Key: "Delete"}, r)
	} else {
		t.send("Input.insertText", object{"text": given.Text})
	}
	return object{"ok": true}
}

func (t *camofoxTab) press(given camofoxRequest, _ *http.Request) any {
	name, ctrl := strings.CutPrefix(given.Key, "Control+")
	key := surface.Key{Name: name, Ctrl: ctrl}
	if len([]rune(name)) > 1 {
		key.Name = strings.ToLower(name)
	}
	s := driver.StrokeOf(key)
	event := object{"type": "keyDown", "key": s.Key, "code": s.Code, "windowsVirtualKeyCode": s.KeyCode, "text": s.Text, "modifiers": map[bool]int{true: 2}[ctrl]}
	t.send("Input.dispatchKeyEvent", event)
	event["type"], event["text"] = "keyUp", ""
	t.send("Input.dispatchKeyEvent", event)
	return object{"ok": true}
}

func (t *camofoxTab) screenshot(_ camofoxRequest, r *http.Request) any {
	if r.URL.Query().Get("fullPage") == "true" {
		return t.send("Page.captureScreenshot", object{"captureBeyondViewport": true, "clip": t.inPage("whole", "")}).Data
	}
	return t.send("Page.captureScreenshot", object{}).Data
}
