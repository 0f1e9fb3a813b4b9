package graphics

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/testrig"
)

// scripted is a terminal that gives each reply whose question it is asked.
type scripted struct {
	name, attributes, cell, sixelRoom string
	kitty                             bool
	heard                             string
}

func (*scripted) Cell() image.Point { return image.Point{} }

func (s *scripted) Exchange(_ context.Context, text string) []uv.Event {
	s.heard += text
	var said string
	say := func(question, reply string, knows bool) {
		if knows && strings.Contains(text, question) {
			said += reply
		}
	}
	say("\x1b[>q", "\x1bP>|"+s.name+"\x1b\\", s.name != "")
	say(askCell, "\x1b[6;"+s.cell+"t", s.cell != "")
	say("a=q", "\x1b_Gi=1;OK\x1b\\", s.kitty)
	say(askSixelRoom, s.sixelRoom, true)
	say(askLast, "\x1b[?"+s.attributes+"c", s.attributes != "")
	var replies []uv.Event
	for decoder := new(uv.EventDecoder); said != ""; {
		length, reply := decoder.Decode([]byte(said))
		replies = append(replies, reply)
		said = said[length:]
	}
	return replies
}

func TestTheProtocolFollowsFromTheTerminalsAnswers(t *testing.T) {
	for _, c := range []struct {
		scripted
		want Protocol
		fix  string
	}{
		{scripted{name: "kitty(0.26.5)", attributes: "62", kitty: true}, Kitty, ""},
		{scripted{name: "ghostty 1.3.1", attributes: "62;22", kitty: true}, Kitty, ""},
		{scripted{name: "Warp(v0.2026.07)", attributes: "62", kitty: true}, Kitty, ""},
		{scripted{name: "iTerm2 3.6.5", attributes: "64;1;2;4", kitty: true}, Inline, ""},
		{scripted{name: "WezTerm 20240203", attributes: "65;4;6"}, Inline, ""},
		{scripted{name: "xterm.js(6.1.0)", attributes: "62;4;9;22"}, Inline, ""},
		{scripted{name: "xterm.js(6.1.0)", attributes: "1;2"}, "", "enableImages"},
		{scripted{name: "XTerm(379)", attributes: "63;1;2;4", cell: "18;9"}, Sixel, ""},
		{scripted{name: "XTerm(379)", attributes: "64;1;2;6", cell: "18;9"}, "", "vt340"},
		{scripted{attributes: "62;4"}, "", "kitty"},
		{scripted{attributes: "4;6", cell: "18;9"}, "", "kitty"},
		{scripted{name: "tmux 3.3a", attributes: "1;2"}, "", "outside tmux"},
		{scripted{}, "", "kitty"},
	} {
		got := askTerminal(t.Context(), &c.scripted).terminal()
		if got.Protocol != c.want || !strings.Contains(got.Fix, c.fix) {
			t.Errorf("%s with %s: %+v", c.name, c.attributes, got)
		}
	}
}

func TestAPlainTerminalIsAskedNothingThatItWouldPrint(t *testing.T) {
	apple := &scripted{attributes: "1;2"}
	askTerminal(t.Context(), apple)
	if strings.Contains(apple.heard, "\x1b_") || strings.Contains(apple.heard, askSixelRoom) {
		t.Errorf("it was sent %q", apple.heard)
	}
}

func noise(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.Uint32())
		if i%4 == 3 {
			picture.Pix[i] = 0xff
		}
	}
	return picture
}

func TestSixelKeepsToTheTerminalsLimitsAndThePicturesShape(t *testing.T) {
	xterm := askTerminal(t.Context(), &scripted{attributes: "63;4", cell: "20;10", sixelRoom: "\x1b[?1;0;16S\x1b[?2;0;300;300S"}).terminal()
	sent := xterm.draw(View{Image: noise(image.Pt(600, 300))}, image.Rect(0, 1, 80, 21), imageID{}).picture
	_, payload, _ := strings.Cut(sent, "q")
	payload, _, _ = strings.Cut(payload, "\x1b")
	drawn, err := new(sixel.Decoder).Decode(strings.NewReader(payload))
	if err != nil || drawn.Bounds().Size() != image.Pt(300, 150) || strings.Count(payload, ";2;") > 16 {
		t.Errorf("%v with %d colours: %v", drawn.Bounds(), strings.Count(payload, ";2;"), err)
	}
}

func TestFewColoursStayExact(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 3, 1))
	for x, c := range []color.RGBA{{255, 255, 255, 255}, {0, 128, 128, 255}, {10, 0, 0, 255}} {
		picture.SetRGBA(x, 0, c)
	}
	for x := range 3 {
		if got := paletted(picture, 16).At(x, 0); got != picture.At(x, 0) {
			t.Errorf("%v became %v", picture.At(x, 0), got)
		}
	}
}

func TestUnderTmuxAPictureIsSentOnlyWhereItStaysInItsPane(t *testing.T) {
	const pane = "@1|41|0|1|0|0|layout\n"
	client := func(name, features string) string {
		return "/dev/pts/1|" + features + "|0|9|18|0|on|top|@1|attached|5|" + name + "\n"
	}
	old := answers{name: "tmux 3.3a"}
	withSixel := answers{name: "tmux 3.6a", sixel: true, cell: image.Pt(9, 18)}
	for _, c := range []struct {
		own     answers
		clients string
		want    Protocol
		passes  bool
	}{
		{old, client("kitty(0.41.1)", ""), Placeholders, true},
		{old, client("ghostty 1.3.1", "") + client("kitty(1.0)", ""), Placeholders, true},
		{old, client("kitty(0.26.5)", ""), "", false},
		{withSixel, client("Warp(v0.2026.07)", ""), "", false},
		{withSixel, client("", "256"), "", false},
		{withSixel, client("iTerm2 3.6.5", "RGB,sixel"), Sixel, false},
		{old, client("iTerm2 3.6.5", ""), Inline, true},
		{old, client("foot(1.13)", "sixel"), Sixel, true},
		{old, client("iTerm2 3.6.5", "") + client("XTerm(379)", ""), "", false},
		{old, strings.Replace(client("iTerm2 3.6.5", ""), "|18|0|", "|18|1|", 1), "", false},
	} {
		viewers := parseViewers(pane + c.clients)
		got := chooseUnderTmux(c.own, answers{name: viewers[0].name, sixel: viewers[0].sixel}, viewers)
		if got.Protocol != c.want || got.passes != c.passes || got.passes && got.origin != image.Pt(41, 1) {
			t.Errorf("%s with %q: %+v", c.own.name, c.clients, got)
		}
	}
	for _, hidden := range []string{"@2|41|0|1|0|0|layout\n", "@1|41|0|0|1|0|layout\n", "@1|41|0|1|0|1|layout\n", "\n"} {
		if viewers := parseViewers(hidden + client("kitty(0.41.1)", "")); viewers != nil {
			t.Errorf("%q is seen by %v", hidden, viewers)
		}
	}
}

var movement = regexp.MustCompile(`\x1b\[(\d*);?(\d*)H`)

func TestAPictureStaysInItsCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(name string, least, most int) image.Point {
			return image.Pt(rapid.IntRange(least, most).Draw(t, name+" x"), rapid.IntRange(least, most).Draw(t, name+" y"))
		}
		terminal := Terminal{
			Protocol: rapid.SampledFrom([]Protocol{Kitty, Placeholders, Inline, Sixel}).Draw(t, "protocol"), Cell: point("cell", 2, 9), colours: 16,
		}
		cells := image.Rectangle{Max: point("cells", 1, 8)}.Add(point("corner", 1, 50))
		view := View{
			Image: noise(point("picture", 1, 90)), Zoom: rapid.Float64Range(0, 16).Draw(t, "zoom"), FitWidth: rapid.Bool().Draw(t, "fit"),
			X: rapid.Float64Range(-1, 2).Draw(t, "x"), Y: rapid.Float64Range(-1, 2).Draw(t, "y"),
		}
		room := image.Pt(cells.Dx()*terminal.Cell.X, cells.Dy()*terminal.Cell.Y)
		if part, _ := view.Part(room); part.Empty() || !part.In(view.Image.Rect) || !terminal.centred(view.Render(room), cells).In(cells) {
			t.Fatalf("%v is drawn in %v", part, terminal.centred(view.Render(room), cells))
		}
		d := terminal.draw(view, cells, newImageID())
		for _, to := range movement.FindAllStringSubmatch(d.picture+d.text, -1) {
			row, _ := strconv.Atoi(to[1])
			column, _ := strconv.Atoi(to[2])
			if !image.Pt(column-1, row-1).In(cells) {
				t.Fatalf("the cursor goes to %q", to[0])
			}
		}
		if strings.ContainsRune(d.text, kitty.Placeholder) != (terminal.Protocol == Placeholders) {
			t.Fatalf("its text is %q", d.text)
		}
	})
}

func TestPassthroughIsTurnedOnForOnePaneAndPutBack(t *testing.T) {
	server := testrig.StartTmux(t)
	t.Setenv("PATH", filepath.Dir(server.Program))
	t.Setenv("TMUX", server.Socket+",0,0")
	own := server.Pane("exec cat")
	settings := func() string {
		return fmt.Sprintf("pane %s, global %s",
			strings.TrimSpace(server.Run("show-options", "-pqv", "-t", own, "allow-passthrough")),
			strings.TrimSpace(server.Run("show-options", "-gqv", "allow-passthrough")))
	}
	for range 2 {
		before := settings()
		p := pane{id: own}
		if !p.letThrough(t.Context()) || settings() != "pane on, global off" {
			t.Errorf("meanwhile: %s", settings())
		}
		p.close()
		if settings() != before {
			t.Errorf("%s became %s", before, settings())
		}
		server.Run("set-option", "-p", "-t", own, "allow-passthrough", "off")
	}
}
