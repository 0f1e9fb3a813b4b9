package tmux_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func hostOf(cli testrig.CLI, pane string) string {
	var listing struct{ Surfaces []surface.Surface }
	cli.OK(&listing, "surfaces")
	return listing.Surfaces[slices.IndexFunc(listing.Surfaces, func(s surface.Surface) bool { return s.ID == "tmux:"+pane })].Host
}

// attachUnder attaches from a shell that the kernel knows by the parent's name. The terminal answers XTVERSION with the reply.
func attachUnder(t *testing.T, r *rig, parent, reply, flags string, env ...string) {
	testrig.LinuxOnly(t, "a bash that runs when copied")
	program := filepath.Join(r.Dir, parent)
	if output, err := exec.Command("cp", testrig.Tool(t, "bash"), program).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	command := exec.Command(program, "-c", r.Program+" "+flags+" -S "+r.Socket+" attach -t work; exit")
	command.Env = slices.Concat(r.Env, env)
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 100, Rows: 30})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		_ = terminal.Close()
	})
	go func() {
		var seen string
		for buffer := make([]byte, 4096); ; {
			n, err := terminal.Read(buffer)
			if err != nil {
				return
			}
			if seen += string(buffer[:n]); reply != "" && strings.Contains(seen, "\x1b[>q") {
				_, _ = terminal.WriteString("\x1bP>|" + reply + "\x1b\\")
				reply = ""
			}
		}
	}()
}

func TestHostOfAClient(t *testing.T) {
	for _, c := range []struct {
		want, parent, reply, flags string
		env                        []string
	}{
		{"Ghostty over ssh", "sshd", "ghostty 1.2.0", "", []string{"API_TOKEN=hunter2"}},
		{"iTerm2 -CC", "iTermServer-3.5", "", "-CC", []string{"TERM_PROGRAM=iTerm.app"}},
		{"Terminal", "Terminal", "", "", []string{"TERM_PROGRAM=vscode"}},
	} {
		t.Run(c.want, func(t *testing.T) {
			each(t, func(t *testing.T, r *rig) {
				r.Run("new-session", "-d", "-s", "alone", "cat")
				hosts := func() string {
					var hosts []string
					for _, s := range r.engine.Surfaces(r.context()).Surfaces {
						hosts = append(hosts, s.Place+"="+s.Host)
					}
					slices.Sort(hosts)
					return strings.Join(hosts, ", ")
				}
				attachUnder(t, r, c.parent, c.reply, c.flags, c.env...)
				testrig.UntilEqual(t, "alone:0=, work:0="+c.want, hosts)

				exit := testrig.CLI{T: t, Env: r.Env}.Run("--json", "snapshot", "-s", "tmux:%0")
				if !strings.Contains(exit.Stdout, `"it runs under `+c.parent) || strings.Contains(exit.Stdout, "hunter2") {
					t.Errorf("the snapshot is %s", exit.Stdout)
				}
				r.Run("detach-client", "-s", "work")
				testrig.UntilEqual(t, "alone:0=, work:0=", hosts)
			})
		})
	}
}
