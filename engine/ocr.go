package engine

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/action-tui/action/surface"
)

// outline keeps of a text what OCR reads reliably: letters and digits, with look-alikes made one.
func outline(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '0':
			return 'o'
		case r == '1', r == 'i':
			return 'l'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		default:
			return -1
		}
	}, surface.FoldText(text))
}

func (e *Engine) readText(ctx context.Context, picture surface.Picture, region surface.Rect) ([]surface.TextLine, error) {
	if e.ocr == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "there is no way to read text from pictures here")
	}
	return e.ocr.ReadText(ctx, picture, region)
}

// visionOf fills the envelope's vision section with the text that a node shows.
func (e *Engine) visionOf(ctx context.Context, view *View, node *surface.Node) surface.Section {
	s, err := e.photograph(ctx, view, node)
	var lines []surface.TextLine
	taken := time.Now()
	if err == nil {
		lines, err = e.readText(ctx, s.picture, s.placement.Rect)
	}
	if err != nil {
		failure := surface.AsError(err)
		return surface.Missing(strings.TrimSpace(failure.Message + ". " + failure.Suggestion))
	}
	// A password field may be showing its text.
	for secret := range view.Tree.All() {
		if !secret.Is(surface.StateSecure) || secret.Is(surface.StateHidden) {
			continue
		}
		if place, err := view.adapter.(surface.Placer).Place(ctx, view.Observation, secret); err == nil {
			lines = slices.DeleteFunc(lines, func(line surface.TextLine) bool { return line.Rect.Bounds().Overlaps(place.Rect.Bounds()) })
		}
	}
	section := surface.Present(map[string]any{"rect": s.placement.Rect, "scale": s.picture.Scale(), "lines": append([]surface.TextLine{}, lines...)})
	section.ReadAt = taken
	return section
}
