package vision

import (
	"image"
	"strings"
	"testing"
)

func FuzzWords(f *testing.F) {
	f.Add("5\t1\t1\t1\t1\t1\t10\t10\t40\t20\t96.5\tSave\n5\t1\t1\t1\t1\t2\t60\t10\t40\t20\t91\tAs\r\n")
	f.Fuzz(func(t *testing.T, table string) {
		for _, line := range parseWords(table, image.Pt(3, 4)) {
			if strings.TrimSpace(line.Text) == "" || strings.Contains(line.Text, "\n") || line.Rect.W < 0 || line.Rect.H < 0 {
				t.Fatalf("read %+v", line)
			}
		}
	})
}
