// Package editors has one sub-package for each editor or agent console. Each
// shows its program as a surface, and reaches it through the program's own channel.
package editors
