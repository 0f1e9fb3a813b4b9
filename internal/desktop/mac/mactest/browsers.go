package mactest

import (
	"os"
	"path/filepath"
	"time"
)

// switchDelay is how long Chromium waits for its switch to stay put.
const switchDelay = 2 * time.Second

// LaunchFirefox starts an app that wakes, and logs that, when it is asked for its role. The window is told whether it has.
func (d *Desktop) LaunchFirefox(window func(awake func() bool) *Node) *App {
	woken := false
	a := d.Launch("Firefox", "org.mozilla.firefox")
	a.Carry("MacOS/XUL")
	d.Do(func() {
		a.Attrs["AXRole"] = func() any {
			if !woken {
				d.Logf("woken")
			}
			woken = true
			return "AXApplication"
		}
		a.Show(window(func() bool { return woken }))
	})
	return a
}

// LaunchChrome starts an app that has only VoiceOver's switch, and answers it with an error.
func (d *Desktop) LaunchChrome(window func(awake func() bool) *Node) *App {
	return d.launchChromium("Google Chrome", "AXEnhancedUserInterface", NotImplemented, window)
}

// LaunchElectron starts an app that has Electron's own switch.
func (d *Desktop) LaunchElectron(window func(awake func() bool) *Node) *App {
	return d.launchChromium("Electron", "AXManualAccessibility", Success, window)
}

// launchChromium logs each use of the switch. Switching on starts the delay again, and switching off works at once.
func (d *Desktop) launchChromium(name, attribute string, answer Code, window func(awake func() bool) *Node) *App {
	var set time.Time
	a := d.Launch(name, "dev.example.chromium")
	a.Carry("Frameworks/" + name + " Framework.framework")
	d.Do(func() {
		a.OnSet("AXManualAccessibility", func(any) Code { return AttributeUnsupported })
		a.OnSet(attribute, func(on any) Code {
			a.Attrs[attribute] = on
			set = time.Now()
			d.Logf("%s=%v", attribute, on)
			return answer
		})
		a.Show(window(func() bool { return a.Attrs[attribute] == true && time.Since(set) >= switchDelay }))
	})
	return a
}

// Carry adds a path to the Contents of the app's bundle.
func (a *App) Carry(path string) {
	if err := os.MkdirAll(filepath.Join(a.Folder, "Contents", path), 0o700); err != nil {
		a.desktop.t.Fatal(err)
	}
}

// LaunchPanelService starts the process that draws a sandboxed app's file panels, for Node.DrawnBy.
func (d *Desktop) LaunchPanelService() *App {
	a := d.Launch("Open and Save Panel Service", "com.apple.appkit.xpc.openAndSavePanelService")
	d.Do(func() { a.Folder += ".xpc" })
	return a
}
