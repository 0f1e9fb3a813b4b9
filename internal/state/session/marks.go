package session

import (
	"path/filepath"
	"slices"
)

const keptMarks = 256

// Mark recognises a typed text when it turns up again. Its Sum is too short to tell what the text was.
type Mark struct {
	Length int    `json:"length"`
	Sum    uint16 `json:"sum"`
}

type marksFile struct {
	versioned
	Marks []Mark `json:"marks"`
}

func (s *Store) marksPath(session string) string {
	return filepath.Join(s.folderOf(session), "typed", "marks.json")
}

// Marks returns those of a session whose id has been resolved.
func (s *Store) Marks(session string) []Mark {
	var file marksFile
	_ = readFile(s.marksPath(session), &file)
	return file.Marks
}

// AddMarks keeps a session's last 256.
func (s *Store) AddMarks(session string, marks []Mark) error {
	path := s.marksPath(session)
	defer guard(filepath.Dir(path))()
	all := slices.DeleteFunc(s.Marks(session), func(mark Mark) bool { return slices.Contains(marks, mark) })
	all = append(all, marks...)
	return writeFile(path, marksFile{versioned{formatVersion}, all[max(len(all)-keptMarks, 0):]})
}
