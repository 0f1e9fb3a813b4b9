package browser_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// wrongNames compares the names on the current page with those that cases.js told.
func (r *rig) wrongNames() (total int, wrong []string) {
	var cases []struct{ Title, Name string }
	testrig.Until(r.T, "the page's cases", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return len(r.told) > 0 && json.Unmarshal([]byte(r.told[0]), &cases) == nil
	})
	var items []string
	for n := range cases {
		items = append(items, fmt.Sprintf(`{"command":"snapshot","args":{"root":"css=[data-case='%d']"}}`, n))
	}
	var batch struct {
		Results []struct{ Data struct{ Tree surface.Node } }
	}
	cli := r.CLI
	cli.Stdin = "[" + strings.Join(items, ",") + "]"
	_ = cli.JSON(&batch, "batch", "--keep-going", "-s", r.tab)
	for n, want := range cases {
		if got := batch.Results[n].Data.Tree.Name; got != strings.Trim(want.Name, " ") {
			wrong = append(wrong, fmt.Sprintf("%s: %q, want %q", want.Title, got, want.Name))
		}
	}
	return len(cases), wrong
}

func computesNames(r *rig) {
	if total, wrong := r.wrongNames(); total == 0 || len(wrong) > 0 {
		r.T.Errorf("of %d names, these are wrong:\n%s", total, strings.Join(wrong, "\n"))
	}
}

// BenchmarkW3CNames scores the names against accname/name in a checkout of web-platform-tests.
func BenchmarkW3CNames(b *testing.B) {
	checkout := os.Getenv("ACTION_TEST_WPT")
	if checkout == "" {
		b.Skip("ACTION_TEST_WPT does not name a checkout of web-platform-tests")
	}
	r := newRig(b)
	r.routes.Handle("/accname/", http.FileServer(http.Dir(checkout)))
	r.routes.HandleFunc("/wai-aria/scripts/aria-utils.js", func(w http.ResponseWriter, request *http.Request) {
		http.ServeFile(w, request, "testdata/site/cases.js")
	})
	r.tab = r.open("content.html").Surface.ID
	var total, right int
	_ = fs.WalkDir(os.DirFS(checkout), "accname/name", func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".html") && !strings.Contains(path, ".tentative.") {
			page := r.in(b)
			page.visit(path)
			count, wrong := page.wrongNames()
			total, right = total+count, right+count-len(wrong)
			for _, one := range wrong {
				fmt.Println(path, one)
			}
		}
		return nil
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(right), fmt.Sprintf("right-of-%d", total))
	if total == 0 || right*100 < total*97 {
		b.Errorf("%d of %d names are right; the floor is 97%%", right, total)
	}
}
