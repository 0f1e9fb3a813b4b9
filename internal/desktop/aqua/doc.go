// Package aqua says whether the program may use a Mac's desktop.
//
// On Linux, a test keeps away from the person's desktop by naming no display. A Mac has no such name, so its tests are
// built with the tag nodesktop, and then behave as on Linux without a display.
package aqua
