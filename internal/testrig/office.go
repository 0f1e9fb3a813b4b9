package testrig

import (
	"os"
	"path/filepath"
	"regexp"
)

// officeSettings turn off LibreOffice's update checks, crash reports and greetings.
const officeSettings = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="CrashReport"><value>false</value></prop>
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop><prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Save/Document"><prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Jobs/Jobs/org.openoffice.Office.Jobs:Job['UpdateCheck']/Arguments">
<prop oor:name="AutoCheckEnabled" oor:type="xs:boolean"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>`

// OpenInOffice writes a file in the desktop's folder, opens it in LibreOffice with a private profile, and returns its path.
func (d *Desktop) OpenInOffice(name, content string, flags ...string) string {
	d.t.Helper()
	path := filepath.Join(d.Dir, name)
	settings := filepath.Join(d.Dir, ".config", "libreoffice", "4", "user", "registrymodifications.xcu")
	if err := os.MkdirAll(filepath.Dir(settings), 0o700); err != nil {
		d.t.Fatal(err)
	}
	for file, text := range map[string]string{path: content, settings: officeSettings} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			d.t.Fatal(err)
		}
	}
	office := d.Command("soffice", append(flags, "--norestore", "--nologo", path)...)
	office.Env = append(office.Env, "SAL_USE_VCLPLUGIN=gtk3")
	d.Start(office)
	d.Run("timeout", "2m", "xdotool", "search", "--sync", "--onlyvisible", "--name", regexp.QuoteMeta(name+" - LibreOffice"))
	return path
}
