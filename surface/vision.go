package surface

import (
	"context"
	"image"
)

// OCR reads the text in pictures. It fails with an *Error.
type OCR interface {
	// ReadText returns the lines inside a region of the picture. The region and
	// the lines' rectangles are in screen coordinates.
	ReadText(ctx context.Context, picture Picture, region Rect) ([]TextLine, error)
}

// TextLine is a line of text that was read from a picture.
type TextLine struct {
	Text string `json:"text"`
	Rect Rect   `json:"rect"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
}

// VisionModel answers a question about a picture. It fails with an *Error.
type VisionModel interface {
	// Confirms is true only for a plain yes.
	Confirms(ctx context.Context, question string, before, after image.Image) (bool, error)
}
