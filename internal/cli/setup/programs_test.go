package setup_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// oddFolder means something to each shell and to tmux.
const oddFolder = `my 'bin' #{x} "$HOME" \;%H é`

func TestTmuxLoadsTheLinesAgainAndAgain(t *testing.T) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		const theme = `#[fg=red]#(echo a,b) it's %H:%M #{?client_prefix,},} ##`
		p := personIn(t, server)
		program := install(t, p.path(oddFolder+"/action-tui"))
		own := "bind a send-prefix\nbind -n A last-window\nset -g status-right \"" + theme + "\"\n"
		conf := p.write(".tmux.conf", own)
		server.Run("source-file", conf)
		keysBefore := server.Run("list-keys")
		isSetUp := func() {
			t.Helper()
			keys := server.Run("list-keys", "-T", "prefix", "a") + server.Run("list-keys", "-N", "g") + server.Run("list-keys", "-N", "A")
			if !strings.Contains(keys, "send-prefix") || !strings.Contains(keys, "the cockpit") || !strings.Contains(keys, "pick a target") {
				t.Errorf("the keys are %s", keys)
			}
			if got := server.Format("%0", "#{status-right-length} #{status-right}"); got != "56 #{?@action_status,#{@action_status} ,}"+theme {
				t.Errorf("the status line is %s", got)
			}
		}

		if printed := p.runs(program, "setup", "tmux", "status", "--yes"); !strings.Contains(printed, "C-b then g") {
			t.Errorf("it printed\n%s", printed)
		}
		isSetUp()
		server.Run("source-file", conf, ";", "source-file", conf)
		server.Run("source-file", p.write("only-ours", strings.TrimPrefix(p.read(".tmux.conf"), own)))
		isSetUp()
		server.Pane("printf 'Deploy now? [y/N] '; read reply")
		testrig.Until(t, "the count is in the status line", func() bool { return strings.HasPrefix(server.Format("%0", "#{E:status-right}"), "●1 ") })

		withOurs := p.write("with-ours", p.read(".tmux.conf"))
		p.sets("status:removed tmux:removed", "--undo", "--yes")
		if got := server.Format("%0", "#{status-right-length} #{status-right}"); got != "40 "+theme || server.Run("list-keys") != keysBefore {
			t.Errorf("undo left the status line %s, and these keys:\n%s", got, server.Run("list-keys", "-N"))
		}
		testrig.UntilEqual(t, "", func() string { return server.Run("show", "-gqv", "@action_status") })

		p.write(".tmux.conf", "# With CRLF\r\n")
		p.runs(program, "setup", "tmux", "status", "--yes")
		server.Run("set", "-g", "status-right", theme, ";", "source-file", conf)
		isSetUp()

		must(t, os.Remove(program))
		printed := server.Run("set", "-g", "status-right-length", "0", ";", "source-file", withOurs)
		if got := printed + server.Format("%0", "#{pane_in_mode} #{status-right-length}"); got != "0 0" {
			t.Errorf("without the program, and with no limit on the length, tmux has %q", got)
		}
	})
}

func TestATmuxFileThatDoesNotParseIsLeftAlone(t *testing.T) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		p := personIn(t, server)
		const broken = "set -g mouse on\nno-such-command\n"
		p.write(".tmux.conf", broken)
		exit := p.Run("setup", "tmux", "--yes")
		if exit.Code != 1 || !strings.Contains(exit.Stdout, "~/.tmux.conf has an error at line 2") || p.read(".tmux.conf") != broken {
			t.Errorf("it ended with %d, and printed\n%s", exit.Code, exit.Stdout)
		}
	})
}

func TestAFrozenTmuxDoesNotStopSetup(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	p := personIn(t, server)
	pid, _ := strconv.Atoi(server.Format("%0", "#{pid}"))
	testrig.Signal(t, pid, syscall.SIGSTOP)
	defer testrig.Signal(t, pid, syscall.SIGCONT)
	p.sets("tmux:added", "tmux", "--yes")
	if conf := p.read(".tmux.conf"); !strings.Contains(conf, "tmux-keys") {
		t.Errorf("the file has %q", conf)
	}
}

func TestEachShellLoadsTheHookAndStartsWithoutTheProgram(t *testing.T) {
	for name, c := range map[string]struct {
		shell, flags, rc string
		files            map[string]string
	}{
		"bash":                {"bash", "-ic", ".bashrc", map[string]string{".bashrc": "# Mine\r\n# With CRLF\r\n"}},
		"bash as login shell": {"bash", "-lic", ".profile", map[string]string{".profile": "A=1"}},
		"zsh":                 {"zsh", "-dic", "z/.zshrc", map[string]string{".zshenv": "echo noise; ZDOTDIR=~/z"}},
		"fish":                {"fish", "-ic", ".config/fish/conf.d/action-tui.fish", map[string]string{".local/share/fish/generated_completions/none": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			shell := testrig.Tool(t, c.shell)
			p := newPerson(t, c.files, append(testrig.ShellEnv(), "PATH="+os.Getenv("PATH"), "TERM=xterm")...)
			start := func() string { return withoutPids(p.runs(shell, c.flags, `echo "hook=$ACTION_TUI_HOOK."`)) }
			plainStart := start()
			program := install(t, p.path(oddFolder+"/action-tui"))
			p.runs(program, "setup", c.shell, "--yes")
			if printed := start(); strings.Contains(printed, "hook=.") || strings.Count(printed, "\n") != strings.Count(plainStart, "\n") || p.read(c.rc) == c.files[c.rc] {
				t.Errorf("with %q, the shell printed %q", p.read(c.rc), printed)
			}
			must(t, os.Remove(program))
			if printed := start(); printed != plainStart {
				t.Errorf("without the program, the shell printed %q", printed)
			}
		})
	}
}

// withoutPids is for bash, which names a process when it has no terminal.
func withoutPids(text string) string {
	return regexp.MustCompile(`\(-?\d+\)`).ReplaceAllString(text, "")
}

func TestTheLinesOutlastAnUpgradeAndFollowAMove(t *testing.T) {
	p := newPerson(t, map[string]string{".zshrc": "# Mine", "brew/opt/other": ""})
	program := install(t, p.path("brew/Cellar/action-tui/HEAD-1/bin/action-tui"))
	must(t, os.Symlink("../Cellar/action-tui/HEAD-1", p.path("brew/opt/action-tui")))
	before := p.tree()
	p.runs(program, "setup", "zsh", "cursor", "--yes")
	if text := p.read(".zshrc") + p.read(".cursor/mcp.json"); strings.Count(text, "/brew/opt/action-tui/bin/action-tui") != 3 {
		t.Errorf("the files hold %s", text)
	}
	p.sets("zsh:updated cursor:updated", "zsh", "cursor", "--yes")
	if text := p.read(".zshrc") + p.read(".cursor/mcp.json"); strings.Contains(text, "/brew/") {
		t.Errorf("after the move, the files hold %s", text)
	}
	p.sets("cursor:removed zsh:removed", "--undo", "--yes")
	p.isAs(before)
}

func TestEachPartIsAskedAbout(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	p := personIn(t, server)
	pane := server.Pane(testrig.Quote(testrig.Binary(t)) + ` setup tmux status zsh fish; echo "ended $?"; exec cat`)
	for _, step := range [][2]string{{"tmux-keys", ""}, {"@action-room", "n"}, {"shell-init zsh", "what"}, {"what\n ?", "Y"}, {"shell-init fish", "q"}} {
		server.Shows(pane, step[0])
		server.Run("send-keys", "-t", pane, step[1], "Enter")
	}
	server.Shows(pane, "ended 0")
	p.sets("tmux:present status:would_add zsh:present fish:would_add", "tmux", "status", "zsh", "fish")
	if program := server.Run("show", "-gqv", "@action-program"); program != "" {
		t.Errorf("after quitting, the running server has %s", program)
	}
}

func TestOnlyTheCockpitsFirstRunPointsToSetup(t *testing.T) {
	const pointer = "For keys and alerts"
	for name, c := range map[string]struct {
		conf   string
		points []bool
	}{"new": {"", []bool{true, false}}, "set up by hand": {"run 'action-tui tmux-keys'", []bool{false}}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testrig.StartTmux(t, testrig.PathWithBinary(t))
			personIn(t, server).write(".tmux.conf", c.conf)
			for _, points := range c.points {
				pane := server.Pane("action-tui; echo ended; exec cat")
				server.Shows(pane, "Surfaces")
				if points {
					server.Shows(pane, pointer+": action-tui setup")
				}
				server.Run("send-keys", "-t", pane, "q")
				server.Shows(pane, "ended")
				if screen := server.Screen(pane); strings.Contains(screen, pointer) != points {
					t.Errorf("it left this on the screen:\n%s", screen)
				}
			}
		})
	}
}
