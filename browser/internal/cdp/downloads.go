package cdp

import (
	"encoding/json"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// Byproducts implements driver.ByproductKeeper.
func (d *Driver) Byproducts() *driver.Byproducts { return &d.byproducts }

// watchDownloads leaves the saving to Chrome, which picks a name that no file has.
func (d *Driver) watchDownloads() {
	d.conn.send("", "Browser.setDownloadBehavior", params{"behavior": "default", "eventsEnabled": true})
}

// noteDownload reports whether the event was about a download. Only the browser's own events have the path, and an
// extension gets only the page's.
func (d *Driver) noteDownload(m message) bool {
	began := m.Method == "Browser.downloadWillBegin" || m.Method == "Page.downloadWillBegin"
	progressed := m.Method == "Browser.downloadProgress" || m.Method == "Page.downloadProgress" && d.options.Lazy
	var e struct{ GUID, FrameID, SuggestedFilename, State, FilePath string }
	if !began && !progressed || json.Unmarshal(m.Params, &e) != nil {
		return false
	}
	switch {
	case began:
		if t := d.tabWith(m.SessionID, e.FrameID); t != nil {
			d.byproducts.DownloadBegan(e.GUID, t.id, e.SuggestedFilename)
		}
	case e.State == "completed":
		d.byproducts.DownloadEnded(e.GUID, surface.Saved, e.FilePath)
	case e.State == "canceled":
		d.byproducts.DownloadEnded(e.GUID, surface.DownloadFailed, "")
	}
	return true
}

func (d *Driver) tabWith(session, frame string) *tab {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t := d.bySession[session]; t != nil {
		return t
	}
	return d.byTarget[frame]
}
