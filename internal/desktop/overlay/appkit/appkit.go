// Package appkit shows the overlay on macOS, in panels that never activate.
// Like package mac, which it uses, it must stay out of the Linux binary.
package appkit

import (
	"errors"
	"image"
	"math"
	"unsafe"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/surface"
)

// id is an Objective-C object or class.
type id uintptr

const (
	// NSApplicationActivationPolicyAccessory: no Dock icon and no menu bar.
	accessory = 1
	// NSWindowStyleMaskNonactivatingPanel, which is also borderless, and NSBackingStoreBuffered.
	nonactivating, buffered = 1 << 7, 2
	// On all Spaces, stationary, out of the window cycle, and beside full-screen apps.
	everywhere = 1<<0 | 1<<4 | 1<<6 | 1<<8
	// NSWindowSharingNone and NSWindowAnimationBehaviorNone.
	unshared, unanimated = 0, 2
	// kCGImageAlphaPremultipliedLast is the layout of an image.RGBA.
	premultipliedLast = 1
)

type screen struct {
	*desktop

	class    func(name string) id
	selector func(name string) uintptr
	pushPool func() uintptr
	popPool  func(uintptr)
	// objc_msgSend takes each method's own arguments, so it is bound once for each shape.
	sendWords func(receiver id, selector, a, b, c, d uintptr) id
	sendRect  func(receiver id, selector uintptr, rect mac.Rect, a, b, c uintptr) id

	newSpace    func(name mac.Ref) mac.Ref
	newBitmap   func(data uintptr, width, height, bitsPerComponent, bytesPerRow uint64, space mac.Ref, info uint32) mac.Ref
	bitmapData  func(mac.Ref) *byte
	bitmapImage func(mac.Ref) mac.Ref

	sRGB, defaultMode mac.Ref
	app               id
	panels            [overlay.LayerCount]id
	shown             [overlay.LayerCount]bool
}

// Open makes this process an app with no Dock icon. It and the screen must be used on the main thread.
func Open(paths mac.Paths) (overlay.Screen, error) {
	d, err := openDesktop(paths)
	if err != nil {
		return nil, err
	}
	s := &screen{desktop: d}
	var onMainThread func() int32
	system := paths.Open("System")
	objc := paths.Open("objc")
	graphics := paths.Open("CoreGraphics")
	foundation := paths.Open("Foundation")
	system.Func(&onMainThread, "pthread_main_np")
	objc.Func(&s.class, "objc_getClass")
	objc.Func(&s.selector, "sel_registerName")
	objc.Func(&s.pushPool, "objc_autoreleasePoolPush")
	objc.Func(&s.popPool, "objc_autoreleasePoolPop")
	objc.Func(&s.sendWords, "objc_msgSend")
	objc.Func(&s.sendRect, "objc_msgSend")
	graphics.Func(&s.newSpace, "CGColorSpaceCreateWithName")
	graphics.Func(&s.newBitmap, "CGBitmapContextCreate")
	graphics.Func(&s.bitmapData, "CGBitmapContextGetData")
	graphics.Func(&s.bitmapImage, "CGBitmapContextCreateImage")
	s.sRGB = graphics.Constant("kCGColorSpaceSRGB")
	s.defaultMode = foundation.Constant("NSDefaultRunLoopMode")
	// The last two are loaded for their classes.
	for _, library := range []*mac.Library{system, objc, graphics, foundation, paths.Open("AppKit"), paths.Open("QuartzCore")} {
		if err := library.Err(); err != nil {
			return nil, err
		}
	}
	if onMainThread() == 0 {
		return nil, errors.New("the overlay is not on the main thread")
	}
	defer s.popPool(s.pushPool())
	s.app = s.send(s.class("NSApplication"), "sharedApplication")
	if s.app == 0 {
		return nil, surface.Errorf(surface.PlatformNotSupported, "AppKit gave no application")
	}
	s.send(s.app, "setActivationPolicy:", accessory)
	s.send(s.app, "finishLaunching")
	return s, nil
}

// send takes arguments that each fill one integer register: objects, integers and BOOLs.
func (s *screen) send(receiver id, message string, arguments ...uintptr) id {
	var words [4]uintptr
	copy(words[:], arguments)
	return s.sendWords(receiver, s.selector(message), words[0], words[1], words[2], words[3])
}

func (s *screen) newPanel(frame mac.Rect) id {
	const no, yes = 0, 1
	panel := s.sendRect(s.send(s.class("NSPanel"), "alloc"), s.selector("initWithContentRect:styleMask:backing:defer:"), frame, nonactivating, buffered, no)
	s.send(panel, "setOpaque:", no)
	s.send(panel, "setBackgroundColor:", uintptr(s.send(s.class("NSColor"), "clearColor")))
	s.send(panel, "setHasShadow:", no)
	s.send(panel, "setIgnoresMouseEvents:", yes)
	s.send(panel, "setHidesOnDeactivate:", no)
	s.send(panel, "setReleasedWhenClosed:", no)
	s.send(panel, "setLevel:", windowserver.OverlayLayer)
	s.send(panel, "setCollectionBehavior:", everywhere)
	s.send(panel, "setAnimationBehavior:", unanimated)
	// From macOS 15 this hides it from few screen shares, and nothing else does.
	s.send(panel, "setSharingType:", unshared)
	// A view that is given its layer first only hosts it, so AppKit never replaces the contents.
	view := s.send(panel, "contentView")
	s.send(view, "setLayer:", uintptr(s.send(s.class("CALayer"), "layer")))
	s.send(view, "setWantsLayer:", yes)
	return panel
}

// newImage copies the pixels, since C may keep no Go memory.
func (s *screen) newImage(pixels *image.RGBA) mac.Ref {
	space := s.newSpace(s.sRGB)
	bitmap := s.newBitmap(0, uint64(pixels.Rect.Dx()), uint64(pixels.Rect.Dy()), 8, uint64(pixels.Stride), space, premultipliedLast)
	defer s.cf.Release(bitmap, space)
	if bitmap == 0 {
		return 0
	}
	copy(unsafe.Slice(s.bitmapData(bitmap), pixels.Stride*pixels.Rect.Dy()), pixels.Pix)
	return s.bitmapImage(bitmap)
}

func (s *screen) Show(layer overlay.Layer, pixels *image.RGBA, at image.Rectangle) error {
	defer s.popPool(s.pushPool())
	// AppKit counts upwards, from the bottom of the main display.
	frame := mac.Rect{X: float64(at.Min.X), Y: float64(s.server.MainDisplay().Rect.H - at.Max.Y), W: float64(at.Dx()), H: float64(at.Dy())}
	if s.panels[layer] == 0 {
		s.panels[layer] = s.newPanel(frame)
	}
	panel := s.panels[layer]
	picture := s.newImage(pixels)
	defer s.cf.Release(picture)
	if panel == 0 || picture == 0 {
		return surface.Errorf(surface.ActionFailed, "macOS gave no window or no image for the overlay")
	}
	// Without this, each new picture would fade in over the last.
	transaction := s.class("CATransaction")
	s.send(transaction, "begin")
	s.send(transaction, "setDisableActions:", 1)
	s.sendRect(panel, s.selector("setFrame:display:"), frame, 1, 0, 0)
	s.send(s.send(s.send(panel, "contentView"), "layer"), "setContents:", uintptr(picture))
	s.send(transaction, "commit")
	s.send(panel, "orderFrontRegardless")
	s.shown[layer] = true
	return nil
}

func (s *screen) Hide(layer overlay.Layer) error {
	if s.shown[layer] {
		defer s.popPool(s.pushPool())
		s.send(s.panels[layer], "orderOut:", 0)
		s.shown[layer] = false
	}
	return nil
}

// Flush handles pending events, as the app's run loop would if it had one.
func (s *screen) Flush() error {
	defer s.popPool(s.pushPool())
	const anyEvent, dequeue = math.MaxUint64, 1
	atOnce := uintptr(s.send(s.class("NSDate"), "distantPast"))
	for {
		event := s.send(s.app, "nextEventMatchingMask:untilDate:inMode:dequeue:", anyEvent, atOnce, uintptr(s.defaultMode), dequeue)
		if event == 0 {
			break
		}
		s.send(s.app, "sendEvent:", uintptr(event))
	}
	s.send(s.class("CATransaction"), "flush")
	return nil
}

func (s *screen) Close() {
	defer s.popPool(s.pushPool())
	for _, panel := range s.panels {
		// A message to nil does nothing.
		s.send(panel, "close")
		s.send(panel, "release")
	}
}
