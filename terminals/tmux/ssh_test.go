package tmux_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/tmux"
)

type sshRig struct {
	*rig
	ssh, sockets, log string
}

// overSSH reaches a private tmux server through an sshd of the test's own, on loopback.
func overSSH(t *testing.T) *sshRig {
	t.Parallel()
	server, sshd := testrig.StartTmux(t), testrig.Tool(t, "/usr/sbin/sshd")
	in := func(name string) string { return filepath.Join(server.Dir, name) }
	for _, key := range []string{"host", "user"} {
		if output, err := exec.Command(testrig.Tool(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", in(key)).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	port := listener.Addr().(*net.TCPAddr).Port
	_ = listener.Close()
	for name, content := range map[string]string{
		"sshd_config": fmt.Sprintf("ListenAddress 127.0.0.1:%d\nHostKey %s\nAuthorizedKeysFile %s\nPidFile none\nStrictModes no\nUsePAM no\n"+
			"PasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\nSetEnv HOME=%s\n", port, in("host"), in("user.pub"), server.Dir),
		"ssh_config": fmt.Sprintf("Host *\nHostName 127.0.0.1\nPort %d\nIdentityFile %s\nIdentitiesOnly yes\nIdentityAgent none\n"+
			"UserKnownHostsFile %s\nStrictHostKeyChecking accept-new\n", port, in("user"), in("known")),
		"ssh": fmt.Sprintf("#!/bin/sh\nexec %s -F %s \"$@\"\n", testrig.Tool(t, "ssh"), in("ssh_config")),
		// A tmux that waits while the file "hold" exists lets a test drop the link in mid-command.
		"slow-tmux": fmt.Sprintf("#!/bin/sh\ncase $* in *load-buffer*) ;; *) exec %s \"$@\";; esac\nsaid=$(%[1]s \"$@\")\n"+
			"while [ -e %s ]; do sleep 0.05; done\necho \"$said\"\n", server.Program, in("hold")),
	} {
		// Written by another process, as a file that this one has open cannot be executed by its children.
		write := exec.Command("sh", "-c", `cat >"$0" && chmod 700 "$0"`, in(name))
		if write.Stdin = strings.NewReader(content); write.Run() != nil {
			t.Fatal("cannot write", name)
		}
	}
	if os.Getuid() == 0 {
		// As root, sshd insists on this folder, which its service would have made.
		_ = os.MkdirAll("/run/sshd", 0o755)
	}
	daemon := exec.Command(sshd, "-D", "-f", in("sshd_config"), "-E", in("sshd.log"))
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	r := &sshRig{ssh: in("ssh"), sockets: in("run"), log: in("sshd.log")}
	t.Cleanup(func() {
		r.dropLink()
		_ = daemon.Process.Kill()
		_ = daemon.Wait()
	})
	testrig.Until(t, "sshd listening", func() bool { return strings.Contains(testrig.Contents(r.log), "listening") })
	adapter := tmux.New(tmux.Options{Program: in("slow-tmux"), Socket: server.Socket, SSH: "box", SSHProgram: r.ssh, SocketFolder: r.sockets})
	r.rig = &rig{Tmux: server, t: t, adapter: adapter, engine: engine.New(engine.Options{Adapters: []surface.Adapter{adapter}, StateDir: t.TempDir()})}
	return r
}

// dropLink kills the shared connection that the adapter started.
func (r *sshRig) dropLink() {
	shared, _ := filepath.Glob(filepath.Join(r.sockets, "ssh-*"))
	for _, socket := range shared {
		output, _ := exec.Command(r.ssh, "-S", socket, "-O", "check", "box").CombinedOutput()
		if pid, _ := strconv.Atoi(string(regexp.MustCompile(`\d+`).Find(output))); pid > 1 && strings.HasPrefix(string(output), "Master running") {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func TestEverythingWorksOverOneSSHConnection(t *testing.T) {
	r := overSSH(t)
	pane, file := r.Sink(raw)
	text := "it's $HOME; #{x} \\ 日本\n~.\x00\xff"
	r.send(pane, typing(text))
	r.received(file, text)
	r.runs(r.Shell(), "seq 3000; echo \"a'b\" >&2; (exit 4)", numbers(3000)+"a'b\n[4]")

	lines, _ := r.Sink("true")
	r.refuses(lines, typing(strings.Repeat("x", 5000)), surface.NotActionable, "line_length")
	asking := r.Pane(`read -p "Go? [y/n] " a; echo "got $a"; cat`)
	r.becomes(asking, surface.StatusWaiting)
	if err := r.click(asking, "option:Yes"); err != nil {
		t.Fatal(err)
	}
	r.Shows(asking, "got y")
	if logins := strings.Count(testrig.Contents(r.log), "Accepted publickey"); logins != 1 {
		t.Errorf("logged in %d times", logins)
	}
}

func TestADroppedLinkIsUncertainAndNothingIsResent(t *testing.T) {
	r := overSSH(t)
	pane, file := r.Sink(raw)
	hold, ended, ctx := filepath.Join(r.Dir, "hold"), make(chan error), r.context()
	_ = os.WriteFile(hold, nil, 0o600)
	go func() {
		_, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: typing("once")})
		ended <- err
	}()
	r.received(file, "once")
	r.dropLink()
	_ = os.Remove(hold)
	if err := <-ended; err == nil || surface.AsError(err).Delivery != surface.Uncertain {
		t.Errorf("got %#v", err)
	}
	r.send(pane, typing("."))
	r.received(file, "once.")
}
