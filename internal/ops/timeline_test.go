package ops_test

import (
	"context"
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestTheTimelineShowsMarkupAsTextInChromium(t *testing.T) {
	t.Parallel()
	const markup = `</title></bdi><script>document.title=1</script><img src=x onerror="document.title=2"><!--&amp;%s`
	s, app, dir := newScript(t), &retina{Adapter: fake.New()}, testrig.Dir(t)
	s.call.Surface = app.Window(markup, fake.Node(surface.RoleTextbox, markup))
	wire(&s.call, engine.Options{Adapters: []surface.Adapter{app}, Camera: app, StateDir: dir})
	quoted, _ := json.Marshal(markup)
	reply := s.batch(`[{"command":"session start","args":{"name":` + string(quoted) + `,"trace_captures":true,"trace_text":true}},
		{"command":"fill","args":{"target":"textbox:","text":` + string(quoted) + `,"timeout":"20s"}},
		{"command":"trace export","args":{"output":"` + dir + `/timeline.html"}}]`)
	if !reply.OK {
		t.Fatal(reply.Error)
	}
	if err := os.WriteFile(filepath.Join(dir, "inspect.html"), []byte(testrig.Contents("testdata/inspect.html")), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*testrig.Timeout)
	defer cancel()
	browser := exec.CommandContext(ctx, testrig.Chromium(t), "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run",
		"--user-data-dir="+dir+"/profile", "--password-store=basic", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files",
		"--dump-dom", "file://"+dir+"/inspect.html")
	browser.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
	dom, err := browser.Output()
	report := regexp.MustCompile(`<output>(.*)</output>`).FindSubmatch(dom)
	var seen struct {
		Title, Text string
		Scripts     int
		Widths      []int
	}
	if err != nil || report == nil || json.Unmarshal([]byte(html.UnescapeString(string(report[1]))), &seen) != nil {
		t.Fatalf("%v\n%s", err, dom)
	}
	// In the label, what follows an equals sign is masked.
	if !strings.Contains(seen.Title, markup) || strings.Count(seen.Text, "</title></bdi><script>document.title=") != 4 || seen.Scripts > 0 {
		t.Errorf("the session's name, the surface, the label and the text must all read as written: %+v", seen)
	}
	if !slices.Equal(seen.Widths, []int{200, 200}) {
		t.Errorf("pictures that loaded: %v", seen.Widths)
	}
}
