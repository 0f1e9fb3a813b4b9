package cockpit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestAPasteIsRefusedWhereItWouldDoSomethingElse(t *testing.T) {
	t.Parallel()
	editor := uitest.Pane("work:1", "notes")
	editor.Surface.App = "vim"
	other := uitest.Pane("work:1", "Action")
	other.Surface.App = "action-tui"
	for reason, now := range map[string]surface.Observation{
		"another program now runs": uitest.Pane("work:1", "$"),
		"for its own keys":         other,
		"waiting for a choice": func() surface.Observation {
			o := asking("work:1", "why", "Which?", "1", "2")
			o.Surface.App = "vim"
			return o
		}(),
	} {
		apps := uitest.Panes(uitest.Pane("work:0", "https://a.example/?x&y"), editor)
		r := startCockpit(t, apps, 80, Options{Surface: "work:0"})
		r.Press("l", "P", "vim")
		r.Shows("Types https://a.example/?x&y")
		replace(apps, now)
		r.Press("enter")
		if r.Shows(reason); len(apps.Received()) > 0 {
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
	r := startCockpit(t, uitest.Panes(uitest.Visible(uitest.Pane("work:0.0", "漢字 https://a.example")), uitest.Visible(uitest.Pane("work:0.1", many...)), uitest.Pane("work:1", "https://hidden.example")), 40, Options{})
	r.Press("F")
	r.Shows("漢字 ahttps://a.example", "shttps://b.example/39", "page 1/2")
	r.Lacks("hidden.example", "b.example/0 ")
	r.Press(" ")
	r.Shows("b.example/0 ")
	before, _, _ := strings.Cut(r.Words(), "https://b.example/0 ")
	r.Press(before[strings.LastIndexByte(before, ' ')+1:], "y")
	r.Copies("https://b.example/0")
}

func TestEquivalentCommandsReachTheSameHost(t *testing.T) {
	r := startCockpit(t, uitest.Deploys(), 80, Options{Surface: "Deploys", CommandFlags: []string{"--ssh", "my host"}})
	r.Press("i", "-v", "enter", "4", "y")
	r.Until("a copy", func() bool { return r.Copied != "" })
	if !strings.HasPrefix(r.Copied, "action-tui fill --ssh 'my host' -s ") || !strings.HasSuffix(r.Copied, " -v") {
		t.Fatalf("the command is %s", r.Copied)
	}
}

func TestEnterAloneNeverPastesIntoAFullScreenProgram(t *testing.T) {
	t.Parallel()
	source, editor := uitest.Pane("work:0", "https://a.example"), uitest.Visible(uitest.Pane("work:1", "notes"))
	source.Surface.FullScreen = true
	editor.Surface.FullScreen = true
	apps := uitest.Panes(source, editor)
	r := startCockpit(t, apps, 80, Options{Surface: "work:0"})
	r.Press("l", "P")
	r.Shows("Every terminal runs a full-screen program")
	r.Press("enter")
	r.Lacks("Paste into")
	if len(apps.Received()) > 0 {
		t.Fatalf("a pane got %v", apps.Received())
	}
}
