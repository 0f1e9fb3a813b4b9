package pack_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const patiently = "--timeout=30s"

type described struct {
	Name, Origin, Hash, Folder string
	Problem                    *surface.Error
}

func hashOf(cli testrig.CLI, source string) string {
	var result struct{ Pack described }
	cli.OK(&result, "pack", "import", source, "--dry-run")
	return result.Pack.Hash
}

func install(cli testrig.CLI, source string) described {
	var result struct{ Pack described }
	cli.OK(&result, "pack", "import", source, "--accept", hashOf(cli, source))
	return result.Pack
}

func listed(cli testrig.CLI) (all string) {
	var result struct{ Packs []described }
	cli.OK(&result, "pack", "list")
	for _, p := range result.Packs {
		if all += p.Name + ":" + p.Origin + " "; p.Problem != nil {
			all += string(p.Problem.Code) + " "
		}
	}
	return strings.TrimSpace(all)
}

func TestImportAsksPinsAndEnforces(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	cli, source := testrig.CLI{T: t, Env: server.Env}, notes().folder(t)
	pane, received := server.Sink(":")
	other, otherReceived := server.Sink(":")
	server.Run("select-pane", "-t", pane, "-T", "notes")
	write := []string{"recipe", "run", "notes.pad", "write", patiently, "-s"}
	answer := func(source, shown, key, outcome string) {
		asker := server.Pane(testrig.Binary(t) + " pack import " + source + "; exec cat")
		server.Shows(asker, "[y/N]")
		server.Shows(asker, shown)
		server.Run("send-keys", "-t", asker, key, "Enter")
		server.Shows(asker, outcome)
	}

	cli.Refused(surface.PolicyDenied, "pack", "import", source)
	answer(source, "CAN RUN COMMANDS", "", "not accepted")
	if got := listed(cli); got != "action:bundled" {
		t.Fatal(got)
	}
	answer(source, "notes.pad/write: type; in the background", "y", "installed: notes")
	// The recipe matches every pane, and the manifest only one.
	if failure := cli.JSON(nil, append(write, other)...); failure == nil || failure.Delivery != surface.NotDelivered {
		t.Fatalf("on another surface: %v", failure)
	}
	cli.OK(nil, append(write, pane)...)

	accepted, changed := hashOf(cli, source), notes().edited("recipes/pad.json", "hello", "changed")
	cli.Refused(surface.PolicyDenied, "pack", "import", changed.folder(t), "--accept", accepted)
	cli.Refused(surface.InvalidArgs, "pack", "import", notes().with("recipes/pad.json", "{").zip(t))
	answer(changed.folder(t), "This differs", "n", "not accepted")
	cli.OK(nil, append(write, pane)...)

	installed := changed.in(t, install(cli, source).Folder)
	cli.Refused(surface.PolicyDenied, append(write, pane)...)
	cli.Refused(surface.PolicyDenied, "pack", "export", "notes", "-o", filepath.Join(t.TempDir(), "notes.zip"))
	if got := listed(cli); got != "notes:team POLICY_DENIED action:bundled" {
		t.Fatal(got)
	}
	install(cli, installed)
	cli.OK(nil, append(write, pane)...)
	testrig.UntilEqual(t, "hello hello changed", func() string { return strings.Join(strings.Fields(testrig.Contents(received)), " ") })
	if got := testrig.Contents(otherReceived); got != "" {
		t.Errorf("the other pane received %q", got)
	}

	cli.OK(nil, "pack", "remove", "Notes")
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(installed), "notes*")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
	own := notes().edited("pack.json", `["type"]`, `["press"]`).in(t, filepath.Join(server.Dir, "action", "packs", "mine"))
	cli.Refused(surface.PolicyDenied, append(write, pane)...)
	cli.Refused(surface.InvalidArgs, "pack", "remove", "notes")
	cli.Refused(surface.InvalidArgs, "pack", "import", source, "--accept", accepted)
	if testrig.Contents(filepath.Join(own, "recipes", "pad.json")) != padRecipe {
		t.Error("the person's own pack was touched")
	}
}

func TestTheExampleAdapterInABrowser(t *testing.T) {
	t.Parallel()
	dir, example := testrig.Dir(t), filepath.Join(testrig.Root(), "examples", "packs", "reviews")
	cli := testrig.CLI{T: t, Env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "ACTION_HOME=" + filepath.Join(dir, "action"),
		"ACTION_TMUX_SOCKET=" + filepath.Join(dir, "tmux"), "ACTION_BROWSER=" + testrig.Chromium(t),
	}}
	t.Cleanup(func() { cli.Run("browser", "close") })
	install(cli, example)
	cli.Refused(surface.SurfaceNotFound, "pack", "run", "reviews", "approve", "--value", "title=Fix login")
	cli.OK(nil, "browser", "open", "file://"+example+"/queue.html", "--timeout=2m")
	content{
		"pack.json": `{"name": "broken", "surfaces": [{"kind": "browser-page", "urlMatches": ["file:///*"]}], "capabilities": ["dom", "capture"], "adapter": "a.ts"}`,
		"a.ts":      "\nthrow new Error('oops');",
	}.in(t, filepath.Join(dir, "action", "packs", "broken"))
	expect := func(want string, args ...string) {
		t.Helper()
		var data json.RawMessage
		if cli.OK(&data, args...); !strings.Contains(string(data), want) {
			t.Errorf("%q gave %s, want %s", args, data, want)
		}
	}

	expect(`[{"lines":12,"title":"Fix login"},{"lines":840,"title":"Rewrite the cache"}]`, "extract", "queue")
	expect(`"packs":{"broken":{"available":false,"reason":"the adapter of broken failed: a.ts:2: Error: oops"},"reviews":{"available":true,"waiting":2}}`, "snapshot")
	if failure := cli.Refused(surface.ActionFailed, "extract", "unknown"); !strings.Contains(failure.Message, "oops") {
		t.Error(failure)
	}
	var picture struct {
		Rect   surface.Rect
		Target surface.Rect `json:"target_rect"`
	}
	if cli.OK(&picture, "capture", "row:*Fix login*", "--framed", "-o", filepath.Join(dir, "row.png")); picture.Rect.H != picture.Target.H+24 {
		t.Errorf("the hint was not used: %+v", picture)
	}
	cli.Refused(surface.InvalidArgs, "pack", "run", "reviews", "approve")
	expect(`"delivery":"verified"`, "pack", "run", "reviews", "approve", "--value", "title=Fix login")
	expect(`Waiting\tApprove\nFix login\t12\tApproved`, "read")
	cli.OK(nil, "browser", "open", "file://"+example+"/queue.html", "--session=other", "--timeout=2m")
	t.Cleanup(func() { cli.Run("browser", "close", "--session=other") })
	failure := cli.Refused(surface.AmbiguousTarget, "pack", "run", "reviews", "approve", "--value", "title=Fix login", "--session=third")
	if candidates, _ := failure.Details["candidates"].([]any); len(candidates) != 2 {
		t.Errorf("two tabs gave %v", failure.Details)
	}
	if got := listed(cli); got != "broken:local INVALID_ARGS reviews:team action:bundled" {
		t.Error(got)
	}
}

func TestARecordingIsExportedImportedAndReplayed(t *testing.T) {
	t.Parallel()
	var shipped atomic.Value
	shipped.Store("")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			shipped.Store(r.FormValue("release"))
		}
		fmt.Fprint(w, `<!doctype html><title>Deploys</title><form method=post><label>Release <input name=release></label><button>Ship</button></form>`)
	}))
	t.Cleanup(site.Close)
	person := func() (*testrig.Tmux, testrig.CLI) {
		server := testrig.StartTmux(t, "ACTION_BROWSER="+testrig.Chromium(t))
		cli := testrig.CLI{T: t, Env: server.Env}
		t.Cleanup(func() { cli.Run("browser", "close") })
		cli.OK(nil, "browser", "open", site.URL+"/deploys", "--timeout=2m")
		return server, cli
	}

	server, author := person()
	cockpit := server.Pane(testrig.Binary(t) + " -s Deploys")
	for _, turn := range [][]string{
		{"Ship", "R"}, {"REC 0", "i", "v1.4", "Enter"}, {"REC 1", "/", "ship", "Enter", "Enter", "Enter"},
		{"REC 2", "R"}, {"2 steps", "Enter"}, {"Name the recipe", "Ship it", "Enter"},
	} {
		server.Shows(cockpit, turn[0])
		server.Run(append([]string{"send-keys", "-t", cockpit}, turn[1:]...)...)
	}
	server.Shows(cockpit, "Saved")
	testrig.UntilEqual(t, "v1.4", func() string { return shipped.Load().(string) })
	archive := filepath.Join(t.TempDir(), "deploys.zip")
	author.OK(nil, "pack", "export", "user.ship-it", "-o", archive)

	_, colleague := person()
	replay := []string{"recipe", "run", "user.ship-it", "replay", "--value", "release=v2.0", patiently}
	colleague.Refused(surface.InvalidArgs, replay...)
	install(colleague, archive)
	colleague.OK(nil, replay...)
	testrig.UntilEqual(t, "v2.0", func() string { return shipped.Load().(string) })
}
