package ui

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

func visible(o surface.Observation) surface.Observation {
	o.Surface.Visible = true
	return o
}

func TestAShellReadsPastedTextAsOneWord(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOfN(rapid.RuneFrom([]rune("a1 '\"\\$`();&|<>*?!#{}~/=\n\r\t\x1b日")), 1, 12, -1).Draw(t, "text")
		typed, want := pasteText(words, surface.Surface{App: "-zsh"}), strings.TrimSpace(plain.Line(words))
		if rest, ok := strings.CutPrefix(want, "~/"); ok && rest != "" {
			want = "/home/" + rest
		}
		shell := exec.Command("sh", "-c", "printf '[%s]' "+typed)
		shell.Env = []string{"HOME=/home"}
		if got, _ := shell.Output(); string(got) != "["+want+"]" || strings.ContainsAny(typed, "\r\n\t\x1b") {
			t.Fatalf("typed %q, and the shell read %q", typed, got)
		}
	})
}

func TestAPasteIsRefusedWhereItWouldDoSomethingElse(t *testing.T) {
	t.Parallel()
	editor := pane("work:1", "notes")
	editor.Surface.App = "vim"
	cockpit := pane("work:1", "Action")
	cockpit.Surface.App = "action-tui"
	for reason, now := range map[string]surface.Observation{
		"another program now runs": pane("work:1", "$"),
		"for its own keys":         cockpit,
		"waiting for a choice": func() surface.Observation {
			o := asking("work:1", "why", "Which?", "1", "2")
			o.Surface.App = "vim"
			return o
		}(),
	} {
		apps := panes(pane("work:0", "https://a.example/?x&y"), editor)
		r := startCockpit(t, apps, 80, Options{Surface: "work:0"})
		r.press("l", "P", "vim")
		r.shows("Types https://a.example/?x&y")
		replace(apps, now)
		r.press("enter")
		if r.shows(reason); len(apps.Received()) > 0 {
			t.Fatalf("the pane got %v", apps.Received())
		}
	}
}

func TestLabelsReachEveryTargetOfThePanesInSight(t *testing.T) {
	t.Parallel()
	var many []string
	for n := range 40 {
		many = append(many, fmt.Sprintf("日本語のとても長い前置きがここにあります https://b.example/%d 終わり", n))
	}
	r := startCockpit(t, panes(visible(pane("work:0.0", "漢字 https://a.example")), visible(pane("work:0.1", many...)), pane("work:1", "https://hidden.example")), 40, Options{})
	r.press("F")
	r.shows("漢字 ahttps://a.example", "shttps://b.example/39", "page 1/2")
	r.lacks("hidden.example", "b.example/0 ")
	r.press(" ")
	r.shows("b.example/0 ")
	before, _, _ := strings.Cut(r.words(), "https://b.example/0 ")
	r.press(before[strings.LastIndexByte(before, ' ')+1:], "y")
	r.copies("https://b.example/0")
}

func TestThePickerPutsWhatIsInSightAndNewestFirst(t *testing.T) {
	t.Parallel()
	apps := panes(pane("a:0", "https://example.com/x"), visible(pane("b:0", "https://example.com/older", "https://example.com/newer")))
	for _, query := range []string{"", "example"} {
		p := newPicker(PickOptions{Engine: newEngine(t, apps), Query: query}, nil, nil)
		r := startLoop(t, &p.loop, 80, 24)
		r.shows("example.com/x", "example.com/newer")
		r.press("enter")
		if r.until("the picker's end", func() bool { return r.done }); p.chosen.Node.Name != "https://example.com/newer" {
			t.Errorf("%q chose %s", query, p.chosen.Node.Name)
		}
	}
}

func TestEquivalentCommandsReachTheSameHost(t *testing.T) {
	r := startCockpit(t, deploys(), 80, Options{Surface: "Deploys", CommandFlags: []string{"--ssh", "my host"}})
	r.press("i", "-v", "enter", "4", "y")
	r.until("a copy", func() bool { return r.copied != "" })
	if !strings.HasPrefix(r.copied, "action-tui fill --ssh 'my host' -s ") || !strings.HasSuffix(r.copied, " -v") {
		t.Fatalf("the command is %s", r.copied)
	}
}

func TestAPictureNeverReplacesAFile(t *testing.T) {
	stem := t.TempDir() + "/pane"
	if err := os.WriteFile(stem+".png", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	path, err := saveNew(stem, image.NewRGBA(image.Rect(0, 0, 1, 1)))
	if err != nil || path != stem+"-2.png" || testrig.Contents(stem+".png") != "mine" || !strings.HasPrefix(testrig.Contents(path), "\x89PNG") {
		t.Fatalf("it wrote %s: %v", path, err)
	}
}

func TestEnterAloneNeverPastesIntoAFullScreenProgram(t *testing.T) {
	t.Parallel()
	source, editor := pane("work:0", "https://a.example"), visible(pane("work:1", "notes"))
	source.Surface.FullScreen = true
	editor.Surface.FullScreen = true
	apps := panes(source, editor)
	r := startCockpit(t, apps, 80, Options{Surface: "work:0"})
	r.press("l", "P")
	r.shows("Every terminal runs a full-screen program")
	r.press("enter")
	r.lacks("Paste into")
	if len(apps.Received()) > 0 {
		t.Fatalf("a pane got %v", apps.Received())
	}
}
