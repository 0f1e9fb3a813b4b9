package vscode

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/json"
	"html"
	"os"

	"github.com/action-tui/action/internal/text/export"
)

var (
	//go:embed extension/package.json extension/*.js
	extension embed.FS
	//go:embed extension.vsixmanifest
	vsixManifest string
	//go:embed content_types.xml
	contentTypes []byte
)

type manifest struct {
	Name, DisplayName, Description, Publisher, Version string
	Engines                                            struct{ VSCode string }
}

func readManifest() (m manifest) {
	data, _ := extension.ReadFile("extension/package.json")
	_ = json.Unmarshal(data, &m)
	return m
}

// extensionID is how an editor lists the companion extension.
func extensionID() string {
	m := readManifest()
	return m.Publisher + "." + m.Name + "@" + m.Version
}

// Package returns the companion extension as the content of a .vsix file.
func Package() []byte {
	m := readManifest()
	values := map[string]string{
		"name": m.Name, "displayName": m.DisplayName, "description": m.Description, "publisher": m.Publisher, "version": m.Version, "engine": m.Engines.VSCode,
	}
	// Nothing can fail between embedded files and memory.
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	add := func(name string, data []byte) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: export.ArchiveTime()}
		header.SetMode(0o644)
		entry, _ := archive.CreateHeader(header)
		_, _ = entry.Write(data)
	}
	add("extension.vsixmanifest", []byte(os.Expand(vsixManifest, func(key string) string { return html.EscapeString(values[key]) })))
	add("[Content_Types].xml", contentTypes)
	entries, _ := extension.ReadDir("extension")
	for _, entry := range entries {
		data, _ := extension.ReadFile("extension/" + entry.Name())
		add("extension/"+entry.Name(), data)
	}
	_ = archive.Close()
	return file.Bytes()
}
