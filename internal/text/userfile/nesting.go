package userfile

import "github.com/action-tui/action/surface"

const deepest = 64

// CheckNesting refuses a decoded document whose tables and lists go more than 64 deep.
func CheckNesting(name string, document any) error {
	if tooDeep(document, deepest) {
		return surface.Errorf(surface.InvalidArgs, "%s is nested more than %d deep", name, deepest)
	}
	return nil
}

func tooDeep(value any, room int) bool {
	var inside []any
	switch value := value.(type) {
	case []any:
		inside = value
	case map[string]any:
		for _, item := range value {
			inside = append(inside, item)
		}
	default:
		return false
	}
	for _, item := range inside {
		if room == 0 || tooDeep(item, room-1) {
			return true
		}
	}
	return room == 0
}
