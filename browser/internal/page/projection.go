package page

// Projection is where a frame's content starts, and how much larger it is drawn than it is laid out.
type Projection struct {
	X, Y, ScaleX, ScaleY float64
	// Turned is set for a frame that is rotated, skewed or mirrored, which the other fields cannot describe.
	Turned bool
}

// Through returns the projection of a frame inside this one.
func (p Projection) Through(inner Projection) Projection {
	return Projection{
		X: p.X + inner.X*p.ScaleX, Y: p.Y + inner.Y*p.ScaleY,
		ScaleX: p.ScaleX * inner.ScaleX, ScaleY: p.ScaleY * inner.ScaleY, Turned: p.Turned || inner.Turned,
	}
}

// Into returns where a point outside the frame lies in it.
func (p Projection) Into(at Point) Point {
	return Point{X: (at.X - p.X) / p.ScaleX, Y: (at.Y - p.Y) / p.ScaleY}
}
