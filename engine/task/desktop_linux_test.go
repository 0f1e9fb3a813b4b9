package task_test

import (
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestOnAGTKWindow(t *testing.T) {
	desktop, model := testrig.StartDesktop(t, "MODEL_KEY="+modelKey), newSite(t)
	model.setUpModel(t, filepath.Join(desktop.Dir, "action"))
	log, address := filepath.Join(desktop.Dir, "log"), "unix:path="+filepath.Join(desktop.Dir, "bus")
	desktop.Spawn(desktop.Python("import gi; gi.require_version('Gtk', '3.0')"), filepath.Join(testrig.Root(), "engine/task/testdata/trip.py"), log)
	desktop.Window("Trip draft")
	// The private bus stands in for the system's too.
	cli := testrig.CLI{T: t, Env: append([]string{"DBUS_SYSTEM_BUS_ADDRESS=" + address}, desktop.Env...)}
	cli.OK(nil, "wait", "--window", "Trip draft")
	typist := desktop.UserIsTyping()
	run := []string{"task", "run", tripFile(t, `"window": {"title": "Trip draft", "app": "trips"}`), "--chooser=model"}

	bus, err := dbus.Connect(address)
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	var saver, session atomic.Bool
	_ = bus.ExportMethodTable(map[string]any{"GetActive": func() (bool, *dbus.Error) { return saver.Load(), nil }}, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver")
	_ = bus.ExportMethodTable(map[string]any{"Get": func(_, name string) (dbus.Variant, *dbus.Error) {
		return dbus.MakeVariant(name == "LockedHint" && session.Load()), nil
	}}, "/org/freedesktop/login1/session/auto", "org.freedesktop.DBus.Properties")
	for name, lock := range map[string]*atomic.Bool{"org.gnome.ScreenSaver": &saver, "org.freedesktop.login1": &session} {
		if _, err := bus.RequestName(name, 0); err != nil {
			t.Fatal(err)
		}
		lock.Store(true)
		if failure := cli.Refused(surface.NotActionable, run...); failure.Details["ending"] != "refused" {
			t.Errorf("%s: %+v", name, *failure)
		}
		lock.Store(false)
	}

	exit := cli.Run(run...)
	if got := testrig.Contents(log); got != draft+"\n" || exit.Code != 0 {
		model.change(func() { t.Errorf("the app received %q after %+v\n%s", got, exit, model.prompts) })
	}
	typist.Undisturbed()
}
