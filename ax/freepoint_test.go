package ax

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/action-tui/action/surface"
)

func TestASpotIsInTheContainerAndOnNoControl(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The folder's own line is at the top, and its children are anywhere below.
	shown := image.Rect(0, 0, 200, 200)
	for range 500 {
		folder := &surface.Node{Role: roleTreeItem, Name: "src"}
		for range random.IntN(8) {
			rect := surface.Rect{X: random.IntN(200) - 50, Y: 20 + random.IntN(180), W: 1 + random.IntN(300), H: 1 + random.IntN(200)}
			folder.Children = append(folder.Children, &surface.Node{Role: roleTreeItem, Name: "src", Rect: &rect})
		}
		spot, found := freePoint(folder, shown, image.Pt(100, 100))
		if !found || !spot.In(shown) {
			t.Fatalf("got %v, %t", spot, found)
		}
		for _, child := range folder.Children {
			if spot.In(child.Rect.Bounds()) {
				t.Fatalf("%v is on the child at %v", spot, child.Rect)
			}
		}
	}
}
