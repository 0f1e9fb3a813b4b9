package program

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// entryPoints are file names that say nothing about their program.
const entryPoints = "index main cli bin run entry bundle __main__"

// scriptName is the command's name for an installed tool, and the file's name for a script of the person's own.
func scriptName(path string) string {
	file := filepath.Base(path)
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	folder := filepath.Base(filepath.Dir(path))
	root := packageRoot(path)
	switch {
	case root != "" && isOneOf(entryPoints, stem):
		return commandOfPackage(root)
	case stem == "__main__" && folder != ".":
		return folder
	case root != "", folder == "bin" && isOneOf(".js .cjs .mjs", filepath.Ext(file)):
		return strings.TrimSuffix(stem, "-cli")
	default:
		return file
	}
}

// packageRoot returns the folder of the npm package that holds a file, or "".
func packageRoot(path string) string {
	const modules = "node_modules/"
	path = filepath.Clean(path)
	at := strings.LastIndex(path, modules)
	if at < 0 {
		return ""
	}
	parts := strings.Split(path[at+len(modules):], "/")
	count := 1
	if strings.HasPrefix(parts[0], "@") {
		count = 2
	}
	if len(parts) <= count || parts[0] == ".bin" {
		return ""
	}
	return filepath.Join(path[:at+len(modules)], filepath.Join(parts[:count]...))
}

// commandOfPackage returns the one command that a package installs, or else the package's name.
func commandOfPackage(root string) string {
	const largest = 1 << 20
	var manifest struct {
		Bin map[string]string `json:"bin"`
	}
	path := filepath.Join(root, "package.json")
	if info, err := os.Stat(path); err == nil && filepath.IsAbs(path) && info.Mode().IsRegular() && info.Size() < largest {
		data, _ := os.ReadFile(path)
		_ = json.Unmarshal(data, &manifest)
	}
	if commands := slices.Collect(maps.Keys(manifest.Bin)); len(commands) == 1 {
		return commands[0]
	}
	return filepath.Base(root)
}

func moduleName(module string) string {
	return strings.TrimSuffix(strings.TrimSuffix(filepath.Base(module), ".jar"), ".__main__")
}
