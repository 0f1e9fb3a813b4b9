package process

import (
	"encoding/binary"
	"slices"
	"strings"
)

// loaderKeys start the strings that the kernel puts after the environment. Nothing need come between, and the C library blanks some.
var loaderKeys = []string{"pfz", "stack_guard", "malloc_entropy", "ptr_munge", "main_stack", "executable_file"}

// splitProcargs reads macOS's kern.procargs2: the argument count, the
// executable's path, padding, the arguments, the environment, and strings for the loader.
func splitProcargs(data []byte) (args, environ []string) {
	if len(data) < 4 {
		return nil, nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(int(binary.LittleEndian.Uint32(data)), len(words))
	args = words[:count]
	environ = words[count:]
	// A program that gives itself a title, as npm does, blanks the rest of its arguments.
	for len(environ) > 0 && environ[0] == "" {
		environ = environ[1:]
	}
	if end := slices.IndexFunc(environ, endsEnvironment); end >= 0 {
		environ = environ[:end]
	}
	return args, environ
}

func endsEnvironment(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return entry == "" || slices.Contains(loaderKeys, name)
}
