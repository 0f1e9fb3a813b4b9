package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/action-tui/action/surface"
)

const keptSnapshots = 64

// Snapshot is the stored part of a snapshot: what its refs stand for. It holds no values.
type Snapshot struct {
	versioned
	ID       string    `json:"id"`
	TakenAt  time.Time `json:"taken_at"`
	Surfaces []Place   `json:"surfaces"`
	// Refs[0] is e1.
	Refs []Ref `json:"refs"`
}

// Place is a surface as long as the same process or document is behind it.
type Place struct {
	ID       string `json:"id"`
	Instance string `json:"instance"`
}

// Ref is one stored target.
type Ref struct {
	// Surface is a position in Snapshot.Surfaces.
	Surface int `json:"surface,omitempty"`
	Identity
}

// Identity is what must still hold for a ref to resolve. The engine gives the fields their meaning.
type Identity struct {
	Role        surface.Role `json:"role"`
	Name        string       `json:"name,omitempty"`
	Handle      string       `json:"handle,omitempty"`
	Context     string       `json:"context"`
	Anchor      string       `json:"anchor"`
	Up          int          `json:"up,omitempty"`
	Beside      bool         `json:"beside,omitempty"`
	HadTwins    bool         `json:"had_twins,omitempty"`
	NeedsHandle bool         `json:"needs_handle,omitempty"`
	Wider       int          `json:"wider,omitempty"`
}

// Latest is what a session's bare refs and unnamed surface refer to.
type Latest struct {
	Snapshot string `json:"snapshot,omitempty"`
	Surface  string `json:"surface,omitempty"`
}

type latestFile struct {
	versioned
	Latest
}

// NewSnapshot returns an empty snapshot with a fresh id.
func NewSnapshot() *Snapshot {
	return &Snapshot{versioned: versioned{formatVersion}, ID: "s" + randomID(7), TakenAt: time.Now().UTC()}
}

// Add appends a target and returns its ref.
func (s *Snapshot) Add(place Place, identity Identity) string {
	at := slices.Index(s.Surfaces, place)
	if at < 0 {
		at, s.Surfaces = len(s.Surfaces), append(s.Surfaces, place)
	}
	s.Refs = append(s.Refs, Ref{Surface: at, Identity: identity})
	return s.Name(len(s.Refs))
}

// Name returns the full form of a ref, which works from any session.
func (s *Snapshot) Name(number int) string { return "@" + s.ID + ":e" + strconv.Itoa(number) }

// Save stores a snapshot under a session, and drops its oldest past 64.
func (s *Store) Save(session string, snapshot *Snapshot) error {
	folder, err := s.folder(session)
	if err != nil {
		return err
	}
	if err := writeFile(snapshotPath(folder, snapshot.ID), snapshot); err != nil {
		return err
	}
	s.prune(session, folder, snapshot.ID)
	return nil
}

func snapshotPath(folder, id string) string { return filepath.Join(folder, "snapshots", id+".json") }

func latestPath(folder string) string { return filepath.Join(folder, "latest.json") }

// prune is best effort: another process may be doing the same.
func (s *Store) prune(session, folder, newest string) {
	dir := filepath.Join(folder, "snapshots")
	entries, _ := os.ReadDir(dir)
	if len(entries) <= keptSnapshots {
		return
	}
	// A run of finds must not push out the snapshot that bare refs use.
	latest, _ := s.Latest(session)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != latest.Snapshot+".json" && entry.Name() != newest+".json" {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files[:min(len(files), len(entries)-keptSnapshots)] {
		_ = os.Remove(filepath.Join(dir, file.Name()))
	}
}

// Load returns the snapshot with this id, whichever session took it, or the
// session's own latest if id is empty.
func (s *Store) Load(session, id string) (*Snapshot, error) {
	session, err := s.Resolve(session)
	if err != nil {
		return nil, err
	}
	folder := s.folderOf(session)
	if id == "" {
		latest, err := s.Latest(session)
		if err != nil {
			return nil, err
		}
		if id = latest.Snapshot; id == "" {
			return nil, surface.Errorf(surface.SnapshotNotFound, "session %q has no snapshot yet", session).
				Suggest("Take one with `action-tui snapshot -s SURFACE`, or use a ref's full form, such as @s4k9x2:e3.")
		}
	}
	folders := []string{folder}
	others, _ := os.ReadDir(filepath.Dir(folder))
	for _, other := range others {
		if other.IsDir() {
			folders = append(folders, filepath.Join(filepath.Dir(folder), other.Name()))
		}
	}
	for _, folder := range folders {
		if !isPlainName(id) {
			break
		}
		if snapshot, err := loadSnapshot(snapshotPath(folder, id)); !errors.Is(err, fs.ErrNotExist) {
			return snapshot, err
		}
	}
	return nil, surface.Errorf(surface.SnapshotNotFound, "there is no snapshot %.80q", id).
		Suggest("A session keeps its last %d. Take a new one.", keptSnapshots)
}

func loadSnapshot(path string) (*Snapshot, error) {
	var snapshot Snapshot
	if err := readFile(path, &snapshot); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(snapshot.Refs, func(ref Ref) bool { return ref.Surface < 0 || ref.Surface >= len(snapshot.Surfaces) }) {
		return nil, damaged(path)
	}
	return &snapshot, nil
}

// Latest returns the zero value for a session that has done nothing yet.
func (s *Store) Latest(session string) (Latest, error) {
	folder, err := s.folder(session)
	if err != nil {
		return Latest{}, err
	}
	var file latestFile
	if err := readFile(latestPath(folder), &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Latest{}, err
	}
	return file.Latest, nil
}

// SetLatest replaces a damaged record, but not one of a newer format.
func (s *Store) SetLatest(session string, latest Latest) error {
	if _, err := s.Latest(session); err != nil && surface.CodeOf(err) != surface.SnapshotNotFound {
		return err
	}
	folder, err := s.folder(session)
	if err != nil {
		return err
	}
	return writeBy(swapIn, latestPath(folder), latestFile{versioned{formatVersion}, latest})
}
