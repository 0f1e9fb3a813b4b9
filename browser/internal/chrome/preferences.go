package chrome

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/action-tui/action/internal/sys/atomicfile"
)

// firstPreferences turn off, in a new profile, the bubbles that follow a form and take the focus.
const firstPreferences = `{"credentials_enable_service":false,"autofill":{"profile_enabled":false,"credit_card_enabled":false}}`

// writePreferences turns printing off in a browser that is driven, since the print preview stops its page and takes the
// focus. Chrome remembers the setting, so it is turned back on for the person. A file that cannot be read is left to
// Chrome.
func writePreferences(profile string, driven bool) {
	file := filepath.Join(profile, "Default", "Preferences")
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		text = []byte(firstPreferences)
		err = os.MkdirAll(filepath.Dir(file), 0o700)
	}
	var all map[string]json.RawMessage
	if err != nil || json.Unmarshal(text, &all) != nil || all == nil {
		return
	}
	var printing map[string]json.RawMessage
	if json.Unmarshal(all["printing"], &printing) != nil || printing == nil {
		printing = map[string]json.RawMessage{}
	}
	enabled := strconv.FormatBool(!driven)
	if string(printing["enabled"]) == enabled {
		return
	}
	printing["enabled"] = json.RawMessage(enabled)
	all["printing"], _ = json.Marshal(printing)
	text, _ = json.Marshal(all)
	_ = atomicfile.Write(file, text, 0o600)
}
