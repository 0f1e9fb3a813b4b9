//go:build darwin && !nodesktop

package aqua

// InUse is set on a Mac, unless the build has the tag nodesktop.
const InUse = true
