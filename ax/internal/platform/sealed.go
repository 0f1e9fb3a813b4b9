package platform

import "github.com/action-tui/action/internal/desktop/input"

// Sealed carries a backend through a user's program. It has no methods, so that Backend stays free to change.
type Sealed struct {
	backend Backend
	driver  input.Driver
}

// Seal joins a backend with its platform's keyboard and pointer, which may be nil.
func Seal(backend Backend, driver input.Driver) Sealed { return Sealed{backend, driver} }

// Unseal undoes Seal.
func Unseal(s Sealed) (Backend, input.Driver) { return s.backend, s.driver }
