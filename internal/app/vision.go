package app

import (
	"github.com/action-tui/action/internal/vision"
	"github.com/action-tui/action/surface"
)

func tesseract() vision.Tesseract { return vision.Tesseract{Program: "tesseract"} }

// visionModel reads the [vision] table.
func visionModel(value any) (surface.VisionModel, error) {
	var model vision.Model
	err := readTable("vision", value, map[string]any{
		"endpoint": &model.Endpoint, "model": &model.Name, "api_key_env": &model.KeyVariable, "allow_remote": &model.AllowRemote,
	})
	if err != nil {
		return nil, err
	}
	return model, model.Check()
}
