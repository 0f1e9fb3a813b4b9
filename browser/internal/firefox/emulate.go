package firefox

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

var _ driver.Controller = (*browser)(nil)

// Emulate implements driver.Controller.
func (b *browser) Emulate(ctx context.Context, id string, look driver.Look) error {
	t, err := b.known(id)
	if err != nil {
		return err
	}
	if look.Reset || look.Width > 0 {
		arguments := params{"context": t.context, "viewport": nil}
		if look.Width > 0 {
			arguments["viewport"] = params{"width": look.Width, "height": look.Height}
		}
		if err := b.ask(ctx, t, "browsingContext.setViewport", arguments, nil); err != nil {
			return err
		}
	}
	if look.Reset || look.Scheme != "" {
		return b.setColorScheme(ctx, cmp.Or(look.Scheme, "auto"))
	}
	return nil
}

const schemeManifest = `{
	"manifest_version": 2, "name": "Action colour scheme", "version": "1", "permissions": ["browserSettings"],
	"background": {"scripts": ["set.js"]}, "browser_specific_settings": {"gecko": {"id": "colour-scheme@action-tui"}}
}`

// setColorScheme holds for every tab. The protocol has no such command, but an extension may change the setting.
// That one is temporary, and replaces the last.
func (b *browser) setColorScheme(ctx context.Context, scheme surface.ColorScheme) error {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, text := range map[string]string{
		"manifest.json": schemeManifest,
		"set.js":        fmt.Sprintf("browser.browserSettings.overrideContentColorScheme.set({value: %q})", scheme),
	} {
		// Writing to memory does not fail.
		file, _ := writer.Create(name)
		_, _ = file.Write([]byte(text))
	}
	_ = writer.Close()
	return b.ask(ctx, nil, "webExtension.install", params{"extensionData": params{"type": "base64", "value": archive.Bytes()}}, nil)
}
