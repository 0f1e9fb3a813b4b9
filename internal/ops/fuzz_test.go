package ops

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// fuzzedOps leaves out `recipe run`, whose check reads whatever file it is given.
func fuzzedOps() []Op {
	return slices.DeleteFunc(batchableOps(), func(op Op) bool { return op.Name == "recipe run" })
}

func FuzzBatch(f *testing.F) {
	f.Add([]byte(`[{"command":"click","args":{"target":"@e3","timeout":"5s","allow":["focus"]},"session":"b"},{"command":"press","args":{"keys":["C-c"]}}]`))
	f.Add([]byte(`[{"command":"wait","args":{"text":"a","dry_run":false}},{"command":"type","args":{"text":"a","surface":"x"}},null]`))
	table := fuzzedOps()
	f.Fuzz(func(t *testing.T, data []byte) {
		var args batchArgs
		if !testrig.Accepted(t, args.read(bytes.NewReader(data))) {
			return
		}
		steps, err := planBatch(table, Call{Common: Common{DryRun: true}}, args.Items)
		if !testrig.Accepted(t, err) {
			return
		}
		var want []any
		if json.Unmarshal(data, &want) == nil && len(steps) != len(want) {
			t.Fatalf("%d items became %d steps", len(want), len(steps))
		}
		for _, step := range steps {
			if !step.call.DryRun {
				t.Fatal("an item turned the dry run off")
			}
		}
	})
}

func FuzzArgumentsOfAConfinedCaller(f *testing.F) {
	table := fuzzedOps()
	for i := range table {
		f.Add(uint8(i), []byte(`{"target":"button:Save","text":"a","timeout":"1s"}`))
		f.Add(uint8(i), []byte(`{"Allow":["background"],"ask":true,"surface":"a"}`))
	}
	f.Fuzz(func(t *testing.T, op uint8, arguments []byte) {
		bound, err := bind(table, Call{Confined: true}, table[int(op)%len(table)].Name, arguments)
		if err != nil {
			return
		}
		risks, _ := bound.call.risks()
		for _, risk := range risks {
			if risk != "background" {
				t.Fatalf("it allowed itself %s", risk)
			}
		}
		if call := bound.call; call.Ask || call.Trace != "" || call.TraceText || call.TraceCaptures || call.Timeout < 0 {
			t.Fatalf("it set %+v", call.Common)
		}
	})
}

func FuzzMeasures(f *testing.F) {
	for _, seed := range []string{"16:9", "40, 120", "1:0", "inf", "nan", "1e-50"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if ratio, err := parseAspect(text); testrig.Accepted(t, err) && text != "" && (ratio <= 0 || math.IsNaN(ratio) || math.IsInf(ratio, 0)) {
			t.Fatalf("the ratio %v", ratio)
		}
		if point, err := parsePoint(text); testrig.Accepted(t, err) && text != "" && min(point.X, point.Y) < 0 {
			t.Fatalf("the point %v", point)
		}
	})
}
