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

const (
	keptSnapshots = 64
	// Version 1 had every target's name, and no subjects.
	snapshotVersion = 2
)

// Snapshot is the stored part of a snapshot: what its refs stand for. It holds no values, and no name but a control's plain label.
type Snapshot struct {
	versioned
	ID       string    `json:"id"`
	TakenAt  time.Time `json:"taken_at"`
	Surfaces []Place   `json:"surfaces"`
	// Refs[0] is e1.
	Refs []Ref `json:"refs"`
	// Subjects are stored once, since most refs share theirs.
	Subjects []string `json:"subjects,omitempty"`
	// Asked is the question that a snapshot of one surface showed.
	Asked *Asked `json:"asked,omitempty"`

	subjectNumbers map[string]int
}

func (*Snapshot) newestVersion() int { return snapshotVersion }

// Place is a surface as long as the same process or document is behind it.
type Place struct {
	ID       string `json:"id"`
	Instance string `json:"instance"`
}

// Ref is one stored target.
type Ref struct {
	// Surface is a position in Snapshot.Surfaces.
	Surface int `json:"surface,omitempty"`
	// About counts Snapshot.Subjects from 1, and is 0 for none.
	About int `json:"about,omitempty"`
	Identity
}

// Identity is what must still hold for a ref to resolve. The engine gives the fields their meaning.
type Identity struct {
	Role        surface.Role `json:"role"`
	Name        string       `json:"name,omitempty"`
	NameDigest  string       `json:"name_digest,omitempty"`
	Handle      string       `json:"handle,omitempty"`
	Context     string       `json:"context"`
	Anchor      string       `json:"anchor"`
	Up          int          `json:"up,omitempty"`
	Beside      bool         `json:"beside,omitempty"`
	HadTwins    bool         `json:"had_twins,omitempty"`
	NeedsHandle bool         `json:"needs_handle,omitempty"`
	Wider       int          `json:"wider,omitempty"`
}

// NewSnapshot returns an empty snapshot with a fresh id.
func NewSnapshot() *Snapshot {
	return &Snapshot{versioned: versioned{snapshotVersion}, ID: "s" + randomID(7), TakenAt: time.Now().UTC(), subjectNumbers: map[string]int{}}
}

// Add appends a target and returns its ref.
func (s *Snapshot) Add(place Place, identity Identity, subject string) string {
	if !slices.Contains(s.Surfaces, place) {
		s.Surfaces = append(s.Surfaces, place)
	}
	if subject != "" && s.subjectNumbers[subject] == 0 {
		s.Subjects = append(s.Subjects, subject)
		s.subjectNumbers[subject] = len(s.Subjects)
	}
	s.Refs = append(s.Refs, Ref{Surface: slices.Index(s.Surfaces, place), About: s.subjectNumbers[subject], Identity: identity})
	return s.Name(len(s.Refs))
}

// SubjectOf returns what a ref's control was about, or "".
func (s *Snapshot) SubjectOf(ref Ref) string {
	if ref.About == 0 {
		return ""
	}
	return s.Subjects[ref.About-1]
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
	// A run of finds must not push out a snapshot that bare refs use.
	prune(filepath.Join(folder, "snapshots"), keptSnapshots, func() []string { return append(latestSnapshots(folder), snapshot.ID+".json") })
	return nil
}

func snapshotPath(folder, id string) string { return filepath.Join(folder, "snapshots", id+".json") }

// Load returns the snapshot with this id, whichever session took it, or the
// caller's own latest if id is empty.
func (s *Store) Load(who Caller, id string) (*Snapshot, error) {
	session, err := s.Resolve(who.Session)
	if err != nil {
		return nil, err
	}
	folder := s.folderOf(session)
	if id == "" {
		latest, err := s.Latest(who)
		if err != nil {
			return nil, err
		}
		id = latest.Snapshot
		if id == "" {
			return nil, surface.Errorf(surface.SnapshotNotFound, "%s has no snapshot yet", who.Describe()).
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
	if !isPlainName(id) {
		folders = nil
	}
	for _, folder := range folders {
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
	if slices.ContainsFunc(snapshot.Refs, func(ref Ref) bool {
		return ref.Surface < 0 || ref.Surface >= len(snapshot.Surfaces) || ref.About < 0 || ref.About > len(snapshot.Subjects)
	}) {
		return nil, damaged(path)
	}
	return &snapshot, nil
}
