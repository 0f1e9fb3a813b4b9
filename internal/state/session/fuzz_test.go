package session

import (
	"bytes"
	"slices"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func FuzzTrace(f *testing.F) {
	testrig.FuzzFile(f, "trace.jsonl", func(t *testing.T, path string, data []byte) {
		before, err := ReadTrace(path)
		if !testrig.Accepted(t, err) {
			return
		}
		if len(before.Events)+before.Skipped > bytes.Count(data, []byte("\n"))+1 {
			t.Fatalf("more events than lines: %+v", before)
		}
		// No damage hides what is written after it.
		id := randomID(12)
		if err := NewStore("").Append(path, surface.Event{ID: id}); err != nil {
			t.Fatal(err)
		}
		if after, err := ReadTrace(path); err != nil || !slices.ContainsFunc(after.Events, func(e surface.Event) bool { return e.ID == id }) {
			t.Fatalf("the new event is not in %+v, %v", after, err)
		}
	}, `{"version":1,"id":"a","unfinished":true}`+"\n"+`{"version":1,"id":"a"}`+"\r\n"+`{"vers`, `{"version":2}`)
}

func FuzzSnapshot(f *testing.F) {
	testrig.FuzzFile(f, "s1.json", func(t *testing.T, path string, _ []byte) {
		snapshot, err := loadSnapshot(path)
		if err != nil {
			return
		}
		for _, ref := range snapshot.Refs {
			if snapshot.Version < 1 || snapshot.Version > snapshotVersion || ref.Surface < 0 || ref.Surface >= len(snapshot.Surfaces) {
				t.Fatalf("accepted %+v", snapshot)
			}
			if subject := snapshot.SubjectOf(ref); subject != "" && !slices.Contains(snapshot.Subjects, subject) {
				t.Fatalf("made up the subject %q", subject)
			}
		}
	}, `{"version":1,"id":"s1","surfaces":[{"id":"a"},{"id":"b"}],"refs":[{"surface":1,"role":"button"}]}`,
		`{"version":2,"id":"s1","surfaces":[{"id":"a"}],"refs":[{"about":1,"role":"button"}],"subjects":["x"]}`, "null")
}
