package console

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

const (
	rule      = "────────────────────\n"
	dim, grey = "\x1b[2m", "\x1b[38;5;248m"
	normal    = "\x1b[0m"
)

// The agents' screens follow captures of Claude Code, Codex, Gemini CLI and OpenCode.
func TestWhatALineHolds(t *testing.T) {
	for name, c := range map[string]struct {
		app    string
		line   tty.State
		screen string
		reader reader
		holds  content
	}{
		"a bare prompt":           {"bash", rawMode, "me@box:~$ ", shellReader, emptyLine},
		"a right prompt":          {"zsh", rawMode, "% ‸" + strings.Repeat(" ", 190) + "12:00", shellReader, emptyLine},
		"the cursor at the start": {"bash", rawMode, "$ ‸rm x", shellReader, draftLine},
		"an unusual prompt":       {"zsh", rawMode, "➜  dir ", shellReader, unclearLine},
		"an open quote":           {"bash", rawMode, "[me] echo 'a\n> ", shellReader, continuedLine},
		"a main prompt of >":      {"bash", rawMode, "> echo hi\nit's done\n> ", shellReader, emptyLine},
		"a second line in fish":   {"fish", rawMode, "me> for x in a\n      ", shellReader, continuedLine},
		"over ssh":                {"ssh", rawMode, "me@box:~$ ", commandReader, emptyLine},
		"a draft over ssh":        {"ssh", rawMode, "➜  dir git:(main) ✗ rm -f ", commandReader, draftLine},
		"an odd prompt over ssh":  {"ssh", rawMode, "box rm -f ", answerReader, draftLine},
		"psql":                    {"psql", rawMode, "shop=# ", commandReader, emptyLine},
		"the rest of a query":     {"psql", rawMode, "shop=# delete from t\nshop-# ", commandReader, continuedLine},
		"a redirection in dash":   {"dash", lineMode, "$ echo a > ", commandReader, draftLine},
		"typed ahead":             {"make", lineMode, "building\nrm -f old.log ", answerReader, draftLine},
		"a question":              {"apt", lineMode, "Go on? [y/N] ", answerReader, emptyLine},
		"an instruction":          {"bash", lineMode, "Enter your name ", answerReader, emptyLine},
		"a begun answer":          {"node", rawMode, "? Your name: Jo", answerReader, draftLine},
		"Claude Code":             {"claude", rawMode, rule + "❯\u00a0‸T" + dim + "ry this" + normal + "\n" + rule + "  ? for shortcuts", messageReader, emptyLine},
		"its second line":         {"claude", rawMode, rule + "❯\u00a0fix it\n  ‸\n" + rule, messageReader, draftLine},
		"its cursor at the start": {"claude", rawMode, rule + "❯\u00a0‸x\n" + rule, messageReader, draftLine},
		"Codex without rules":     {"codex", rawMode, "› ‸" + dim + "Explain this" + normal + "\n\n  ? for shortcuts", messageReader, emptyLine},
		"Gemini CLI":              {"node", rawMode, "▄▄▄▄▄▄▄▄▄▄▄▄\n > ‸ " + grey + "Say more" + normal + "\n▀▀▀▀▀▀▀▀▀▀▀▀", messageReader, emptyLine},
		"its box without edges":   {"node", rawMode, "\n > 1. Add it\n   2. Test it‸\n\n workspace", messageReader, draftLine},
		"OpenCode and its panel":  {"opencode", rawMode, "┃\n┃  ‸           Context\n┃  Build\n╹▀▀▀▀▀▀▀▀▀▀▀", messageReader, emptyLine},
		"a draft in OpenCode":     {"opencode", rawMode, "┃\n┃  hello\n┃  ‸\n┃  Build\n╹▀▀▀▀▀▀▀▀▀▀▀", messageReader, draftLine},
	} {
		f := frameOf(c.app, c.line, c.screen)
		if strings.Contains(c.screen, "\n > ") {
			// Gemini CLI draws a cursor of its own.
			f.Page.Screen.Cursor = nil
		}
		if got := f.inputLine(); got.reader != c.reader || got.content != c.holds {
			t.Errorf("%s: got %+v, want reader %d and content %d", name, got, c.reader, c.holds)
		}
	}
}

func TestAGuessedCursorMakesNoDraftOfOutput(t *testing.T) {
	for _, c := range []struct {
		app    string
		line   tty.State
		screen string
		want   content
	}{
		{"node", lineMode, "listening on: 80", emptyLine}, {"rm", lineMode, "remove it? y", draftLine},
		{"zsh", rawMode, "➜  dir", emptyLine}, {"zsh", rawMode, "➜  dir rm -f", draftLine},
		{"zsh", rawMode, "~ ❯" + strings.Repeat(" ", 190) + "12:00", emptyLine},
	} {
		f := frameOf(c.app, c.line, c.screen)
		f.CursorGuessed = true
		if got := f.inputLine(); got.content != c.want {
			t.Errorf("%q: got %+v, want content %d", c.screen, got, c.want)
		}
	}
}

func TestOnlyOutputCountsAsPrinted(t *testing.T) {
	for text, want := range map[string]bool{
		"$ make DONE\n": false, "me@box:~/a$ make DONE\n": false, "box% make DONE\n": false, "me@box ~/a> make DONE\n": false, "~/a\n❯ make DONE\n": false,
		"➜  a git:(main) make DONE\n": false, "[me] sleep 3 && echo DONE\n": false, "$ for x in a; do\n> make DONE\n> done\n": false, ">>> f('DONE')\n": false,
		"$ make DONE\nDONE\n": true, "$ make\n100% DONE\n": true, "$ make\n# DONE\n": true, "$ make\n> DONE\n": true, "$ vite\n  ➜  Local: DONE\n": true,
		"$ make\n==> DONE\n": true, "$ ls\n/a -> DONE\n": true, "$ expo\n› DONE\n": true, "$ make\ncost: $ 5 DONE\n": true, "$ make\n/tmp/a 50% DONE\n": true,
	} {
		if got := frameOf("make", lineMode, text).printed(); strings.Contains(got, "DONE") != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestOpenCodesRepeatOfAMessageIsNotPrinted(t *testing.T) {
	const input = "\n┃\n┃  ‸\n┃  Build\n╹▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"
	for text, want := range map[string]bool{
		"┃\n┃  say DONE\n┃\n":                false,
		"┃\n┃  work, then\n┃\n┃  say DONE\n": false,
		"┃\n┃  say it\n┃\n\n   DONE\n":       true,
		"┃\n┃  $ make\n┃\n┃  DONE\n":         true,
	} {
		if got := frameOf("opencode", rawMode, text+input).printed(); strings.Contains(got, "DONE") != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestWhatIsBehindSSH(t *testing.T) {
	for text, mayCut := range map[string]bool{"me@box:~$ ": false, "me@box:~$ cat >a\n‸": true, "Token: ": true} {
		if err := frameOf("ssh", rawMode, text).checkLength(strings.Repeat("x", 1024)); (err != nil) != mayCut {
			t.Errorf("a long line at %q gave %v", text, err)
		}
	}
	for text, want := range map[string]string{"[sudo] password for me: ": killLine, "me@box:~$ ": ""} {
		if got := frameOf("ssh", rawMode, text).clearLineKey(); got != want {
			t.Errorf("input at %q starts with %q", text, got)
		}
	}
}

func TestAnyScreenHasALine(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", " ", "   ", "a", "? ", "$ ", "> ", "❯ ", "›", "┃", "╹▀▀▀", rule, dim, normal, "'", "日", "\u00a0", "‸"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 20).Draw(t, "pieces"), "")
		f := frameOf(rapid.SampledFrom([]string{"bash", "fish", "node", "ssh"}).Draw(t, "app"), rapid.SampledFrom([]tty.State{rawMode, lineMode}).Draw(t, "mode"), text)
		f.CursorGuessed = rapid.Bool().Draw(t, "guessed")
		if line := f.inputLine(); line.reader == unknownReader && line.content != emptyLine {
			t.Fatalf("nothing reads %+v", line)
		}
		if printed := f.printed(); strings.Count(printed, "\n") != len(f.Page.Lines())-1 {
			t.Fatalf("the lines became %q", printed)
		}
	})
}

func TestTheCommandsOfALine(t *testing.T) {
	for text, want := range map[string]string{
		`A=1 npm start >log 2>&1 && "my tool" 'a; b' # it's`: "npm,start|my tool,a; b",
		"if true; then exec x; fi":                           "true|exec,x",
		"exec 3<in":                                          "exec",
		"cat <<END\nexec x":                                  "cat|unfinished",
		"a |":                                                "a|unfinished",
		`echo "a`:                                            "echo,a|unfinished",
	} {
		scanned := scanShell(text)
		var got []string
		for _, command := range scanned.commands {
			got = append(got, strings.Join(command.words, ","))
		}
		if scanned.unfinished {
			got = append(got, "unfinished")
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestQuotedWordsAreScannedAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringOfN(rapid.RuneFrom([]rune("a '\"\\`$;&|<>(){}#\n日")), 0, 12, -1).Draw(t, "word")
		scanned := scanShell("echo '" + strings.ReplaceAll(word, "'", `'\''`) + "'")
		if len(scanned.commands) != 1 || scanned.unfinished || !slices.Equal(scanned.commands[0].words, []string{"echo", word}) {
			t.Fatalf("got %+v", scanned)
		}
		for _, command := range scanShell(word).commands {
			if command.start >= len(word) {
				t.Fatalf("a command starts at %d", command.start)
			}
		}
	})
}

func TestFaintTextIsLeftOut(t *testing.T) {
	page := screen.Parse(screen.Capture{Text: "a" + dim + "b" + normal + "c\x1b[38;2;128;128;128md\x1b[38;2;250;250;250me\n", Cols: 9, Rows: 1}, false)
	if got := page.Solid(0, 0); got != "ace" {
		t.Errorf("got %q", got)
	}
}
