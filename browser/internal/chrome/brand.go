package chrome

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/action-tui/action/surface"
)

// Brand is a build of Chrome that the person uses.
type Brand struct {
	// App is the browser's name, and DataDir is where it keeps its profiles by default.
	App, DataDir string
}

func brands() []Brand {
	base, _ := os.UserConfigDir()
	chrome := "google-chrome"
	chromium := "chromium"
	if runtime.GOOS == "darwin" {
		chrome = "Google/Chrome"
		chromium = "Chromium"
	}
	return []Brand{{"Chrome", filepath.Join(base, chrome)}, {"Chromium", filepath.Join(base, chromium)}}
}

// BrandOf returns the named brand. With no name it is the one whose folder
// holds the path, or else Chromium if only that has been used, or else Chrome.
func BrandOf(name, path string) (Brand, error) {
	all := brands()
	for _, brand := range all {
		if strings.EqualFold(name, brand.App) || name == "" && strings.HasPrefix(path+"/", brand.DataDir+"/") {
			return brand, nil
		}
	}
	if name != "" {
		return Brand{}, surface.Errorf(surface.InvalidArgs, "this works with Chrome and Chromium, and not with %.40q", name).
			Suggest("Use --browser chrome or --browser chromium.")
	}
	if !all[0].isUsed() && all[1].isUsed() {
		return all[1], nil
	}
	return all[0], nil
}

// isUsed looks for a file, since a start on any profile makes the folder itself, for crash reports.
func (b Brand) isUsed() bool {
	_, err := os.Stat(filepath.Join(b.DataDir, "Local State"))
	// macOS may refuse to show what is in the folder.
	return err == nil || errors.Is(err, fs.ErrPermission)
}
