package screen

import (
	"net/netip"
	"strings"
)

// findAddresses finds IPv4 and IPv6 addresses, with their port or prefix length.
func findAddresses(text string) []found {
	if strings.Count(text, ".") < 3 && strings.Count(text, ":") < 2 {
		return nil
	}
	var addresses []found
	for start := 0; start < len(text); start++ {
		length := len(text[start:]) - len(strings.TrimLeft(text[start:], "0123456789abcdefABCDEF.:[]/"))
		end := start + length
		joined := start > 0 && isWordByte(text[start-1]) || end < len(text) && isWordByte(text[end])
		if length >= 3 && !joined {
			if from, to := addressIn(text[start:end]); to > 0 {
				addresses = append(addresses, found{role: "ip", name: text[start+from : start+to], start: start + from, end: start + to})
			}
		} else if colon := strings.IndexByte(text[start:end], ':'); joined && colon >= 0 && strings.Contains(text[start:end], ".") {
			// As in "host:10.0.0.1".
			end = start + colon + 1
			if from, to := addressIn(text[end : start+length]); to > 0 && strings.Count(text[end:end+to], ".") == 3 {
				addresses = append(addresses, found{role: "ip", name: text[end+from : end+to], start: end + from, end: end + to})
			}
			end = start + length
		}
		start = end
	}
	return addresses
}

func isWordByte(c byte) bool { return isASCIILetter(c) || isDigit(c) || c == '_' }

func addressIn(run string) (from, to int) {
	if strings.Count(run, ".") < 3 && strings.Count(run, ":") < 2 || !strings.ContainsAny(run, "0123456789") {
		return 0, 0
	}
	for _, candidate := range []string{run, strings.TrimRight(run, ".:/"), strings.Trim(run, ".:/[]")} {
		_, notAddress := netip.ParseAddr(candidate)
		_, notWithPort := netip.ParseAddrPort(candidate)
		_, notPrefix := netip.ParsePrefix(candidate)
		if notAddress == nil || notWithPort == nil || notPrefix == nil {
			from = strings.Index(run, candidate)
			return from, from + len(candidate)
		}
	}
	return 0, 0
}
