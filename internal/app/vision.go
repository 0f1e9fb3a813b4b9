package app

import (
	"github.com/action-tui/action/internal/media/chat"
	"github.com/action-tui/action/internal/media/vision"
	"github.com/action-tui/action/surface"
)

func tesseract() vision.Tesseract { return vision.Tesseract{Program: "tesseract"} }

// visionModel reads the [vision] table.
func visionModel(value any) (surface.VisionModel, error) {
	model, err := readModel("vision", value)
	if err != nil {
		return nil, err
	}
	return vision.Model(model), vision.Model(model).Check()
}

func readModel(table string, value any) (model chat.Model, err error) {
	err = readTable(table, value, map[string]any{
		"endpoint": &model.Endpoint, "model": &model.Name, "api_key_env": &model.KeyVariable, "allow_remote": &model.AllowRemote,
	})
	return model, err
}
