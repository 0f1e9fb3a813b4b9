package process

import "slices"

// socket is a TCP socket.
type socket struct {
	port    int
	listens bool
}

// Ports returns the TCP ports that the processes listen on, in order.
func Ports(pids []int) (ports []int) {
	for _, pid := range pids {
		for _, s := range socketsOf(pid) {
			if s.listens {
				ports = append(ports, s.port)
			}
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}
