// Package screenlock asks a Linux desktop whether it is locked. Accessibility there goes on working behind a lock screen.
package screenlock

import (
	"context"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/surface"
)

const timeout = 5 * time.Second

// Unlocked fails if a screen saver on the session bus, or logind, says that the desktop is
// locked, or does not answer. A desktop that has neither counts as unlocked.
func Unlocked(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	switch {
	case saverIsActive(limited) || logindSaysLocked(limited):
		return surface.Refusef("unlocked", "the screen is locked").Suggest("Unlock it.")
	case ctx.Err() != nil:
		return surface.AsError(ctx.Err())
	case limited.Err() != nil:
		return surface.Refusef("unlocked", "the desktop did not say whether the screen is locked")
	default:
		return nil
	}
}

func saverIsActive(ctx context.Context) bool {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return false
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return false
	}
	for _, desktop := range []string{"freedesktop", "gnome", "cinnamon", "mate", "xfce"} {
		name := "org." + desktop + ".ScreenSaver"
		active := false
		saver := bus.Object(name, dbus.ObjectPath("/"+strings.ReplaceAll(name, ".", "/")))
		if saver.CallWithContext(ctx, name+".GetActive", dbus.FlagNoAutoStart).Store(&active) == nil && active {
			return true
		}
	}
	return false
}

func logindSaysLocked(ctx context.Context) bool {
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return false
	}
	defer bus.Close()
	var locked bool
	// "auto" is the caller's own session, or else the user's graphical one.
	err = bus.Object("org.freedesktop.login1", "/org/freedesktop/login1/session/auto").
		CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, "org.freedesktop.login1.Session", "LockedHint").Store(&locked)
	return err == nil && locked
}
