package vscode_test

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/state/home"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func node(t *testing.T, args ...string) string {
	output, err := exec.Command(testrig.Tool(t, "node"), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return strings.TrimSuffix(string(output), "\n")
}

func TestTheExtensionFindsTheSameSocketFolder(t *testing.T) {
	for _, c := range []struct{ action, xdg, user string }{
		{user: "/u"},
		{user: "/u", xdg: "/x/../state/"},
		{user: "/u", xdg: "relative"},
		{user: "/" + strings.Repeat("u", 60)},
		{action: "relative/../here", xdg: "/x"},
		{action: "/" + strings.Repeat("a", 45)},
		{action: "/" + strings.Repeat("a", 46)},
		{action: "/" + strings.Repeat("é", 23)},
	} {
		t.Setenv("ACTION_HOME", c.action)
		t.Setenv("XDG_STATE_HOME", c.xdg)
		t.Setenv("HOME", c.user)
		folders, err := home.Find("")
		if got, want := node(t, "-p", `require("./extension/folder.js").socketFolder()`), string(sockets.In(folders.State)); got != want || err != nil {
			t.Errorf("%+v: the extension has %s, and Action %s (%v)", c, got, want, err)
		}
	}
}

func TestOutputIsTheSameHoweverItIsSplit(t *testing.T) { node(t, "testdata/output_test.cjs") }

func TestPackage(t *testing.T) {
	dir := testrig.Dir(t)
	cli, file := testrig.CLI{T: t, Env: []string{"HOME=" + dir}}, filepath.Join(dir, "a b.vsix")
	cli.Refused(surface.InvalidArgs, "editor", "package", "-o", dir+"/notes.txt")
	cli.Refused(surface.InvalidArgs, "editor", "package", "-o", dir+"/absent/a.vsix")
	cli.OK(nil, "editor", "package", "-o", file)
	archive, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var manifest struct {
		Identity struct {
			ID string `xml:"Id,attr"`
		} `xml:"Metadata>Identity"`
	}
	data, _ := fs.ReadFile(archive, "extension.vsixmanifest")
	if err := xml.Unmarshal(data, &manifest); err != nil || manifest.Identity.ID != "action-companion" || strings.Contains(string(data), `=""`) {
		t.Errorf("%v in %s", err, data)
	}
	if _, err := fs.Stat(archive, "[Content_Types].xml"); err != nil {
		t.Error(err)
	}
}

func TestInstallInSyntheticEditors(t *testing.T) {
	dir := testrig.Dir(t)
	cli := testrig.CLI{T: t, Env: []string{"HOME=" + dir, "PATH=" + dir}}
	if cli.JSON(nil, "editor", "install", "--dry-run") == nil {
		t.Skip("an editor in /Applications would be installed in")
	}
	write(t, dir+"/code", "#!/bin/sh\n")
	write(t, dir+"/Applications/Cursor.app/Contents/Resources/app/bin/cursor",
		"#!/bin/sh\n[ -s \"$2\" ] && echo \"$1\" >\"$HOME/got\"\necho action-tui.action-companion@1.1.0\n")
	if cli.OK(nil, "editor", "install", "--dry-run"); testrig.Contents(dir+"/got") != "" {
		t.Error("a dry run installed it")
	}
	failure := cli.JSON(nil, "editor", "install")
	if want := "not installed in VS Code: it reported no error, but does not list the extension; installed in Cursor"; failure == nil || failure.Message != want {
		t.Errorf("got %v", failure)
	}
	if got := testrig.Contents(dir + "/got"); got != "--install-extension\n" {
		t.Errorf("Cursor got %q", got)
	}
}

func TestTheExtensionKeepsOtherUsersOut(t *testing.T) {
	dir := testrig.Dir(t)
	t.Setenv("ACTION_HOME", dir)
	_ = os.Chmod(dir, 0o755)
	editor := exec.CommandContext(t.Context(), testrig.Tool(t, "node"), "testdata/activate.cjs")
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = editor.Wait() })
	folder := filepath.Join(dir, "state", "run")
	socket := filepath.Join(folder, fmt.Sprintf("vscode-%d.sock", editor.Process.Pid))
	testrig.Until(t, "a socket for its owner only", func() bool {
		info, err := os.Stat(socket)
		return err == nil && info.Mode().Perm() == 0o600
	})
	if got := testrig.Knock(t, socket); got != "denied" {
		t.Errorf("another user was %s", got)
	}
	_ = os.Chown(folder, testrig.StrangerID, testrig.StrangerID)
	if got := node(t, "testdata/activate.cjs"); !strings.Contains(got, "not a folder that only you can use") {
		t.Errorf("in another user's folder it said %q", got)
	}
}
