package vision_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestTheManualsChecksAreConfirmed(t *testing.T) {
	testrig.Tool(t, "tesseract")
	desktop := testrig.StartDesktop(t, "VARIABLE=made-up-key")
	received := desktop.ShowDeploys()
	endpoint, answer, request := mockModel(t)
	answer.Store("Yes")
	settings := testrig.Example(t, "docs/capture.md", "[vision]").With("http://127.0.0.1:11434/v1", endpoint)
	testrig.Write(t, filepath.Join(desktop.Dir, "action", "config.toml"), settings.Text)

	for _, step := range testrig.Example(t, "docs/capture.md", "--verify vision").Steps(3) {
		if printed := step.Run(desktop.Env, desktop.Dir); !strings.HasPrefix(printed, "verified") {
			t.Errorf("%sprinted %s", step.Text, printed)
		}
	}
	testrig.Holds(t, received, "ship\nship\nship\n")
	if sent, _ := request.Load().(string); !strings.Contains(sent, "Bearer made-up-key") || !strings.Contains(sent, "green tick") {
		t.Errorf("the model received %.300s", sent)
	}
}
