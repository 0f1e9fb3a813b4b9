package atspi

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
)

const (
	javaSwitch = "Java needs its ATK wrapper. Install that (libatk-wrapper-java-jni on Debian and Ubuntu), and start the app with " +
		"JAVA_TOOL_OPTIONS='-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper'. " +
		"That serves Swing and AWT, but not JavaFX."
	qtSwitch       = "Qt: restart it, with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1."
	firefoxSwitch  = "Firefox: start it with GNOME_ACCESSIBILITY=1."
	chromiumSwitch = "Chromium and Electron: start it with ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility."
	gtkSwitch      = "GTK: it is not on this accessibility bus. Restart it from this desktop session, as your own user."
	noToolkit      = "It uses no toolkit that is known to have a tree. Keys, the pointer and capture need none."
	// anySwitch is for a process that cannot be looked at.
	anySwitch = "GTK: unset NO_AT_BRIDGE and GTK_A11Y. " + qtSwitch + " " + firefoxSwitch + " " + chromiumSwitch + " " + javaSwitch
)

// howToGetTree says what a process without a tree needs.
func howToGetTree(pid int) string {
	folder := "/proc/" + strconv.Itoa(pid)
	mapped, err := os.ReadFile(folder + "/maps")
	if err != nil || len(mapped) == 0 {
		return anySwitch
	}
	environment, _ := os.ReadFile(folder + "/environ")
	return switchFor(mapped, strings.Split(string(environment), "\x00"))
}

// switchFor goes by the files that a process has mapped. GTK comes last, since the others load it for their looks.
func switchFor(mapped []byte, environment []string) string {
	uses := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(mapped, []byte(name)) })
	}
	var blockers []string
	for _, setting := range []string{"NO_AT_BRIDGE=1", "GTK_A11Y=none"} {
		if slices.Contains(environment, setting) {
			blockers = append(blockers, setting)
		}
	}
	switch {
	case uses("/libawt", "/libglass"):
		return javaSwitch
	case uses("/libQt5Gui", "/libQt6Gui"):
		return qtSwitch
	case len(blockers) > 0 && uses("/libgtk-"):
		return "It was started with " + strings.Join(blockers, " and ") + ". Start it without."
	case uses("/libxul"):
		return firefoxSwitch
	case uses("/resources.pak", "v8_context_snapshot"):
		return chromiumSwitch
	case uses("/libgtk-"):
		return gtkSwitch
	}
	return noToolkit
}
