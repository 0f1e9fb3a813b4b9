package testrig

import "path/filepath"

// ShowDeploys opens the window that the manual's examples act on, and returns the file that lists what it receives.
func (d *Desktop) ShowDeploys() (received string) {
	d.t.Helper()
	app := d.Spawn(d.Python("import gi; gi.require_version('Gtk', '3.0')"), filepath.Join(Root(), "internal", "testrig", "testdata", "deploys.py"))
	d.Window("Deploys")
	Until(d.t, "the window's tree", func() bool { return CLI{T: d.t, Env: d.Env}.Run("read", "Ship", "-s", "Deploys").Code == 0 })
	return app.Output
}
