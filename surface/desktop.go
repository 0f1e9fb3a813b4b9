package surface

// Desktop is what an adapter may ask of accessibility, which it must not import.
// The wiring passes the accessibility adapter itself.
//
// Its surfaces are windows, with the app's name in App. A terminal in a window's
// tree has RoleTerminal or the native role AXTextArea, and its text is the Value.
// Keys and text for whatever has a window's focus are a step whose Target is the
// root; its routes on ChannelNative and ChannelHID are the keyboard's.
type Desktop interface {
	Adapter
	Lister
	Router
}
