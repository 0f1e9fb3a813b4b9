package surface

// These interfaces are for an adapter that works through another one, which it must not import.
// Nothing in them is optional, so the outer adapter need not test for it, and cannot forget to.
// As with Adapter, every method may be called from several goroutines at once.

// Actor is an adapter with every way to refuse a step.
type Actor interface {
	Adapter
	Guard
	Router
	Checker
}

// Sensor keeps track of what has been observed. It changes nothing.
type Sensor interface {
	Refresher
	Placer
	Watcher
	FocusSensor
}

// Desktop is the accessibility adapter, as other adapters see it.
//
// Its surfaces are windows, with the app's name in App. A terminal in a window's
// tree has RoleTerminal or the native role AXTextArea, and its text is the Value.
// Keys and text for whatever has a window's focus are a step whose Target is the
// root; its routes on ChannelNative and ChannelHID are the keyboard's.
type Desktop interface {
	Actor
	Lister
	Sensor
}

// Panes is the tmux adapter, as the editors and agents that run in its panes see it.
// A surface's PID is that of the pane's first process.
type Panes interface {
	Actor
	Lister
}
