package browser

import (
	"strings"
	"testing"

	"github.com/action-tui/action/browser/internal/driver"
)

func TestCamofoxDefaults(t *testing.T) {
	t.Setenv("CAMOFOX_ACCESS_KEY", " usual\n")
	t.Setenv("OTHER_KEY", "other")
	for settings, want := range map[*Camofox]driver.Service{
		nil: {Address: "127.0.0.1:9378", Session: "general", Key: "usual"},
		{Host: "::1", Port: 4000, Session: "work", KeyVariable: "OTHER_KEY"}: {Address: "[::1]:4000", Session: "work", Key: "other"},
	} {
		if got := settings.service(); got != want {
			t.Errorf("%+v gives %+v", settings, got)
		}
	}
}

func TestCamofoxSettingsAreChecked(t *testing.T) {
	for settings, good := range map[Camofox]bool{
		{}: true, {Host: "LocalHost"}: true, {Host: "::1"}: true,
		{Host: "192.0.2.1"}: false, {Host: "0.0.0.0"}: false, {Host: "localhost.example"}: false, {Host: "http://127.0.0.1"}: false,
		{Port: 65536}: false, {KeyVariable: "a-secret-key"}: false,
	} {
		if err := settings.Validate(); (err == nil) != good || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v gives %v", settings, err)
		}
	}
}
