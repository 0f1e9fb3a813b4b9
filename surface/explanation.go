package surface

// Explanation says what a surface's status rests on.
type Explanation struct {
	Status Status `json:"status"`
	// Because names the fact or the rule that decided.
	Because string `json:"because"`
	Facts   []Fact `json:"facts"`
	// Screen is a terminal's screen with its facts, to be saved as JSON. It is nil for other surfaces.
	Screen any `json:"-"`
}

// Fact is one thing that is known of a surface. Several may have the same name.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Add appends a fact, unless its value is empty.
func (e *Explanation) Add(name, value string) {
	if value != "" {
		e.Facts = append(e.Facts, Fact{Name: name, Value: value})
	}
}
