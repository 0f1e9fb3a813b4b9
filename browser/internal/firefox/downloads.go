package firefox

import (
	"cmp"
	"encoding/json"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	downloadWillBegin = eventPrefix + "downloadWillBegin"
	downloadEnd       = eventPrefix + "downloadEnd"
)

// Byproducts implements driver.ByproductKeeper.
func (b *browser) Byproducts() *driver.Byproducts { return &b.byproducts }

func (b *browser) noteDownload(m message) {
	var e struct{ Context, Navigation, URL, SuggestedFilename, Status, Filepath string }
	if m.Method != downloadWillBegin && m.Method != downloadEnd || json.Unmarshal(m.Params, &e) != nil {
		return
	}
	// A link with the download attribute starts no navigation.
	id := cmp.Or(e.Navigation, e.URL)
	t := b.tabOf(e.Context)
	switch {
	case m.Method == downloadEnd && e.Status == "complete":
		b.byproducts.DownloadEnded(id, surface.Saved, e.Filepath)
	case m.Method == downloadEnd:
		b.byproducts.DownloadEnded(id, surface.DownloadFailed, "")
	case t != nil:
		b.byproducts.DownloadBegan(id, t.id, e.SuggestedFilename)
	}
}
