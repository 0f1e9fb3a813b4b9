//go:build linux || darwin

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// observed would set a title and the clipboard, clear the screen, rub text out and reverse it. Its mark shows that it was printed at all.
const (
	mark     = "Seen"
	observed = mark + "\x1b]0;t\a\x1b]52;c;eA==\x1b\\\x1b[2J\u009b2J\b\x7f\u202ez"
)

// showing has, for each operation, arguments with which it prints observed text. They run in the order of the table.
// PAGE, PANE and WINDOW stand for -s and a surface, FOLDER for one so named, and TEXT for the text itself.
// One with an empty list prints nothing observed, or is tried below. It is still given the text as an argument.
var showing = map[string][]string{
	"surfaces": {""},
	"snapshot": {"PAGE", "PANE", "WINDOW"},
	"explain":  {"PANE"},
	"find":     {"Seen", "Seen WINDOW"},
	"read":     {"PAGE", "PANE", "WINDOW"},
	"extract":  {"links PAGE", "diagnostics WINDOW"},
	"capture":  {"PAGE -o FOLDER/a.png"},
	"record":   {"PAGE -o FOLDER/missing/a.gif"},
	"click":    {"PAGE button:Seen*", "WINDOW button:"},
	"hover":    {"WINDOW button:"},
	"drag":     {"WINDOW button: button:"},
	"fill":     {"PAGE textbox: TEXT"},
	"type":     {"WINDOW --into textbox: TEXT"},
	"press":    {"PAGE --into textbox: End"},
	"select":   {"PAGE combobox: Seen"},
	"check":    {"PAGE checkbox:"},
	"uncheck":  {"PAGE checkbox:"},
	"scroll":   {"PAGE button:Seen*"},
	"upload":   {"WINDOW button: FOLDER/text"},
	"choose":   {"WINDOW TEXT"},
	"run":      {"PANE ./print", "PANE --raw ./print"},
	"focus":    {"WINDOW --dry-run --allow focus"},
	"wait":     {"PAGE --element button:Seen*", "WINDOW --text never --timeout 1s"},
	"task run": {"FOLDER/text"},
	"batch":    {"PAGE FOLDER/batch.json"},

	"pane new": {"--cwd FOLDER --dry-run"}, "pane rename": {}, "pane restart": {}, "pane close": {},

	"editor open": {"WINDOW FOLDER/text"}, "editor command": {"WINDOW TEXT"}, "editor package": {"-o FOLDER/a.vsix"}, "editor install": {},

	"session start": {"--no-switch --name TEXT"}, "session end": {}, "session list": {""}, "session gc": {},
	"trace show": {"FOLDER/trace.jsonl"}, "trace export": {"FOLDER/trace.jsonl -o FOLDER/trace.html"},

	"browser open": {"FOLDER/page.html --headless"}, "browser goto": {"PAGE FOLDER/page.html"}, "browser close": {},
	"browser back": {}, "browser forward": {}, "browser reload": {"PAGE"}, "browser resize": {"PAGE 800x600"},
	"browser eval":          {"PAGE document.title"},
	"browser dialog accept": {}, "browser dialog dismiss": {},
	"browser profile list": {""}, "browser profile create": {"work"}, "browser profile launch": {}, "browser profile remove": {"TEXT"},
	"browser attach": {"--browser chromium --data-dir FOLDER --timeout 1s"}, "browser detach": {},
	"browser cookies import": {"--from FOLDER --domain example.com"},

	"recipe run": {"PAGE mine read"}, "recipe list": {""}, "recipe validate": {"mine"}, "recipe schema": {},
	"pack list": {""}, "pack import": {"FOLDER/pack --dry-run"}, "pack export": {"mine -o FOLDER/a.zip"},
	"pack remove": {"TEXT"}, "pack run": {"PAGE TEXT TEXT"}, "pack types": {},

	"doctor": {""}, "status": {}, "version": {},
}

// editor is a window with diagnostics.
type editor struct{ *fake.Adapter }

func (editor) ExtractKinds(*surface.Observation) []string { return []string{"diagnostics"} }

func (editor) Extract(context.Context, *surface.Observation, *surface.Node, string) ([]surface.Item, error) {
	return []surface.Item{{"path": observed, "message": observed, observed: 1}}, nil
}

// fixture shows the observed text in a real pane, a real page and a stand-in window.
type fixture struct {
	testrig.CLI
	socket, home string
	words        map[string]string
	folder       string
}

func newFixture(t *testing.T) *fixture {
	server := testrig.StartTmux(t, "ACTION_BROWSER="+testrig.Chromium(t))
	s := &fixture{socket: server.Socket, folder: filepath.Join(server.Dir, observed), home: filepath.Join(server.Dir, mark+"\x1b[2J\u202e")}
	s.CLI = testrig.CLI{T: t, Env: append(server.Env, "ACTION_HOME="+s.home)}
	quoted, _ := json.Marshal(observed)
	where := `{"kind":"browser-page","titleMatches":["Seen*",TEXT]}`
	for name, text := range map[string]string{
		s.folder + "/text":  observed,
		s.folder + "/print": "cat text",
		s.folder + "/page.html": `<meta charset=utf-8><body><button></button><a></a><label><input></label><label><input type=checkbox></label><select><option></select><input type=submit value=Ask onclick="alert(document.title)">
			<script>document.title = TEXT; for (const e of document.querySelectorAll("button,a,label,option")) e.append(TEXT);
			document.querySelector("a").href = "x:" + TEXT</script>`,
		s.folder + "/batch.json":        `[{"command":"read"},{"command":"click","args":{"target":TEXT,"dry_run":true,"timeout":"1s"}}]`,
		s.folder + "/trace.jsonl":       `{"version":1,"id":"a","command":TEXT,"surface":TEXT,"target":TEXT,"text":TEXT,"code":TEXT,"detail":TEXT}`,
		s.folder + "/pack/pack.json":    `{"name":"theirs","description":TEXT,"surfaces":[` + where + `],"capabilities":["dom"]}`,
		s.home + "/packs/own/pack.json": `{"name":"own","description":TEXT,"surfaces":[` + where + `],"capabilities":["dom"],TEXT:1}`,
		s.home + "/recipes/mine.json": `{"id":"mine","label":TEXT,"description":TEXT,"surface":` + where + `,"targets":{"t":"link:"},
			"extractions":{"e":{"each":"t"}},"actions":{"read":[{"extract":"e"}]}}`,
	} {
		_ = os.Chmod(testrig.Write(t, name, strings.ReplaceAll(text, "TEXT", string(quoted))), 0o700)
	}
	pane := server.Shell("new-window", "-c", s.folder, "-n", mark+"\u202e")
	server.Run("send-keys", "-t", pane, `printf 'Seen\342\200\256.go:1\n\033]2;Seen\342\200\256\033\\'`, "Enter")
	server.Shows(pane, ".go:1\n$")
	var opened struct{ Surface surface.Surface }
	t.Cleanup(func() { s.Run("browser", "close") })
	s.OK(&opened, "browser", "open", s.folder+"/page.html", "--headless", "--timeout=2m")
	s.words = map[string]string{"PAGE": "--surface=" + opened.Surface.ID, "PANE": "--surface=tmux:" + pane, "WINDOW": "--surface=fake:" + observed, "TEXT": observed}
	return s
}

// printed returns both streams of one command. The stand-in window lives in this process, so its commands run here.
func (s *fixture) printed(name, line string, flags ...string) string {
	args := slices.Concat(flags, strings.Fields(name))
	for word := range strings.FieldsSeq(line) {
		args = append(args, cmp.Or(s.words[word], strings.Replace(word, "FOLDER", s.folder, 1)))
	}
	if !strings.Contains(line, "--timeout") {
		args = append(args, "--timeout="+testrig.Timeout.String())
	}
	if !strings.Contains(line, "WINDOW") {
		exit := s.Run(args...)
		return exit.Stdout + exit.Stderr
	}
	window := editor{fake.New()}
	window.Window(observed, fake.Node(surface.RoleButton, observed), fake.Node(surface.RoleButton, observed+"2"), fake.Node(surface.RoleTextbox, observed))
	var out strings.Builder
	cli.Program{Stdout: &out, Stderr: &out, Connect: func(ops.Flags) (cli.Connection, error) {
		return app.Open(app.Options{Home: s.home, TmuxSocket: s.socket, Adapters: []surface.Adapter{window}})
	}}.Run(s.T.Context(), args)
	return out.String()
}

func checkNoControls(t *testing.T, what, printed string) {
	t.Helper()
	if !utf8.ValidString(printed) || strings.ContainsFunc(printed, testrig.IsTerminalControl) {
		t.Errorf("%s let a control through: %.900q", what, printed)
	}
}

func TestObservedControlsNeverReachTheTerminal(t *testing.T) {
	t.Parallel()
	s := newFixture(t)
	for _, op := range ops.Operations() {
		lines, covered := showing[op.Name]
		if !covered {
			t.Errorf("%s is not in the list of what commands show", op.Name)
		}
		for _, line := range lines {
			both := s.printed(op.Name, line) + s.printed(op.Name, line, "--json")
			if checkNoControls(t, op.Name+" "+line, both); !strings.Contains(strings.ToLower(both), strings.ToLower(mark)) {
				t.Errorf("%s %s showed none of the text: %.900q", op.Name, line, both)
			}
		}
		if len(lines) == 0 {
			checkNoControls(t, op.Name, s.printed(op.Name, "WINDOW TEXT TEXT TEXT")+s.printed(op.Name, "WINDOW TEXT TEXT TEXT", "--json"))
		}
	}

	for answer, format := range map[string]string{"accept": "--json", "dismiss": "--json=false"} {
		raised, blocked := s.printed("click", "PAGE button:Ask", format), s.printed("read", "PAGE", format)
		if checkNoControls(t, "a dialog", raised+blocked+s.printed("browser dialog "+answer, "PAGE", format)); !strings.Contains(blocked, mark) {
			t.Errorf("a dialog showed as %q, then %q", raised, blocked)
		}
	}

	t.Run("mcp", func(t *testing.T) {
		server := exec.CommandContext(t.Context(), testrig.Binary(t), "mcp", "--json")
		server.Env = s.Env
		in, _ := server.StdinPipe()
		out, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = in.Close(), server.Wait() }()
		fmt.Fprintln(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"surfaces","arguments":{}}}`)
		var reply json.RawMessage
		replies := json.NewDecoder(out)
		if err := errors.Join(replies.Decode(&reply), replies.Decode(&reply)); err != nil || !strings.Contains(string(reply), mark) {
			t.Fatalf("got %q, %v", reply, err)
		}
		checkNoControls(t, "mcp", string(reply))
	})
}
