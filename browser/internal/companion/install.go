// Package companion is the extension that reaches a Chrome which Action did not start, and the
// native host at its other end. The two carry DevTools messages, so package cdp does the driving.
package companion

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/surface"
)

const (
	// id follows from the key in the manifest.
	id       = "libgegloccmhneofjgjkcadlahcmnplo"
	hostName = "action_tui.companion"

	pairingName    = "pairing.json"
	pairingVersion = 1
)

var (
	//go:embed extension
	extension embed.FS
	//go:embed host.sh
	launcher []byte
)

// WriteExtension brings the folder that Chrome loads up to date.
func WriteExtension(folder string) error {
	files, _ := extension.ReadDir("extension")
	for _, file := range files {
		data, _ := extension.ReadFile("extension/" + file.Name())
		if err := write(filepath.Join(folder, file.Name()), data, 0o600); err != nil {
			return unwritable(err)
		}
	}
	return nil
}

// Pairing records the person's consent. The host serves only as long as the file stays as it found it.
type Pairing struct {
	Version int `json:"version"`
	// App is the browser's name, and DataDir its user data folder.
	App     string `json:"app"`
	DataDir string `json:"data_dir"`
	// Key and Sockets say where the host listens. It cannot work that out, since it has the browser's environment.
	Key     string `json:"key"`
	Sockets string `json:"sockets"`
}

// Folder holds the pairing, the host and the extension.
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

// Extension is the folder to load in Chrome.
func (f Folder) Extension() string { return f.path("extension") }

// HostManifest is the one file that goes in the browser's own folder.
func (p Pairing) HostManifest() string {
	return filepath.Join(p.DataDir, "NativeMessagingHosts", hostName+".json")
}

// Pairing returns nil if no browser is attached.
func (f Folder) Pairing() (*Pairing, error) {
	data, err := os.ReadFile(f.path(pairingName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var pairing Pairing
	err = cmp.Or(err, json.Unmarshal(data, &pairing))
	if pairing.Version > pairingVersion {
		return nil, surface.Errorf(surface.InvalidArgs, "%s has format version %d, and this action-tui reads up to %d", f.path(pairingName), pairing.Version, pairingVersion).
			Suggest("Upgrade action-tui, or run `action-tui browser detach` and attach again.")
	}
	if err != nil || pairing.Version != pairingVersion {
		return nil, surface.Errorf(surface.InvalidArgs, "%s is damaged", f.path(pairingName)).
			Suggest("Run `action-tui browser detach`, and attach again.")
	}
	return &pairing, nil
}

// Install lets the browser start the program as its native host.
func (f Folder) Install(pairing Pairing, program string) error {
	pairing.Version = pairingVersion
	record, _ := json.Marshal(pairing)
	manifest, _ := json.MarshalIndent(map[string]any{
		"name": hostName, "description": "Action's companion", "type": "stdio",
		"path": f.path("host"), "allowed_origins": []string{"chrome-extension://" + id + "/"},
	}, "", "  ")
	if err := WriteExtension(f.Extension()); err != nil {
		return err
	}
	// The launcher runs this link beside it, so it has no path to quote.
	_ = os.Remove(f.path("action-tui"))
	if err := cmp.Or(os.Symlink(program, f.path("action-tui")), write(f.path("host"), launcher, 0o700), write(f.path(pairingName), record, 0o600)); err != nil {
		return unwritable(err)
	}
	if err := write(pairing.HostManifest(), manifest, 0o600); err != nil {
		_ = os.Remove(f.path(pairingName))
		return unwritable(err)
	}
	return nil
}

// Remove undoes Install. A host that is running then ends.
func (f Folder) Remove() error {
	pairing, _ := f.Pairing()
	err := os.RemoveAll(string(f))
	if pairing != nil {
		err = errors.Join(err, os.RemoveAll(pairing.HostManifest()))
	}
	if err != nil {
		return unwritable(err).After(surface.Uncertain)
	}
	return nil
}

func write(path string, data []byte, mode fs.FileMode) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, data, mode)
}

func unwritable(err error) *surface.Error {
	return surface.Errorf(surface.PermDenied, "cannot change the companion extension's files: %v", err)
}
