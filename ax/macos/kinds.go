package macos

import (
	"slices"
	"strings"

	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

// promptApps show their dialogs above the Dock.
var promptApps = []string{
	"com.apple.SecurityAgent", "com.apple.UserNotificationCenter", "com.apple.coreservices.uiagent",
	"com.apple.accessibility.universalAccessAuthWarn", "com.apple.LocalAuthentication.UIAgent", "com.apple.FollowUpUI",
}

// mayBeListed leaves out the many helper processes, which own windows and never answer.
func (a *app) mayBeListed(w windowserver.Window) bool {
	switch {
	case !w.IsSizeable() || w.Layer < 0:
		return false
	case !w.OnScreen:
		return w.Layer == 0 && strings.HasSuffix(a.folder, ".app")
	}
	return w.Layer < windowserver.DockLayer && !strings.HasSuffix(a.folder, ".xpc") || slices.Contains(promptApps, a.bundle)
}

// isWorthAsking adds the apps that live in the menu bar or behind a hotkey, whose windows are as high as menus.
func (a *app) isWorthAsking(w windowserver.Window) bool {
	isInstalled := strings.HasSuffix(a.folder, ".app") && !strings.HasPrefix(a.folder, "/System/")
	return a.mayBeListed(w) || isInstalled && w.OnScreen && w.IsSizeable() && w.Layer >= 0 && w.Layer < windowserver.OverlayLayer
}

// isBadge reports what apps list as a window and nobody would call one: a tooltip, or the Caps Lock and screen sharing marks.
func isBadge(values axapi.Values) bool {
	const largest = 100
	frame, placed := values.Frame()
	return placed && max(frame.W, frame.H) < largest && values.Text("AXRole") == "AXWindow" &&
		values.Text("AXSubrole") != "AXStandardWindow" && !values.True("AXModal")
}

// mayAsk reports a window whose tree has to be read to tell whether it is a dialog.
func mayAsk(values axapi.Values) bool { return hasDialogSubrole(values) || offersAnswer(values) }

// hasDialogSubrole proves little. Launchers, notices, settings and windows without a title bar have it too.
func hasDialogSubrole(values axapi.Values) bool {
	return strings.HasSuffix(values.Text("AXSubrole"), "Dialog")
}

// offersAnswer reports a window that Return or Escape answers. An ordinary one may have such a button beside its close button.
func offersAnswer(values axapi.Values) bool {
	hasAnswer := values.Element("AXDefaultButton") != nil || values.Element("AXCancelButton") != nil
	return hasAnswer && (hasDialogSubrole(values) || values.Element("AXCloseButton") == nil)
}

// windowRole returns the role of a tree's root. A dialog that only asks a question is an alertdialog, whose refs depend on its text.
func (n *node) windowRole() surface.Role {
	w := n.window
	isAnswer := func(inner *node) bool { return strings.HasPrefix(inner.values.Text("AXIdentifier"), "action-button-") }
	isDialog := w.Modal || w.offersAnswer || w.Dialog && (isPanel(n.values) || slices.Contains(promptApps, w.BundleID))
	switch {
	case (w.Modal || w.Dialog) && n.find(isAnswer) != nil, isDialog && (n.subrole == "AXSystemDialog" || n.subrole == "AXApplicationAlertDialog"):
		return "alertdialog"
	case isDialog:
		return surface.RoleDialog
	}
	return surface.RoleWindow
}
