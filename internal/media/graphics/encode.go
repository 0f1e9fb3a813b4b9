package graphics

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/iterm2"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
)

const (
	// longestSequence is under the megabyte at which tmux and iTerm2 drop one.
	longestSequence = 1_000_000
	// mostPlaceholders is how many rows or columns their diacritics can number.
	mostPlaceholders = 297
	// sixelBand is how many rows of pixels sixel draws at once.
	sixelBand = 6
)

// usualCell stands in where the terminal itself scales a picture to cells.
var usualCell = image.Pt(10, 20)

// imageID names a picture to kitty. Placeholders give its low byte as one of 256 colours, which tmux never changes, and its high byte as a diacritic.
type imageID struct{ high, low int }

// newImageID is random, as other programs in the terminal have pictures too.
func newImageID() imageID { return imageID{high: 1 + rand.IntN(127), low: 16 + rand.IntN(240)} }

func (id imageID) number() int { return id.high<<24 | id.low }

// drawing is what to write: a picture, and then any text that places it.
type drawing struct{ picture, text string }

// draw puts a view in the middle of some cells, in place of the last one. The cursor stays where it was.
func (t Terminal) draw(view View, cells image.Rectangle, id imageID) drawing {
	if !isCell(t.Cell) {
		t.Cell = usualCell
	}
	room := image.Pt(cells.Dx()*t.Cell.X, cells.Dy()*t.Cell.Y)
	switch t.Protocol {
	case Kitty, Placeholders:
		room = smaller(room, t.Cell.Mul(mostPlaceholders))
		return t.drawKitty(view.Render(room), cells, id)
	case Sixel:
		if t.largest != (image.Point{}) {
			room = smaller(room, t.largest)
		}
		// The last band is drawn whole, and must not reach into the row below.
		room.Y -= room.Y % sixelBand
	}
	for ; room.X > 0 && room.Y > 0; room = room.Mul(3).Div(4) {
		picture := view.Render(room)
		at := t.centred(picture, cells)
		var sequence string
		if t.Protocol == Sixel {
			sequence = t.sixel(picture)
		} else {
			sequence = inline(picture, at.Size())
		}
		sequence = t.placed(sequence, at, cells)
		if len(sequence) <= longestSequence || t.Protocol == Sixel && !t.underTmux {
			return drawing{picture: sequence}
		}
	}
	return drawing{}
}

func smaller(a, b image.Point) image.Point { return image.Pt(min(a.X, b.X), min(a.Y, b.Y)) }

// centred returns the cells that a picture takes.
func (t Terminal) centred(picture *image.RGBA, cells image.Rectangle) image.Rectangle {
	size := picture.Rect.Size().Add(t.Cell).Sub(image.Pt(1, 1))
	size = image.Pt(size.X/t.Cell.X, size.Y/t.Cell.Y)
	return image.Rectangle{Max: size}.Add(cells.Min).Add(cells.Size().Sub(size).Div(2))
}

// placed erases the cells, and writes a sequence at some of them.
func (t Terminal) placed(sequence string, at, cells image.Rectangle) string {
	if !t.passes {
		return keepingCursor(erased(cells) + moveTo(at.Min) + sequence)
	}
	// tmux may have left margins, at which the picture would scroll other panes. It sets them anew after a passthrough.
	const noMargins = "\x1b[r"
	return ansi.TmuxPassthrough(keepingCursor(noMargins + erased(cells.Add(t.origin)) + moveTo(at.Min.Add(t.origin)) + sequence))
}

func keepingCursor(text string) string {
	return ansi.SaveCursor + ansi.ResetStyle + text + ansi.RestoreCursor
}

func moveTo(cell image.Point) string { return ansi.CursorPosition(cell.X+1, cell.Y+1) }

func erased(cells image.Rectangle) string {
	var out strings.Builder
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		out.WriteString(moveTo(image.Pt(cells.Min.X, y)) + ansi.EraseCharacter(cells.Dx()))
	}
	return out.String()
}

func (t Terminal) sixel(picture *image.RGBA) string {
	var payload bytes.Buffer
	// A buffer takes every write.
	_ = new(sixel.Encoder).Encode(&payload, paletted(picture, t.colours))
	// The encoder ends by starting another band, which could scroll the screen.
	return ansi.SixelGraphics(0, 1, 0, bytes.TrimSuffix(payload.Bytes(), []byte{sixel.LineBreak}))
}

func inline(picture *image.RGBA, cells image.Point) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	if base64.StdEncoding.EncodedLen(file.Len()) > longestSequence/2 {
		file.Reset()
		_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85})
	}
	return ansi.ITerm2(iterm2.File{
		Inline: true, Size: int64(file.Len()), Width: iterm2.Cells(cells.X), Height: iterm2.Cells(cells.Y),
		Content: base64.StdEncoding.AppendEncode(nil, file.Bytes()),
	})
}

func (t Terminal) drawKitty(picture *image.RGBA, cells image.Rectangle, id imageID) drawing {
	at := t.centred(picture, cells)
	// kitty stretches a picture to its cells, so it is given their shape.
	padded := image.NewRGBA(image.Rect(0, 0, at.Dx()*t.Cell.X, at.Dy()*t.Cell.Y))
	draw.Draw(padded, picture.Rect, picture, image.Point{}, draw.Src)
	options := &kitty.Options{
		Action: kitty.TransmitAndPut, Transmission: kitty.Direct, Format: kitty.PNG, Chunk: true, Quiet: 2,
		ID: id.number(), Columns: at.Dx(), Rows: at.Dy(), DoNotMoveCursor: true, VirtualPlacement: t.Protocol == Placeholders,
	}
	if t.passes {
		options.ChunkFormatter = ansi.TmuxPassthrough
	}
	var sent strings.Builder
	_ = kitty.EncodeGraphics(&sent, padded, options)
	if t.Protocol == Kitty {
		return drawing{picture: t.forget(id) + keepingCursor(moveTo(at.Min)+sent.String())}
	}
	return drawing{picture: t.forget(id) + sent.String(), text: keepingCursor(erased(cells) + placeholders(at, id))}
}

// placeholders are text, so tmux keeps them in their pane. Each says where it belongs, as tmux may redraw any part of a row.
func placeholders(at image.Rectangle, id imageID) string {
	var out strings.Builder
	out.WriteString(ansi.Style{}.ForegroundColor(ansi.IndexedColor(id.low)).String())
	for y := range at.Dy() {
		out.WriteString(moveTo(at.Min.Add(image.Pt(0, y))))
		for x := range at.Dx() {
			out.WriteString(string([]rune{kitty.Placeholder, kitty.Diacritic(y), kitty.Diacritic(x), kitty.Diacritic(id.high)}))
		}
	}
	return out.String()
}

// forget returns what frees a picture that the terminal keeps apart from its text.
func (t Terminal) forget(id imageID) string {
	if t.Protocol != Kitty && t.Protocol != Placeholders {
		return ""
	}
	options := kitty.Options{Action: kitty.Delete, Delete: kitty.DeleteID, DeleteResources: true, ID: id.number(), Quiet: 2}
	sequence := ansi.KittyGraphics(nil, options.Options()...)
	if t.passes {
		return ansi.TmuxPassthrough(sequence)
	}
	return sequence
}
