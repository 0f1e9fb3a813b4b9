package firefox

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/action-tui/action/surface"
)

// preferences returns the settings for every start. Firefox remembers each, so those that depend on driven are set both ways.
func preferences(driven bool) map[string]any {
	all := map[string]any{
		// Mozilla's recommended settings for automation would also lift the pop-up blocker, and let local files read each other.
		"remote.prefs.recommended": false,
		// A command that a navigation cuts short would otherwise run again on the next page.
		"remote.retry-on-abort": false,
		// Pages hold the focus without their window having the desktop's.
		"focusmanager.testmode":                               driven,
		"browser.tabs.loadDivertedInBackground":               driven,
		"browser.link.open_newwindow.restriction":             map[bool]int{true: 0, false: 2}[driven],
		"dom.successive_dialog_time_limit":                    0,
		"dom.input_events.security.minNumTicks":               0,
		"dom.input_events.security.minTimeElapsedInMS":        0,
		"dom.file.createInChild":                              driven,
		"browser.http.blank_page_with_error_response.enabled": true,
		// A page that comes back from memory sends no event for its load. -1 is the default.
		"browser.sessionhistory.max_total_viewers": map[bool]int{true: 0, false: -1}[driven],
		// A colour scheme from `browser resize` does not outlast a crash. 2 is the system's.
		"layout.css.prefers-color-scheme.content-override": 2,
		// The print preview stops its page, and keeps its tab from closing.
		"print.enabled": !driven,

		"browser.startup.page":                                        0,
		"browser.startup.homepage_override.mstone":                    "ignore",
		"toolkit.startup.max_resumed_crashes":                         -1,
		"browser.startup.couldRestoreSession.count":                   -1,
		"termsofuse.bypassNotification":                               true,
		"datareporting.policy.dataSubmissionPolicyBypassNotification": true,
		"app.update.disabledForTesting":                               true,
		"services.settings.server":                                    "data:,#remote-settings-dummy/v1",
		"telemetry.fog.test.localhost_port":                           -1,
		"network.trr.mode":                                            5,
		"browser.region.network.url":                                  "",
		"media.gmp-manager.url":                                       "data:,",
	}
	for _, name := range []string{
		// Telemetry and studies.
		"datareporting.healthreport.uploadEnabled", "datareporting.policy.dataSubmissionEnabled", "datareporting.usage.uploadEnabled",
		"toolkit.telemetry.enabled", "toolkit.telemetry.unified", "app.normandy.enabled", "app.shield.optoutstudies.enabled",
		"browser.discovery.enabled", "browser.tabs.crashReporting.sendReport",
		// Updates, and other requests that no page made.
		"app.update.auto", "extensions.update.enabled", "extensions.systemAddon.update.enabled", "extensions.getAddons.cache.enabled",
		"browser.search.update", "media.gmp-manager.updateEnabled", "browser.region.update.enabled", "dom.push.connection.enabled",
		"network.captive-portal-service.enabled", "network.connectivity-service.enabled", "browser.topsites.contile.enabled",
		"browser.safebrowsing.update.enabled", "browser.safebrowsing.downloads.remote.enabled", "browser.urlbar.quicksuggest.enabled",
		"browser.newtabpage.enabled", "browser.newtab.preload", "browser.newtabpage.activity-stream.feeds.system.topstories",
		"browser.newtabpage.activity-stream.feeds.system.topsites", "browser.newtabpage.activity-stream.showSponsoredTopSites",
		"browser.newtabpage.activity-stream.showSponsored", "browser.ml.enable", "security.certerrors.mitm.priming.enabled",
		// Pages and bubbles that nobody asked for.
		"browser.aboutwelcome.enabled", "browser.preonboarding.enabled", "browser.shell.checkDefaultBrowser", "browser.startup.blankWindow",
		"browser.sessionstore.resume_from_crash", "browser.newtabpage.activity-stream.asrouter.userprefs.cfr.features",
		"browser.newtabpage.activity-stream.asrouter.userprefs.cfr.addons", "browser.translations.automaticallyPopup",
		"signon.rememberSignons", "signon.autofillForms", "extensions.formautofill.addresses.enabled",
		"extensions.formautofill.creditCards.enabled", "browser.formfill.enable", "browser.download.alwaysOpenPanel", "browser.warnOnQuit",
		// Pages are worked on behind other windows.
		"browser.tabs.unloadOnLowMemory", "dom.ipc.processPriorityManager.enabled", "network.manage-offline-status",
	} {
		all[name] = false
	}
	return all
}

func writePreferences(profile string, driven bool) error {
	text := []byte("// Action writes this file at every start.\n")
	all := preferences(driven)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		value, _ := json.Marshal(all[name])
		text = fmt.Appendf(text, "user_pref(%q, %s);\n", name, value)
	}
	// The profile's lock is held, and Firefox has not started, so nothing reads half of it.
	if err := os.WriteFile(filepath.Join(profile, "user.js"), text, 0o600); err != nil {
		return surface.Errorf(surface.PermDenied, "cannot use the browser's profile: %v", err).Suggest("Point ACTION_HOME at a folder that you can write to.")
	}
	return nil
}
