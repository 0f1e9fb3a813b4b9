package sockets

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestADeepHomeStillGetsASocket(t *testing.T) {
	folder := In(filepath.Join(t.TempDir(), strings.Repeat("deep", 40)))
	t.Cleanup(func() { _ = os.RemoveAll(string(folder)) })
	listener, err := folder.Listen("shell-1")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = io.WriteString(conn, "hello")
			_ = conn.Close()
		}
	}()
	conn, err := folder.Dial(t.Context(), "shell-1")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(conn); string(got) != "hello" || !slices.Equal(folder.Names("shell-"), []string{"shell-1"}) {
		t.Errorf("read %q from %v", got, folder.Names(""))
	}
	if _, err := folder.Listen("shell-1"); err == nil {
		t.Error("took the name of a live listener")
	}
}

func TestADeadSocketIsSwept(t *testing.T) {
	folder := In(testrig.Dir(t))
	listener, _ := folder.Listen("a")
	listener.(ownerOnly).SetUnlinkOnClose(false)
	_ = listener.Close()
	if _, err := folder.Dial(t.Context(), "a"); !errors.Is(err, ErrNobody) || len(folder.Names("")) > 0 {
		t.Errorf("got %v, and %v is left", err, folder.Names(""))
	}
}

// A socket that is bound but does not listen refuses on every system, as one with a full backlog does on a Mac.
func TestALiveSocketThatRefusesIsKept(t *testing.T) {
	folder := In(testrig.Dir(t))
	path, _ := folder.Path("a")
	socket, _ := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	defer func() { _ = syscall.Close(socket) }()
	if err := syscall.Bind(socket, &syscall.SockaddrUnix{Name: path}); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Dial(t.Context(), "a"); !errors.Is(err, syscall.ECONNREFUSED) {
		t.Errorf("got %v", err)
	}
	if _, err := folder.Listen("a"); err == nil {
		t.Error("took the name of a live socket")
	}
	_ = syscall.Listen(socket, 1)
	conn, err := folder.Dial(t.Context(), "a")
	if err != nil {
		t.Fatalf("once it accepts again: %v", err)
	}
	_ = conn.Close()
}

func TestAFolderThatOthersCanEnterIsRefused(t *testing.T) {
	folder := In(testrig.Dir(t))
	_ = os.Mkdir(string(folder), 0o700)
	_ = os.Chmod(string(folder), 0o755)
	if _, err := folder.Listen("a"); surface.CodeOf(err) != surface.PermDenied {
		t.Errorf("got %v", err)
	}
}
