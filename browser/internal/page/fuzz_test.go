package page

import (
	"strings"
	"testing"
)

func FuzzObservation(f *testing.F) {
	f.Add(`{"Token":"a","Root":1}` + "\n0\t1\tbutton\t1,2,3,4\twanted checked\tclick\tdiv\t#a\tSave\t" + `{"Value":"v","Frame":{"x":1}}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, lines, err := ParseObservation(text)
		if err == nil && len(lines) != strings.Count(strings.TrimSuffix(text, "\n"), "\n") {
			t.Fatalf("read %d lines", len(lines))
		}
		for _, line := range lines {
			if !line.Node.Role.IsKnown() {
				t.Fatalf("read %+v", line)
			}
		}
	})
}
