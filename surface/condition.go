package surface

import "slices"

// Condition is a short phrase that is worth knowing before acting on a surface.
// An adapter may add any, but only these constants have a meaning to the code.
type Condition string

// The conditions that change what Action does.
const (
	PasswordPrompt   Condition = "password prompt"
	PermissionPrompt Condition = "permission prompt"
	CredentialPrompt Condition = "credential prompt"
	Alert            Condition = "alert"
	FileDialog       Condition = "file dialog"
	FileManager      Condition = "file manager"
	Minimized        Condition = "minimized"
	NoAccessibility  Condition = "no accessibility"
)

// Is reports whether the surface is in a condition.
func (s Surface) Is(condition Condition) bool { return slices.Contains(s.Conditions, condition) }

// ConditionTexts returns the surface's conditions for display.
func (s Surface) ConditionTexts() []string {
	texts := make([]string, len(s.Conditions))
	for i, condition := range s.Conditions {
		texts[i] = string(condition)
	}
	return texts
}
