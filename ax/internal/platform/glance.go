package platform

import "context"

// Glancer is a backend on which a window's own controls cost much less than all of its tree.
type Glancer interface {
	// Glance is Read without the app's menus, and without switching on a tree for its pages.
	Glance(ctx context.Context, id string) (Window, *Element, error)
}

// Glance reads enough to tell what kind of window it is.
func Glance(ctx context.Context, backend Backend, id string) (Window, *Element, error) {
	if glancer, ok := backend.(Glancer); ok {
		return glancer.Glance(ctx, id)
	}
	return backend.Read(ctx, id)
}
