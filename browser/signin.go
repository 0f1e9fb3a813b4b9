package browser

import (
	"github.com/action-tui/action/browser/internal/driver"
)

// signInWarnings tell of a page that has stopped at its server's request for a name and a password.
func signInWarnings(tab driver.Tab) []string {
	if !tab.SignIn {
		return nil
	}
	failure := driver.SignInNeeded(tab.Headless)
	return []string{failure.Message + ". " + failure.Suggestion}
}
