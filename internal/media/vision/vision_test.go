package vision_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/media/vision"
	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// shipping shows the fixture, with the focus elsewhere.
func shipping(t *testing.T) (*testrig.Desktop, testrig.CLI) {
	testrig.Tool(t, "tesseract")
	desktop := testrig.StartDesktop(t)
	desktop.Spawn(desktop.Python("import gi"), filepath.Join(testrig.Root(), "internal/media/vision/testdata/app.py"))
	// A window that is read before it is on screen has an id that cannot be photographed.
	desktop.Window("Shipping")
	cli := testrig.CLI{T: t, Env: desktop.Env}
	testrig.Until(t, "the window", func() bool { return strings.Contains(cli.Run("snapshot", "-s", "Shipping").Stdout, "Ship") })
	t.Cleanup(desktop.UserIsTyping().Undisturbed)
	return desktop, cli
}

// mockModel answers with whatever the test has stored, and keeps the last request.
func mockModel(t *testing.T) (endpoint string, answer, request *atomic.Value) {
	answer, request = new(atomic.Value), new(atomic.Value)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request.Store(r.URL.Path + " " + r.Header.Get("Authorization") + " " + string(body))
		switch text := answer.Load().(string); text {
		case "401":
			http.Error(w, "bad key "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		case "redirect":
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		default:
			_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]string{"content": text}}}})
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1", answer, request
}

func TestAnEffectIsConfirmedAndAMissIsInconclusive(t *testing.T) {
	desktop, cli := shipping(t)
	cli.Refused(surface.InvalidArgs, "click", "Ship", "--verify", "vision", "--question", "Shipped?")
	cli.Refused(surface.InvalidArgs, "click", "Ship", "--expect", "Parcel")
	cli.Refused(surface.InvalidArgs, "click", "Ship", "--verify", "vision", "--expect", "✓")
	endpoint, answer, request := mockModel(t)
	_ = os.WriteFile(filepath.Join(desktop.Dir, "action/config.toml"), fmt.Appendf(nil, "[vision]\nendpoint = %q\nmodel = 'eyes'\n", endpoint), 0o600)
	for _, c := range []struct {
		args         []string
		answer, want string
	}{
		{[]string{"click", "Idle"}, "", "delivered inconclusive"},
		{[]string{"click", "Ship", "--expect", "parcel delivered"}, "", "verified confirmed"},
		{[]string{"click", "Ship", "--expect", "Parcel lost"}, "", "delivered inconclusive"},
		{[]string{"click", "Ship", "--expect", "Idle"}, "", "delivered inconclusive"},
		{[]string{"fill", "Release", "winter edition"}, "", "verified confirmed"},
		{[]string{"click", "Ship", "--question", "Did it ship?"}, "Unsure.", "delivered inconclusive"},
		{[]string{"click", "Ship", "--question", "Did it ship?"}, "Yes.", "verified confirmed"},
	} {
		var result engine.Result
		answer.Store(c.answer)
		cli.OK(&result, append(c.args, "--verify", "vision", "--timeout", "20s")...)
		if got := string(result.Delivery) + " " + result.Vision.Verdict; got != c.want {
			t.Errorf("%v: %s (%s), want %s", c.args, got, result.Vision.Detail, c.want)
		}
	}
	if sent := request.Load().(string); strings.Count(sent, "data:image/png;base64,") != 2 || !strings.Contains(sent, "Did it ship?") {
		t.Errorf("the model received %.300s", sent)
	}
}

func TestASnapshotCanReadThePicture(t *testing.T) {
	_, cli := shipping(t)
	var snapshot struct {
		Tree   *surface.Node
		Vision struct{ Lines []surface.TextLine }
	}
	cli.OK(&snapshot, "snapshot", "--vision")
	at := slices.IndexFunc(snapshot.Vision.Lines, func(line surface.TextLine) bool { return line.Text == "Nothing shipped yet" })
	if at < 0 {
		t.Fatalf("read %+v", snapshot.Vision.Lines)
	}
	for node := range snapshot.Tree.All() {
		if seen := snapshot.Vision.Lines[at]; node.Name == seen.Text && !seen.Rect.Bounds().In(node.Rect.Bounds().Inset(-2)) {
			t.Errorf("the text is at %v, and its label at %v", seen.Rect, node.Rect)
		}
	}
	if text := cli.Run("snapshot").Stdout; strings.Contains(text, "vision") {
		t.Errorf("an ordinary snapshot speaks of vision:\n%s", text)
	}
	cli.Env = append(cli.Env, "PATH=")
	if text := cli.Run("snapshot", "--vision").Stdout; !strings.Contains(text, "no vision: tesseract is not installed") {
		t.Errorf("without tesseract:\n%s", text)
	}
}

func TestColumnsAreReadRowByRow(t *testing.T) {
	testrig.Tool(t, "tesseract")
	desktop := testrig.StartDesktop(t)
	desktop.Spawn("xterm", "-T", "Table", "-fa", "Monospace", "-fs", "14", "-e", "sh", "-c",
		`printf 'square\t\tBlack\t\tsnow\nHeight\t\tgrass\t\tThird\n\033[?25l'; sleep 600`)
	desktop.Window("Table")
	cli := testrig.CLI{T: t, Env: desktop.Env}
	testrig.Until(t, "two rows of three words", func() bool {
		text := cli.Run("snapshot", "-s", "Table", "--vision").Stdout
		return strings.Contains(text, ": square  Black  snow\n") && strings.Contains(text, ": Height  grass  Third\n")
	})
}

func TestRecording(t *testing.T) {
	desktop, cli := shipping(t)
	var data struct{ Rect surface.Rect }
	animation, video := filepath.Join(desktop.Dir, "a.GIF"), filepath.Join(desktop.Dir, "-a b:c.mp4")
	cli.OK(&data, "record", "-o", animation, "--duration", "1s")
	film, err := gif.DecodeAll(strings.NewReader(testrig.Contents(animation)))
	if err != nil || len(film.Image) < 2 || film.Image[0].Rect.Size() != data.Rect.Bounds().Size() || film.Image[len(film.Image)-1].Rect.Dx() > 40 {
		t.Errorf("the GIF should hold the window, and then only its spinner: %v", err)
	}
	cli.Refused(surface.InvalidArgs, "record", "-o", animation+".txt")

	recorder := desktop.Command(testrig.Binary(t), "record", "-o", video, "--duration", "5m")
	process := desktop.Start(recorder)
	testrig.Until(t, "ffmpeg writing", func() bool {
		partial, _ := filepath.Glob(filepath.Join(desktop.Dir, atomicfile.DraftPrefix+"*"))
		return len(partial) == 1 && testrig.Contents(partial[0]) != ""
	})
	_ = recorder.Process.Signal(os.Interrupt)
	testrig.Until(t, "the end of the recording", process.Exited)
	size, err := exec.Command(testrig.Tool(t, "ffprobe"), "-v", "error", "-show_entries", "stream=width", "-of", "csv=p=0", video).Output()
	if want := fmt.Sprintln((data.Rect.W + 1) / 2 * 2); string(size) != want {
		t.Errorf("after Ctrl-C the video is %q wide, want %q: %v", size, want, err)
	}
}

func TestOnlyAPlainYesCountsAndTheKeyStaysSecret(t *testing.T) {
	t.Setenv("EYES_KEY", "fixture-key")
	endpoint, answer, request := mockModel(t)
	model, picture := vision.Model{Endpoint: endpoint + "/", Name: "eyes", KeyVariable: "EYES_KEY"}, image.NewRGBA(image.Rect(0, 0, 2, 2))
	for reply, want := range map[string]string{
		"yes": "true", " **Yes**.": "true", "<think>no?</think>\nYes": "true", "Yes, but it failed": "false", "No": "false", "": "false",
		"401": "false ACTION_FAILED", "redirect": "false ACTION_FAILED",
	} {
		answer.Store(reply)
		agrees, err := model.Confirms(t.Context(), "Done?", picture, picture)
		if got := strings.TrimSpace(fmt.Sprint(agrees, " ", surface.CodeOf(err))); got != want || strings.Contains(fmt.Sprint(err), "fixture-key") {
			t.Errorf("%q gave %s, %v", reply, got, err)
		}
		if sent := request.Load().(string); !strings.HasPrefix(sent, "/v1/chat/completions Bearer fixture-key {") {
			t.Errorf("%q: the model received %.80s", reply, sent)
		}
	}
}

func TestAnEndpointElsewhereMustBeAllowed(t *testing.T) {
	for endpoint, valid := range map[string]bool{
		"http://localhost:8080/v1": true, "http://[::1]/v1": true, "https://models.example/v1": false, "http://localhost.example/": false,
		"http://user:key@localhost/": false, "localhost:8080": false,
	} {
		if err := (vision.Model{Endpoint: endpoint, Name: "eyes"}).Check(); (err == nil) != valid {
			t.Errorf("%s: %v", endpoint, err)
		}
	}
}

func TestTheDoctorReadsItsSample(t *testing.T) {
	if finding := (vision.Tesseract{Program: testrig.Tool(t, "tesseract")}).Diagnose(t.Context()); finding.Health != surface.Healthy {
		t.Errorf("%+v", finding)
	}
}
