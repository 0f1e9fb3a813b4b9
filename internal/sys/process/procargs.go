package process

import (
	"encoding/binary"
	"slices"
	"strings"
)

// splitProcargs reads macOS's kern.procargs2: the argument count, the
// executable's path, padding, the arguments, the environment, an empty string.
func splitProcargs(data []byte) (args, environ []string) {
	if len(data) < 4 {
		return nil, nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(int(binary.LittleEndian.Uint32(data)), len(words))
	args = words[:count]
	environ = words[count:]
	if end := slices.Index(environ, ""); end >= 0 {
		environ = environ[:end]
	}
	return args, environ
}
