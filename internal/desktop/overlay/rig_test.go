package overlay_test

import (
	"context"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// The colours by which things are known on screen.
const violet, amber, slate, verified, button = 0xb14df5, 0xffb224, 0x18171f, 0x4cd98a, 0x008000

var (
	everywhere = image.Rect(0, 0, 1600, 1000)
	topMiddle  = image.Rect(500, 0, 1100, 120)
	topRight   = image.Rect(1200, 0, 1600, 300)
)

// rig is a desktop with the synthetic app, and a person typing elsewhere.
type rig struct {
	*testrig.Desktop
	t           *testing.T
	cli         testrig.CLI
	typist      *testrig.Typist
	conn        *xgb.Conn
	log, window string
	// frame is where the app's window is.
	frame image.Rectangle
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{Desktop: testrig.StartDesktop(t), t: t}
	r.cli, r.log = testrig.CLI{T: t, Env: r.Env}, filepath.Join(r.Dir, "log")
	script, _ := filepath.Abs("testdata/app.py")
	r.Spawn(r.Python("import gi; gi.require_version('Gtk', '3.0')"), script, r.log)
	r.window, r.typist = r.Window("Deploys"), r.UserIsTyping()
	var err error
	display := r.Env[slices.IndexFunc(r.Env, func(entry string) bool { return strings.HasPrefix(entry, "DISPLAY=") })]
	if r.conn, err = xgb.NewConnDisplay(strings.TrimPrefix(display, "DISPLAY=")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.conn.Close)
	var snapshot struct{ Native struct{ Rect surface.Rect } }
	testrig.Until(t, "the app's tree", func() bool {
		return r.cli.JSON(nil, "read", "Ship", "-s", "Deploys") == nil && r.cli.JSON(&snapshot, "snapshot", "-s", "Deploys") == nil
	})
	r.frame = snapshot.Native.Rect.Bounds()
	return r
}

func (r *rig) configure(settings string) {
	folder := filepath.Join(r.Dir, "action")
	_ = os.MkdirAll(folder, 0o700)
	if err := os.WriteFile(filepath.Join(folder, "config.toml"), []byte("[overlay]\n"+settings), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) start(args ...string) *testrig.Process {
	return r.Spawn(testrig.Binary(r.t), append(args, "--json")...)
}

// extent returns the rectangle around a colour's pixels in part of the screen.
func (r *rig) extent(colour uint32, part image.Rectangle) (extent image.Rectangle) {
	root := xproto.Setup(r.conn).DefaultScreen(r.conn).Root
	shot, err := xproto.GetImage(r.conn, xproto.ImageFormatZPixmap, xproto.Drawable(root),
		int16(part.Min.X), int16(part.Min.Y), uint16(part.Dx()), uint16(part.Dy()), 0xffffff).Reply()
	if err != nil {
		r.t.Fatal(err)
	}
	for i := range len(shot.Data) / 4 {
		if xgb.Get32(shot.Data[4*i:])&0xffffff == colour {
			extent = extent.Union(image.Rect(0, 0, 1, 1).Add(part.Min).Add(image.Pt(i%part.Dx(), i/part.Dx())))
		}
	}
	return extent
}

func (r *rig) shows(colour uint32, part image.Rectangle) {
	r.t.Helper()
	testrig.Until(r.t, "the colour "+strconv.FormatUint(uint64(colour), 16), func() bool { return !r.extent(colour, part).Empty() })
}

func (r *rig) outlines(want image.Rectangle) {
	r.t.Helper()
	testrig.UntilEqual(r.t, want, func() image.Rectangle { return r.extent(violet, image.Rect(0, 100, 1000, 700)) })
}

// outline rings part of the app, and returns the child process and the way to take the ring off.
func (r *rig) outline(target image.Rectangle) (child *exec.Cmd, remove func()) {
	child = r.Command(testrig.Binary(r.t), "overlay")
	client := overlay.NewClient(func() (*exec.Cmd, error) {
		if child.Process == nil {
			return child, nil
		}
		return nil, os.ErrExist
	})
	r.t.Cleanup(client.Close)
	if _, err := client.Test(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
	ctx, remove := context.WithCancel(r.t.Context())
	window, _ := strconv.ParseUint(r.window, 10, 32)
	go func() { _ = client.Outline(ctx, overlay.Mark{Window: window, Frame: r.frame, Rect: target}) }()
	r.outlines(target.Inset(-4))
	return child, remove
}

func (r *rig) ends(command *testrig.Process, with ...string) {
	r.t.Helper()
	testrig.Until(r.t, "the command's end", command.Exited)
	for _, text := range with {
		if output := testrig.Contents(command.Output); !strings.Contains(output, text) {
			r.t.Fatalf("%s lacks %s", output, text)
		}
	}
}

func (r *rig) clicks(want int) {
	r.t.Helper()
	testrig.UntilEqual(r.t, strings.Repeat("click\n", want), func() string { return testrig.Contents(r.log) })
}

func (r *rig) isClear() {
	r.t.Helper()
	testrig.Until(r.t, "a screen with no overlay", func() bool {
		return r.extent(slate, topMiddle.Union(topRight)).Empty() && r.extent(amber, everywhere).Empty()
	})
}
