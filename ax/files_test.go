package ax_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func systemEngine(t *testing.T, base *ax.Adapter) *engine.Engine {
	return engine.New(engine.Options{
		Adapters: []surface.Adapter{base, ax.NewFiles(base), ax.NewDialogs(base)}, StateDir: t.TempDir(),
	})
}

func makeFiles(t *testing.T, folder string) {
	t.Helper()
	for _, name := range []string{"a b.txt", "a b.txt.bak", "é ☃.md", ".hidden.txt", "sub/deep.txt", "sub/deep.md", "../other/far.txt"} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// filesRig has the system adapters, and synthetic files in docs.
func filesRig(t *testing.T) *rig {
	t.Helper()
	r := newRig(t)
	r.engine = systemEngine(t, r.adapter)
	makeFiles(t, r.doc(""))
	return r
}

func (r *rig) doc(name string) string { return filepath.Join(r.Dir, "docs", name) }

func withCondition(condition string) func(surface.Surface) bool {
	return func(s surface.Surface) bool { return s.Is(surface.Condition(condition)) }
}

// launch starts an app, and aims at its window of the given kind.
func (r *rig) launch(condition, program string, args ...string) surface.Surface {
	r.t.Helper()
	r.app = r.Spawn(program, args...)
	return r.aim(func(s surface.Surface) bool { return s.PID == r.app.PID && withCondition(condition)(s) })
}

func (r *rig) chooser(toolkit, mode string, filter ...string) {
	r.t.Helper()
	r.launch("file dialog", r.Python("import gi, PyQt5"), append([]string{r.fixturePath("chooser.py"), toolkit, mode, "docs"}, filter...)...)
	r.means("folder", r.doc(""))
}

// means waits for a field of the semantic section, as printed.
func (r *rig) means(field, want string) {
	r.t.Helper()
	testrig.UntilEqual(r.t, want, func() string { return fmt.Sprint(r.observe(surface.ObserveOptions{}).Semantic.Fields[field]) })
}

func (r *rig) printed(line string) {
	r.t.Helper()
	testrig.UntilEqual(r.t, line+"\n", func() string { return testrig.Contents(r.app.Output) })
}

func choose(path string) engine.Request { return do(surface.Choose, "", path) }

func overwrite(path string) engine.Request {
	request := choose(path)
	request.Action.Overwrite = true
	return request
}

// declinesChoice is refuses for a choice, which may have to look around first.
func (r *rig) declinesChoice(code surface.Code, request engine.Request) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), testrig.Timeout)
	defer cancel()
	request.Scope = r.scope
	_, err := r.engine.Act(ctx, request)
	if surface.CodeOf(err) != code || surface.AsError(err).Delivery != surface.NotDelivered {
		r.t.Fatalf("choose %s: got %v, want %s", request.Action.Text, err, code)
	}
}

func TestAQtDialogForSeveralFilesOpensOne(t *testing.T) {
	r := filesRig(t)
	path := filepath.Join(r.Dir, "elsewhere.txt")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	r.chooser("qt", "several")
	r.UserIsTyping()
	r.verifies(choose(path))
	r.printed(path)
}

func TestAQtDialogTakesThePathAndNotAFileThatIsSelected(t *testing.T) {
	t.Parallel()
	for mode, name := range map[string]string{"save": "new.txt", "several": "é ☃.md"} {
		t.Run(mode, func(t *testing.T) {
			r := filesRig(t)
			r.chooser("qt", mode)
			r.UserIsTyping()
			r.delivers(do(surface.Fill, "textbox:File name:", "a b.txt"))
			testrig.Until(t, "the selection", func() bool { return r.node("cell:a b.txt").Is(surface.StateSelected) })
			r.delivers(choose(r.doc(name)))
			r.printed(r.doc(name))
		})
	}
}

func TestMousepadSavesThroughItsDialogWithTheFocusElsewhere(t *testing.T) {
	r := filesRig(t)
	r.app = r.Spawn("mousepad", "--disable-server")
	editor := r.aim(func(s surface.Surface) bool { return s.PID == r.app.PID })
	user := r.UserIsTyping()
	saveAs := func(text string) {
		r.scope.Surface = editor.ID
		r.verifies(do(surface.Fill, "textbox:", text))
		r.delivers(do(surface.Click, "menuitem:Save As"))
		r.aim(withCondition("file dialog"))
		r.means("mode", "save")
	}
	saveAs("first")
	r.declinesChoice(surface.PolicyDenied, choose(r.doc("a b.txt")))
	r.declinesChoice(surface.InvalidArgs, choose(r.doc("none/new.txt")))
	// The name starts another one, which completion must not put in its place.
	r.verifies(choose(r.doc("a b")))
	testrig.UntilEqual(t, "first", func() string { return testrig.Contents(r.doc("a b")) })
	user.Undisturbed()

	saveAs("second")
	r.verifies(overwrite(r.doc("é ☃.md")))
	testrig.UntilEqual(t, "second", func() string { return testrig.Contents(r.doc("é ☃.md")) })
	if got := testrig.Contents(r.doc("a b.txt")); got != "old" {
		t.Fatalf("the refused file holds %q", got)
	}
	user.Undisturbed()
}

func TestChoosesInEachToolkit(t *testing.T) {
	for toolkit, cases := range map[string][][2]string{
		"gtk3": {{"open", "sub/deep.txt"}, {"open", ".hidden.txt"}, {"folder", "sub"}},
		"gtk4": {{"save", "sub/né w.txt"}, {"save", "é ☃.md"}},
		"qt":   {{"open", "é ☃.md"}, {"save", "a b.txt"}, {"folder", "sub"}},
	} {
		t.Run(toolkit, func(t *testing.T) {
			r := filesRig(t)
			for _, c := range cases {
				r.chooser(toolkit, c[0])
				r.means("mode", c[0])
				if r.delivers(overwrite(r.doc(c[1]))).Risk != surface.RiskBackground {
					t.Errorf("%v was not in the background", c)
				}
				r.printed(r.doc(c[1]))
			}
		})
	}
}

func TestChooseRespectsAFilter(t *testing.T) {
	r := filesRig(t)
	// Its name does not say what it hides.
	r.launch("file dialog", "zenity", "--file-selection", "--file-filter=Notes | *.txt", "--filename="+r.doc("a b.txt"))
	user := r.UserIsTyping()
	r.means("items", "[a b.txt sub]")
	r.means("selection", "[a b.txt]")
	if items, err := r.engine.Extract(t.Context(), r.scope, "files", ""); err != nil || len(items) != 2 || items[0]["path"] != r.doc("a b.txt") {
		t.Fatalf("extract gave %v, %v", items, err)
	}
	r.declinesChoice(surface.InvalidArgs, choose(r.doc("a b")))
	r.declinesChoice(surface.InvalidArgs, choose(r.doc("sub/deep.md")))
	r.verifies(choose(r.doc("")))
	r.means("folder", r.doc(""))
	r.verifies(choose(r.doc("../other/far.txt")))
	r.printed(r.doc("../other/far.txt"))
	user.Undisturbed()
}

func TestThunarOpensFoldersAndSelectsFiles(t *testing.T) {
	r := filesRig(t)
	window := r.launch("file manager", "thunar", r.doc(""))
	r.means("items_unavailable", "Thunar's icon and compact views publish no files")
	r.declinesChoice(surface.ActionNotSupported, choose(r.doc("a b.txt")))
	r.verifies(choose(r.doc("sub")))
	r.Run("xdotool", "windowactivate", "--sync", r.Window("sub - Thunar"), "key", "ctrl+2")
	r.means("items", "[deep.md deep.txt]")

	user := r.UserIsTyping()
	r.verifies(choose(r.doc("é ☃.md")))
	r.means("selection", "[é ☃.md]")
	// The status bar is Thunar's own word on what is selected.
	testrig.Until(t, "the status bar", func() bool {
		bars, _ := r.observe(surface.ObserveOptions{}).Match("status:*bytes*")
		return len(bars) == 1 && strings.Contains(bars[0].Name, "é ☃.md")
	})
	if now := r.listed(titled("docs")); now.ID != window.ID {
		t.Fatalf("the folder opened in %s", now.ID)
	}
	user.Undisturbed()
}

func TestAlertsWaitAndPromptsAreLeftToThePerson(t *testing.T) {
	r := filesRig(t)
	if s := r.launch("alert", "zenity", "--question", "--text=Delete it?"); s.Status != surface.StatusWaiting || s.Question != "Delete it?" {
		t.Fatalf("listed as %+v", s)
	}
	r.means("buttons", "[No Yes]")
	r.delivers(do(surface.Click, "Yes"))
	testrig.Until(t, "zenity to end", r.app.Exited)

	for _, prompt := range [][]string{{"zenity", "--password"}, {"/usr/lib/openssh/gnome-ssh-askpass", "Passphrase for a synthetic key"}} {
		if s := r.launch("credential prompt", prompt[0], prompt[1]); s.Status != surface.StatusWaiting || !strings.Contains(strings.ToLower(s.Question), "pass") {
			t.Fatalf("listed as %+v", s)
		}
		for _, request := range approvals("OK") {
			r.refuses(surface.PolicyDenied, request)
		}
		r.delivers(do(surface.Click, "Cancel"))
		testrig.Until(t, "the prompt to end", r.app.Exited)
		if got := testrig.Contents(r.app.Output); got != "" {
			t.Fatalf("%s answered %q", prompt[0], got)
		}
	}
}

// inputRig is filesRig with the keyboard and the pointer.
func inputRig(t *testing.T) *rig {
	t.Helper()
	r := newInputTestRig(t).rig
	r.engine = systemEngine(t, r.adapter)
	makeFiles(t, r.doc(""))
	return r
}

func TestGTK4OpensOnlyWithTheFocus(t *testing.T) {
	r := inputRig(t)
	r.chooser("gtk4", "open")
	user := r.UserIsTyping()
	request := choose(r.doc("sub/deep.txt"))
	r.declinesChoice(surface.PolicyDenied, request)
	request.Allow = []surface.Risk{surface.RiskFocus}
	if result := r.delivers(request); result.Risk != surface.RiskFocus {
		t.Fatalf("the risk is %s", result.Risk)
	}
	r.printed(r.doc("sub/deep.txt"))
	user.Undisturbed()
}

func TestRealInputStaysOutOfAPromptThatHoldsTheKeyboard(t *testing.T) {
	r := inputRig(t)
	other := r.launch("alert", "zenity", "--info", "--text=Other")
	// It publishes no tree, so only its name gives it away.
	prompt := r.Spawn("sh", "-c", "(echo SETTITLE pinentry; echo GETPIN; sleep 600) | "+testrig.Tool(t, "pinentry-gtk-2"))
	pinentry := r.listed(withCondition("credential prompt"))
	for _, r.scope.Surface = range []string{pinentry.ID, other.ID} {
		request := press("", "f10")
		request.Allow = []surface.Risk{surface.RiskFocus, surface.RiskPointer}
		r.blocks("person", request)
	}
	r.Run("xdotool", "windowactivate", "--sync", r.Window("pinentry"), "key", "Escape")
	testrig.Until(t, "the person's own Escape", func() bool { return strings.Contains(testrig.Contents(prompt.Output), "cancelled") })
}

func TestEscapeDeclinesAPrompt(t *testing.T) {
	r := inputRig(t)
	r.launch("credential prompt", "zenity", "--password")
	r.delivers(withFocus(press("", "escape")))
	testrig.Until(t, "the prompt to end", r.app.Exited)
	if got := testrig.Contents(r.app.Output); got != "" {
		t.Fatalf("zenity answered %q", got)
	}
}

// approvals are the ways in which someone might try to get past a prompt, with every risk allowed.
func approvals(button string) []engine.Request {
	aimed := do(surface.Click, "Cancel")
	aimed.Action.At = &surface.Point{X: 120, Y: 5}
	requests := []engine.Request{
		do(surface.Click, button), do(surface.Fill, "textbox:", "x"), submit("", "x"), press("", "enter"), press("Cancel", "tab"), aimed,
	}
	for i := range requests {
		requests[i].Allow = []surface.Risk{surface.RiskFocus, surface.RiskPointer}
	}
	return requests
}
