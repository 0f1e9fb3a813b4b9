package page

import "strings"

// deepestClosedRoot bounds how many closed shadow roots, one inside another, a single observation opens.
const deepestClosedRoot = 16

// ObserveProbing is the script's "observe" for a driver that can see closed shadow roots. call runs a method with the
// observation's request. probe hands the script the roots of its "takeSuspectedHosts", and reports whether there were any.
func ObserveProbing(call func(method string) (string, error), probe func() (bool, error)) (string, error) {
	for depth := 0; ; depth++ {
		text, err := call("observeProbing")
		lines, hasSuspects := strings.CutPrefix(text, "?")
		if err != nil || !hasSuspects || depth == deepestClosedRoot {
			return lines, err
		}
		found, err := probe()
		if err != nil || !found {
			return lines, err
		}
	}
}
