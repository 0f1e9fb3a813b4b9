package app

import "github.com/action-tui/action/browser"

// camofoxConfig reads the [camofox] table.
func camofoxConfig(value any) (*browser.Camofox, error) {
	var c browser.Camofox
	err := readTable("camofox", value, map[string]any{"host": &c.Host, "port": &c.Port, "session": &c.Session, "access_key_env": &c.KeyVariable})
	if err != nil {
		return nil, err
	}
	return &c, c.Validate()
}
