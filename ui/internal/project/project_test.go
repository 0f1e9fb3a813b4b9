package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func repository(t *testing.T) string {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	if output, err := exec.Command(testrig.Tool(t, "git"), "init", "-q", "-b", "fix/login", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return folder
}

func TestSurfacesGetTheirProjectAndItFollowsAnEdit(t *testing.T) {
	t.Parallel()
	root := repository(t)
	file := testrig.Write(t, root+"/src/f", "1\n")
	pane := surface.Surface{ID: "tmux:%1", Kind: surface.KindTerminal, PID: 1, Cwd: root + "/src", Ports: []int{5173}, Phase: surface.InTurn}
	var latest atomic.Pointer[Index]
	latest.Store(&Index{})
	follower := NewFollower()
	follower.Tell([]surface.Surface{pane})
	go follower.Run(t.Context(), func(index Index) { latest.Store(&index) })
	of := func() Project {
		p, _ := latest.Load().Of(pane)
		return p
	}
	want := Project{Root: root, Name: filepath.Base(root), Repository: root, Branch: "fix/login", Added: 1}
	testrig.UntilEqual(t, want, of)
	for address, belongs := range map[string]bool{"http://localhost:5173/a": true, "http://[::1]:5173": true, "http://localhost:3000": false, "https://example.test:5173": false} {
		if _, ok := latest.Load().Of(surface.Surface{Kind: surface.KindPage, URL: address}); ok != belongs {
			t.Errorf("%s: got %v", address, ok)
		}
	}
	if _, ok := latest.Load().Of(surface.Surface{Kind: surface.KindTerminal, Cwd: pane.Cwd}); ok {
		t.Error("a pane of another machine has this one's project")
	}
	testrig.Write(t, file, "1\n2\n")
	want.Added = 2
	testrig.UntilEqual(t, want, of)
}

func TestAHomeFolderHasOnlyItsDotfiles(t *testing.T) {
	home := repository(t)
	t.Setenv("HOME", home)
	for folder, belongs := range map[string]bool{"": true, ".config/nvim": true, "Downloads": false} {
		_ = os.MkdirAll(filepath.Join(home, folder), 0o700)
		if _, ok := Find(filepath.Join(home, folder)); ok != belongs {
			t.Errorf("%q: got %v", folder, ok)
		}
	}
}

func TestCostlyWorkTreesAreCountedLessOften(t *testing.T) {
	costly := &tree{countedAt: time.Now().Add(-time.Minute), cost: time.Second, active: true}
	cheap := &tree{countedAt: time.Now().Add(-10 * time.Second), cost: time.Millisecond, active: true}
	follower := Follower{trees: map[string]*tree{"costly": costly, "cheap": cheap}}
	if follower.mostOverdue() != cheap {
		t.Error("the cheap one waits")
	}
	cheap.active = false
	if follower.mostOverdue() != nil {
		t.Error("one is counted too soon")
	}
}

func TestFoldersThatMacOSGuardsAreLeftAlone(t *testing.T) {
	editor := func(id, folder string) surface.Surface {
		return surface.Surface{ID: id, Kind: surface.KindEditor, Cwd: folder}
	}
	var kept string
	for _, s := range unguarded([]surface.Surface{
		{ID: "tmux:%1", Kind: surface.KindTerminal, PID: 1, Cwd: "/Users/me/Documents/api"},
		editor("a", "/Users/me/Documents/web"), editor("b", "/Users/me/desktop"), editor("c", "/Users/me/Desktops"),
		editor("d", "/Volumes/Work/x"), editor("e", "/Volumes/Other/x"), editor("f", "/Users/me/Library/CloudStorage/Dropbox/x"),
	}, "/Users/me", "/Volumes/Work") {
		kept += " " + s.ID
	}
	if kept != " tmux:%1 a c d" {
		t.Errorf("kept%s", kept)
	}
}
