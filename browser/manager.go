package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
)

// Manager looks after browsers and their profiles.
type Manager interface {
	Open(ctx context.Context, request OpenRequest) (*Opened, error)
	TabsOf(ctx context.Context, session string) ([]string, error)

	Attach(ctx context.Context, request AttachRequest, unpaired func(Attachment)) (Attachment, error)
	Detach(ctx context.Context, dryRun bool) (Attachment, error)

	Profiles(ctx context.Context) []Profile
	CreateProfile(engine, name string) (Profile, error)
	LaunchProfile(engine, name, url string) (Profile, error)
	RemoveProfile(engine, name string) (Profile, error)
	ImportCookies(ctx context.Context, request CookieRequest) (CookieImport, error)
}

// OpenRequest asks for a new tab.
type OpenRequest struct {
	// URL may leave out its scheme, or be the path of a file.
	URL string
	// Engine is "chrome" unless it is set.
	Engine string
	// Profile is "default" unless it is set, or "headless" with Headless. "attached" is the person's own browser.
	Profile string
	// Headless shows no window. Without a display there is none either way.
	Headless bool
	// Beside, if set, is the id of a page whose browser gets the tab. It replaces Engine, Profile and Headless.
	Beside string
	// Session owns the tab.
	Session string
	// DryRun checks the request, and opens nothing.
	DryRun bool
}

// Opened is a new tab.
type Opened struct {
	Surface surface.Surface `json:"surface,omitzero"`
	// Dialog is one that the page raised as it loaded.
	Dialog *surface.Dialog `json:"dialog,omitempty"`
	// Effects has no account of the tree.
	Effects *surface.Effects `json:"effects,omitempty"`
	DryRun  bool             `json:"dry_run,omitempty"`
	// Warnings say what went wrong in opening the tab, or will not work in it.
	Warnings []string `json:"warnings,omitempty"`
}

// AttachRequest names a browser that the person runs. All of it is optional.
type AttachRequest struct {
	// Browser is "chrome" or "chromium".
	Browser string
	// DataDir is the browser's --user-data-dir, if it was given one.
	DataDir string
	// Profile is one of Action's, to be seen while it is launched for signing in.
	Profile string
	// DryRun writes nothing.
	DryRun bool
}

// Attachment is the state of the person's own browser.
type Attachment struct {
	App     string `json:"app,omitempty"`
	DataDir string `json:"data_dir,omitempty"`
	// Extension is the folder to load in the browser. It is empty for a profile of Action's, which has it loaded.
	Extension    string `json:"extension,omitempty"`
	HostManifest string `json:"host_manifest,omitempty"`
	// Paired is set while the extension answers.
	Paired bool `json:"paired"`
	Tabs   int  `json:"tabs"`
	DryRun bool `json:"dry_run,omitempty"`
}

// Profile is a browser's folder of cookies and settings, kept by Action apart from the person's own.
type Profile struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
	Path   string `json:"path"`
	// Open is set while Action has tabs in it.
	Open bool `json:"open"`
}

// CookieRequest asks for some cookies of the person's Chrome in a profile of Action's.
type CookieRequest struct {
	// From is the source profile's name or path. Browser, "chrome" or "chromium", is optional.
	From, Browser string
	// Domains is required, and each covers its subdomains. Names, if any, narrows it.
	Domains, Names []string
	// Profile is "default" unless it is set.
	Profile string
	// DryRun lists the cookies. It asks for no key, and writes nothing.
	DryRun bool
}

// CookieImport says what was copied, and never holds a value.
type CookieImport struct {
	From    string           `json:"from"`
	Profile string           `json:"profile"`
	Cookies []ImportedCookie `json:"cookies"`
	// Parents are domains above the allowed ones. Their cookies are sent to the allowed sites too, and were not copied.
	Parents []string `json:"parents,omitempty"`
	DryRun  bool     `json:"dry_run,omitempty"`
}

// ImportedCookie names a cookie.
type ImportedCookie struct {
	Domain string `json:"domain"`
	Name   string `json:"name"`
	Path   string `json:"path"`
	// Expires is zero for a session cookie, whose copy lasts a day.
	Expires time.Time `json:"expires,omitzero"`
}
