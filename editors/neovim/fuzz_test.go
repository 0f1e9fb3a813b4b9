package neovim

import (
	"io"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func FuzzAnswers(f *testing.F) {
	type object = map[string]any
	answer := func(failure, result any) []byte {
		data, _ := msgpack.Marshal([]any{1, 1, failure, result})
		return data
	}
	place := object{"start": object{"line": 1, "column": 2}}
	f.Add(append(answer(nil, object{"mode": "n"}), answer(nil, object{
		"folders": []string{"/a"}, "active_file": "/a/b", "text": "\xff", "tabs": []object{{"id": "1", "path": "/a/b"}},
		"diagnostics": []object{{"file": "/a/b", "range": place, "severity": "error"}},
	})...))
	f.Add(answer(nil, object{"mode": "no", "blocking": true}))
	f.Add(answer([]any{0, "no"}, nil))
	f.Fuzz(func(t *testing.T, said []byte) {
		c := newClient(testrig.Scripted(said, io.Discard), "", 0)
		defer c.close()
		observation, err := new(adapter).read(t.Context(), c, false)
		if code := surface.CodeOf(err); err != nil && code != surface.ActionFailed && code != surface.SurfaceNotFound {
			t.Fatalf("failed with %s: %v", code, err)
		} else if err == nil && observation.Tree == nil {
			t.Fatal("neither a tree nor a reason")
		}
	})
}
