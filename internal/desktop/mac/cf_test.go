package mac_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/surface"
)

func openCF(t *testing.T) (*mactest.Library, *mac.CF) {
	library := mactest.Build(t)
	cf, err := mac.OpenCF(library.Paths)
	if err != nil {
		t.Fatal(err)
	}
	return library, cf
}

func TestValuesSurviveTheTripThroughC(t *testing.T) {
	_, cf := openCF(t)
	rapid.Check(t, func(t *rapid.T) {
		text, number := rapid.String().Draw(t, "text"), rapid.Float64().Draw(t, "number")
		first, second := cf.NewString(text), cf.NewNumber(number)
		array := cf.NewArray(first, second, cf.True)
		cf.Release(first, second)
		defer cf.Release(array)
		items, _ := cf.Items(array)
		gotText, _ := cf.String(items[0])
		gotNumber, _ := cf.Number(items[1])
		if flag, _ := cf.Number(items[2]); gotText != text || gotNumber != number || flag != 1 {
			t.Fatalf("got %q, %v, %v", gotText, gotNumber, flag)
		}
	})
}

func TestNullsAndWrongTypesNeverReachC(t *testing.T) {
	_, cf := openCF(t)
	empty := cf.NewArray()
	defer cf.Release(empty, cf.Retain(0))
	for _, ref := range []mac.Ref{0, empty} {
		_, isText := cf.String(ref)
		_, isNumber := cf.Number(ref)
		if isText || isNumber || cf.Lookup(ref, "key") != 0 || cf.Equal(ref, 0) {
			t.Errorf("%v was read as something else", ref)
		}
	}
}

func TestTheStandInNoticesALeakAndADoubleRelease(t *testing.T) {
	library, cf := openCF(t)
	text := cf.NewString("x")
	if library.Live() != 1 {
		t.Errorf("%d objects are alive", library.Live())
	}
	cf.Release(text, text)
	if faults := library.TakeFaults(); faults != "CFRelease: already released\n" {
		t.Errorf("got %q", faults)
	}
}

func TestWhatDoesNotLoadIsNamed(t *testing.T) {
	if _, err := mac.OpenCF(mac.AllIn("/nowhere")); surface.CodeOf(err) != surface.PlatformNotSupported || !strings.Contains(err.Error(), "CoreFoundation") {
		t.Errorf("got %v", err)
	}
	var optional, needed func()
	library := mactest.Build(t).Paths.Open("Kit")
	library.OptionalFunc(&optional, "Maybe")
	library.Func(&needed, "First")
	library.Constant("kSecond")
	if err := library.Err(); err == nil || !strings.HasPrefix(err.Error(), "Kit lacks First, kSecond ") || optional != nil {
		t.Errorf("got %v", err)
	}
}
