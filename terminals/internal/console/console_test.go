package console

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// frameOf puts the cursor at the ‸, or else at the end.
func frameOf(app string, line tty.State, text string) *Frame {
	before, after, _ := strings.Cut(text, "‸")
	cursor := surface.Span{Row: strings.Count(before, "\n"), Col: ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:])}
	page := screen.Parse(screen.Capture{Text: before + after + "\n", Cols: 200, Rows: 60, Cursor: cursor}, false)
	return &Frame{Surface: surface.Surface{App: app}, Line: &line, Page: page}
}

var rawMode, lineMode = tty.State{}, tty.State{Canonical: true, Echo: true}

// The screens are synthetic, written after the layouts of the programs they name.
func TestWhatAScreenAsks(t *testing.T) {
	for name, c := range map[string]struct {
		app          string
		line         tty.State
		screen, want string
	}{
		"apt":                   {"apt", lineMode, "After this, 4 MB.\nDo you want to continue? [Y/n] ", "waiting: Do you want to continue? [Y/n] [Yes No]"},
		"git add -p":            {"git", lineMode, "(1/1) Stage this hunk [y,n,q,a,d,e,?]? ", "waiting: (1/1) Stage this hunk [y,n,q,a,d,e,?]? [Yes No q a d e ?]"},
		"npx":                   {"node", rawMode, "Ok to proceed? (y/n) [y]: ", "waiting: Ok to proceed? (y/n) [y]: [Yes No]"},
		"zsh's rm *":            {"zsh", rawMode, "zsh: sure you want to delete all 3 files in /x [yn]? ", "waiting: zsh: sure you want to delete all 3 files in /x [yn]? [Yes No]"},
		"zsh's select":          {"zsh", rawMode, "Which?\n1) x  2) y\n?# ", "waiting: Which? [x y]"},
		"read -e":               {"bash", rawMode, "Name: ", "waiting: Name: []"},
		"fish's read":           {"fish", rawMode, "read> ", "waiting: read> []"},
		"a prompt with a colon": {"bash", rawMode, "me@box ~: ", "idle:  []"},
		"a history search":      {"bash", rawMode, "(reverse-i-search)`': ", "idle:  []"},
		"answered":              {"apt", lineMode, "Continue? [Y/n] y\nUnpacking", "working:  []"},
		"by default":            {"apt", lineMode, "Continue? [Y/n] \n", "working:  []"},
		"sudo":                  {"sudo", tty.State{Canonical: true}, "[sudo] password for me: ", "waiting: [sudo] password for me: []"},
		"nested ssh":            {"ssh", rawMode, "Enter passphrase for key '/k': ", "waiting: Enter passphrase for key '/k': []"},
		"columns":               {"bash", lineMode, "1) a    3) c\n2) b b  4) d\n#? ", "waiting: Choose one [a b b c d]"},
		"one line":              {"node", rawMode, "Run `make deploy`?\n› 1. Yes   2. No", "waiting: Run `make deploy`? [Yes No]"},
		"a boxed approval": {"node", rawMode, "╭────────╮\n│ Bash command │\n│ rm -rf build │\n│ Do you want to proceed? │\n│ ❯ 1. Yes │\n" +
			"│   2. Yes, and don't ask again │\n│   3. No, and say what to do (esc) │\n╰────────╯", "waiting: Do you want to proceed? [Yes Yes, and don't ask again No, and say what to do]"},
		"an approval with hints": {"codex", rawMode, "  Would you like to run the following command?\n\n  $ make\n\n› 1. Yes, proceed (y)\n  2. No (esc)\n\n" +
			"  Press enter to confirm or esc to cancel", "waiting: Run: make [Yes, proceed No]"},
		"arrows only":        {"node", rawMode, "? Pick a colour (Use arrow keys)\n  Red\n❯ Green\n  Blue", "waiting: Pick a colour [Red Green Blue]"},
		"an agent's list":    {"node", rawMode, "Which one?\n1. Rewrite\n2. Patch\n────────\n> ‸\n────────\n? for shortcuts", "idle:  []"},
		"an answered menu":   {"node", rawMode, "Go?\n❯ 1. Yes\n  2. No\n1\ngot 1\n", "idle:  []"},
		"the user's list":    {"node", rawMode, "> 1. fix it\n  2. test it\nDone.\n> ", "idle:  []"},
		"an agent at work":   {"node", rawMode, "✻ Thinking… (12s · esc to interrupt)\n> ", "working:  []"},
		"a list at a prompt": {"zsh", rawMode, "Go on? [y/n]\n> 1. a\n  2. b\nme@box:~> ", "idle:  []"},
		"a pause":            {"bash", lineMode, "Press Enter to continue", "waiting: Press Enter to continue []"},
		"an editor":          {"vim", rawMode, "1. a\n2. b‸\n~\n\"notes\" 2L", "idle:  []"},
		"failed tests":       {"bash", rawMode, "$ go test\n--- FAIL: TestX\nFAIL\tx 0.1s\n$ ", "failed:  []"},
		"an older failure":   {"bash", rawMode, "FAIL\n$ true\n$ ", "idle:  []"},
	} {
		observation := frameOf(c.app, c.line, c.screen).Observation()
		options := []string{}
		for node := range observation.Tree.All() {
			if node.Role == surface.RoleOption {
				options = append(options, node.Name)
			}
		}
		if got := fmt.Sprintf("%s: %s %v", observation.Surface.Status, observation.Surface.Question, options); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAPromptKeepsItsWordingWhileOnlyItsMarkerMoves(t *testing.T) {
	wordingOf := func(text string) string { return frameOf("agent", rawMode, text).prompt().Wording() }
	asked := wordingOf("⠋ $ rm a\nProceed?\n> 1. Yes\n  2. No")
	if moved := wordingOf("⠙ $ rm a\nProceed?\n  1. Yes\n> 2. No"); moved != asked {
		t.Errorf("%q became %q", asked, moved)
	}
	for _, other := range []string{"$ rm b", "$ rm a*", "$ rm a 🔥"} {
		if wordingOf("⠋ "+other+"\nProceed?\n> 1. Yes\n  2. No") == asked {
			t.Errorf("%q passes for the same prompt", other)
		}
	}
}

func TestAnyScreenCanBeRead(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\n", " ", "  ", "1. ", "2) ", "a", "?", ":", "> ", "❯", "│", "[y/n]", "$ ", "rm: ", "‸", "日", "(y)", "\u00a0"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 25).Draw(t, "pieces"), "")
		frame := frameOf(rapid.SampledFrom([]string{"bash", "node"}).Draw(t, "app"), rapid.SampledFrom([]tty.State{rawMode, lineMode}).Draw(t, "mode"), text)
		observation := frame.Observation()
		if observation.Surface.Status == surface.StatusWaiting && frame.Check(surface.Step{Action: surface.Action{Verb: surface.Run}}) == nil {
			t.Fatal("a command could run over a question")
		}
	})
}

func TestOutputIsTheSameHoweverTheStreamIsCut(t *testing.T) {
	l := launch{nonce: "N"}
	pieces := rapid.SampledFrom([]string{"a", "\n", "\r", "\x1b", "\x1b]7770;", "\x1b]7770;M;end;1\a", "\x1b]133;D;0\a", "\a"})
	rapid.Check(t, func(t *rapid.T) {
		want := strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "output"), "")
		stream := "echo\x1b" + l.startMark() + strings.ReplaceAll(want, "\n", "\r\n") + l.endMark() + "130\a$ "
		var got strings.Builder
		reader := &transcript{start: []byte(l.startMark()), end: []byte(l.endMark()), out: &got}
		for done := false; !done; {
			size := rapid.IntRange(1, len(stream)).Draw(t, "size")
			done, _ = reader.take([]byte(stream[:size]))
			stream = stream[size:]
		}
		if got.String() != want || reader.code != 130 {
			t.Fatalf("got %q and %d", got.String(), reader.code)
		}
	})
}
