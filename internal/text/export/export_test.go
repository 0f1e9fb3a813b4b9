package export_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/internal/media/movie"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/surface"
)

func picture() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 32, 32)) }

func writePNG(file *os.File) error { return png.Encode(file, picture()) }

func save(kind export.Kind, name string, write func(*os.File) error) error {
	path, err := kind.Path(name)
	if err != nil {
		return err
	}
	return kind.Write(path, write)
}

// checkOnlyItsOwn writes the same content with and without Action, and returns the path of Action's.
func checkOnlyItsOwn(t *testing.T, kind export.Kind, name string, write func(*os.File) error) string {
	t.Helper()
	own := filepath.Join(t.TempDir(), name)
	other, err := os.Create(filepath.Join(t.TempDir(), name))
	if err != nil {
		t.Fatal(err)
	}
	if err := cmp.Or(write(other), other.Close(), save(kind, own, write), save(kind, own, write)); err != nil {
		t.Fatal(err)
	}
	before := testrig.Contents(other.Name())
	if err := save(kind, other.Name(), write); surface.CodeOf(err) != surface.InvalidArgs || testrig.Contents(other.Name()) != before {
		t.Errorf("another program's %s gave %v", name, err)
	}
	if _, err := export.Timeline.Path(own); err == nil {
		t.Errorf("a timeline would replace %s", name)
	}
	return own
}

func filming(t *testing.T, name string) (export.Kind, func(*os.File) error) {
	t.Helper()
	kind, start, err := movie.For(name, 10)
	if err != nil {
		t.Fatal(err)
	}
	return kind, func(file *os.File) error {
		writer := start(file.Name())
		_, err := writer.Add(picture(), 0)
		return cmp.Or(err, writer.Finish(time.Second))
	}
}

func TestOnlyActionsOwnPicturesAreReplaced(t *testing.T) {
	own := checkOnlyItsOwn(t, export.PNG, "a.png", writePNG)
	if _, err := png.Decode(strings.NewReader(testrig.Contents(own))); err != nil {
		t.Error(err)
	}
	kind, write := filming(t, "a.gif")
	own = checkOnlyItsOwn(t, kind, "a.gif", write)
	if _, err := gif.DecodeAll(strings.NewReader(testrig.Contents(own))); err != nil {
		t.Error(err)
	}
}

func TestOnlyActionsOwnVideosAreReplaced(t *testing.T) {
	ffmpeg := testrig.Tool(t, "ffmpeg")
	for _, name := range []string{"a.mp4", "a.mov", "a.webm", "a.mkv"} {
		kind, write := filming(t, name)
		own := checkOnlyItsOwn(t, kind, name, write)
		edited := filepath.Join(t.TempDir(), name)
		if said, err := exec.Command(ffmpeg, "-loglevel", "warning", "-i", own, "-c", "copy", edited).CombinedOutput(); err != nil || len(said) > 0 {
			t.Errorf("%s does not play cleanly: %v\n%s", name, err, said)
		}
		if _, err := kind.Path(edited); err == nil {
			t.Errorf("an edited copy of %s would be replaced", name)
		}
	}
}

func TestWhatTheFirstReleaseWroteIsRecognised(t *testing.T) {
	samples := filepath.Join(testrig.Root(), "internal/app/testdata/formats/1")
	if _, err := export.Pack.Path(samples + "/files/notes.zip"); err != nil {
		t.Error(err)
	}
	if err := export.CheckTrace(samples + "/home/state/sessions/run-lqtknuue/trace/26547-sovalw.jsonl"); err != nil {
		t.Error(err)
	}
}

func TestAPackThatSomeoneElseZippedIsLeftAlone(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, _ = archive.CreateHeader(&zip.FileHeader{Name: "pack.json", Modified: export.ArchiveTime()})
	_, _ = archive.CreateHeader(&zip.FileHeader{Name: "thesis.tex", Modified: time.Now()})
	_ = archive.Close()
	if _, err := export.Pack.Path(testrig.Write(t, filepath.Join(t.TempDir(), "a.zip"), data.String())); err == nil {
		t.Error("it would be replaced")
	}
}

func TestLinksAreFollowedAndStayLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	testrig.Write(t, "notes.txt", "mine")
	testrig.Write(t, "deep/er/empty", "")
	for link, target := range map[string]string{"to-notes": "notes.txt", "to-empty": "deep/er/empty", "to-new": "deep/new", "loop": "loop", "down": "deep/er"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	for name, written := range map[string]string{"to-notes": "", "loop": "", "to-empty": "deep/er/empty", "to-new": "deep/new", "down/../notes.txt": "deep/notes.txt"} {
		err := save(export.PNG, name, writePNG)
		if (err == nil) != (written != "") || err == nil && !strings.HasPrefix(testrig.Contents(written), "\x89PNG") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if target, _ := os.Readlink("to-new"); target != "deep/new" || testrig.Contents("notes.txt") != "mine" {
		t.Errorf("the link leads to %q, and the notes are %q", target, testrig.Contents("notes.txt"))
	}
}

func TestAFileThatAppearsMeanwhileIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.png")
	err := save(export.PNG, path, func(file *os.File) error {
		testrig.Write(t, path, "mine")
		return writePNG(file)
	})
	if entries, _ := os.ReadDir(dir); err == nil || testrig.Contents(path) != "mine" || len(entries) != 1 {
		t.Errorf("got %v, and left %v", err, entries)
	}
}

func TestEventsAreAddedOnlyToATrace(t *testing.T) {
	const event = `{"version":1,"id":"abc234abc234","time":"2026-01-01T00:00:00Z"}` + "\n"
	dir := t.TempDir()
	for text, isTrace := range map[string]bool{
		"": true, event: true, event[:5]: true, event[:25] + "\n" + event: true,
		"my notes\n": false, "{\n  \"version\": 1\n}\n": false, `{"version":1}`: false, `{"version":1,"id":"order-7","time":"noon"}`: false, "notes\n" + event: false,
	} {
		if err := export.CheckTrace(testrig.Write(t, filepath.Join(dir, "file"), text)); (err == nil) != isTrace {
			t.Errorf("%q: %v", text, err)
		}
	}
	pipe := filepath.Join(dir, "pipe")
	if err := cmp.Or(syscall.Mkfifo(pipe, 0o600), export.CheckTrace(pipe), export.CheckTrace("/dev/stderr"), export.CheckTrace(dir+"/new")); err != nil {
		t.Error(err)
	}
}
