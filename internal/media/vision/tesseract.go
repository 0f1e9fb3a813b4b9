// Package vision reads pictures: with tesseract, and with a model that the user runs.
package vision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/draw"

	"github.com/action-tui/action/surface"
)

const (
	// Text of 12 px reads far better at twice its size, and no better at three times.
	readingScale = 2
	// A region no taller than this holds one control.
	oneLine = 48
)

// Tesseract's page segmentation modes.
const (
	singleLine = "7"
	sparseText = "11"
)

// Tesseract is a surface.OCR that runs the program of that name.
type Tesseract struct {
	Program string
}

// ReadText implements surface.OCR. The picture goes through a pipe, never a file.
func (t Tesseract) ReadText(ctx context.Context, picture surface.Picture, region surface.Rect) ([]surface.TextLine, error) {
	area := region.Bounds().Intersect(picture.Rect.Bounds())
	layout := sparseText
	if area.Dy() <= oneLine {
		// A control's border would be read as brackets.
		area = area.Inset(2)
		layout = singleLine
	}
	if area.Empty() {
		return nil, nil
	}
	grey := prepare(picture, area)
	command := exec.CommandContext(ctx, t.Program, "stdin", "stdout", "--psm", layout, "--dpi", "192", "tsv")
	command.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "P5 %d %d 255\n", grey.Rect.Dx(), grey.Rect.Dy()), grey.Pix...))
	// Its threads cost more than they gain on a picture this small.
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	table, err := command.Output()
	if err != nil {
		return nil, tesseractError(ctx, err)
	}
	return inReadingOrder(parseWords(string(table), area.Min)), nil
}

// prepare returns the area enlarged, grey, and dark on light.
func prepare(picture surface.Picture, area image.Rectangle) *image.Gray {
	pixels := func(p image.Point) image.Point {
		p = p.Sub(picture.Rect.Bounds().Min)
		return image.Pt(int(math.Round(float64(p.X)*picture.Scale())), int(math.Round(float64(p.Y)*picture.Scale())))
	}
	large := image.NewRGBA(image.Rectangle{Max: area.Size().Mul(readingScale)})
	draw.CatmullRom.Scale(large, large.Rect, picture.Image, image.Rectangle{Min: pixels(area.Min), Max: pixels(area.Max)}, draw.Src, nil)
	grey := image.NewGray(large.Rect)
	total := 0
	for i := range grey.Pix {
		rgb := large.Pix[4*i:]
		grey.Pix[i] = uint8((299*int(rgb[0]) + 587*int(rgb[1]) + 114*int(rgb[2])) / 1000)
		total += int(grey.Pix[i])
	}
	if total < 128*len(grey.Pix) {
		for i, value := range grey.Pix {
			grey.Pix[i] = 255 - value
		}
	}
	return grey
}

// parseWords joins the words of tesseract's table into lines.
func parseWords(table string, origin image.Point) []surface.TextLine {
	// The table's columns. Those from left on are left, top, width and height.
	const (
		left       = 6
		confidence = 10
		text       = 11
	)
	const wordLevel = "5"
	var lines []surface.TextLine
	lastLine := ""
	for row := range strings.Lines(table) {
		columns := strings.SplitN(strings.TrimRight(row, "\r\n"), "\t", text+1)
		if len(columns) <= text || columns[0] != wordLevel || strings.TrimSpace(columns[text]) == "" {
			continue
		}
		var box [4]int
		for i := range box {
			box[i], _ = strconv.Atoi(columns[left+i])
		}
		word := image.Rect(box[0]/readingScale, box[1]/readingScale, (box[0]+box[2]+1)/readingScale, (box[1]+box[3]+1)/readingScale).Add(origin)
		sure, _ := strconv.ParseFloat(columns[confidence], 64)
		sure = math.Round(sure) / 100
		if id := strings.Join(columns[1:5], " "); id != lastLine {
			lines = append(lines, surface.TextLine{Text: columns[text], Rect: surface.RectOf(word), Confidence: sure})
			lastLine = id
			continue
		}
		line := &lines[len(lines)-1]
		line.Text += " " + columns[text]
		line.Rect = surface.RectOf(line.Rect.Bounds().Union(word))
		line.Confidence = min(line.Confidence, sure)
	}
	return lines
}

// inReadingOrder sorts by row and then from the left. Tesseract goes by each piece's top edge, which its letters decide.
func inReadingOrder(lines []surface.TextLine) []surface.TextLine {
	middle := func(line surface.TextLine) int { return line.Rect.Y + line.Rect.H/2 }
	slices.SortStableFunc(lines, func(a, b surface.TextLine) int { return middle(a) - middle(b) })
	for rest := lines; len(rest) > 0; {
		row := 1
		for row < len(rest) && middle(rest[row])-middle(rest[0]) <= min(rest[0].Rect.H, rest[row].Rect.H)/2+1 {
			row++
		}
		slices.SortStableFunc(rest[:row], func(a, b surface.TextLine) int { return a.Rect.X - b.Rect.X })
		rest = rest[row:]
	}
	return lines
}

func tesseractError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return surface.AsError(ctx.Err())
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return surface.Errorf(surface.ActionFailed, "tesseract failed: %.300s", bytes.TrimSpace(failed.Stderr)).Suggest("Check that its English data is installed.")
	}
	install := "sudo apt install tesseract-ocr"
	if runtime.GOOS == "darwin" {
		install = "brew install tesseract"
	}
	return surface.Errorf(surface.PlatformNotSupported, "tesseract is not installed").Suggest("Install it with `%s`.", install)
}
