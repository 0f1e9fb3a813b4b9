// Package terminals has what the settings share with the adapters in its folders.
package terminals

import "github.com/action-tui/action/terminals/internal/rules"

// Rules are the user's own rules for a terminal's status.
type Rules = rules.Set
