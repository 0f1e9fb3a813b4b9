package taskfile

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func FuzzTaskFile(f *testing.F) {
	testrig.FuzzFile(f, "task.json", func(t *testing.T, path string, _ []byte) {
		file, err := Read(path)
		if testrig.Accepted(t, err) && (strings.TrimSpace(file.Goal) == "" || (file.Page == nil) == (file.Window == nil) || file.MaxSteps > maxSteps) {
			t.Fatalf("accepted %+v", file)
		}
	}, `{"version":1,"goal":"g","page":{"url":"https://example.com","origins":["https://example.org"]},"values":{"a":"b"},"maxSteps":3,"timeout":"5s","verify":{"text":"a"}}`,
		`{"goal":"g","window":{"title":"t"},"authorize":{"click":["button:Save"]},"verify":{"element":"a","value":"b"},"chooser":"model"}`)
}
