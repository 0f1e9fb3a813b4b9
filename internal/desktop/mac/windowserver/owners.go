package windowserver

import "slices"

// Owners returns the processes that have windows under one of these app names.
func (s *Server) Owners(apps ...string) (pids []int) {
	windows, _ := s.Windows()
	for _, w := range windows {
		if slices.Contains(apps, w.App) && !slices.Contains(pids, w.PID) {
			pids = append(pids, w.PID)
		}
	}
	return pids
}
