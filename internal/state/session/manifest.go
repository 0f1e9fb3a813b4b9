package session

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

const maxNameLength = 200

// Manifest describes a session. One that was only ever named, and never started, has just its ID.
type Manifest struct {
	ID        string    `json:"session_id"`
	Name      string    `json:"name,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
	Trace     bool      `json:"trace"`
	// TraceText keeps typed text in the trace, and TraceCaptures pictures.
	TraceText     bool `json:"trace_text,omitempty"`
	TraceCaptures bool `json:"trace_captures,omitempty"`
}

// Traces reports whether operations in the session are being traced.
func (m Manifest) Traces() bool { return m.Trace && m.EndedAt.IsZero() }

type manifestFile struct {
	versioned
	Manifest
}

type pointerFile struct {
	versioned
	Session string `json:"session_id"`
}

func randomID(length int) string { return strings.ToLower(rand.Text()[:length]) }

func manifestPath(folder string) string { return filepath.Join(folder, "manifest.json") }

func (s *Store) pointerPath() string { return filepath.Join(s.dir, "current-session.json") }

// Resolve returns the id if there is one, else the current session, else Default.
func (s *Store) Resolve(session string) (string, error) {
	if s.dir == "" {
		return "", surface.Errorf(surface.InvalidArgs, "there is no folder to keep sessions in").Suggest("Set StateDir in the engine's options.")
	}
	if session != "" {
		return session, checkID(session)
	}
	var pointer pointerFile
	err := readFile(s.pointerPath(), &pointer)
	switch code := surface.CodeOf(err); {
	case code == surface.InvalidArgs:
		return "", err
	case code == surface.SnapshotNotFound, err == nil && !isPlainName(pointer.Session):
		return "", surface.Errorf(surface.InvalidArgs, "%s is damaged, so the current session is not known", s.pointerPath()).
			Suggest("Start a new one with `action-tui session start`, or delete the file.")
	}
	// A state folder that cannot be read holds no session, and stops only what needs one.
	return cmp.Or(pointer.Session, Default), nil
}

// Manifest reads a session's manifest.
func (s *Store) Manifest(session string) (Manifest, error) {
	session, err := s.Resolve(session)
	if err != nil {
		return Manifest{}, err
	}
	path := manifestPath(s.folderOf(session))
	var file manifestFile
	switch err := readFile(path, &file); {
	case surface.CodeOf(err) == surface.SnapshotNotFound:
		return Manifest{ID: session}, surface.Errorf(surface.InvalidArgs, "%s is damaged", path).Suggest("Start a new session.")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return Manifest{ID: session}, err
	}
	file.ID = session
	return file.Manifest, nil
}

// Start makes a session with a fresh id and the manifest's name and trace settings.
// If current is set, it becomes the session of every caller that names none.
func (s *Store) Start(manifest Manifest, current bool) (Manifest, error) {
	if utf8.RuneCountInString(manifest.Name) > maxNameLength {
		return Manifest{}, surface.Errorf(surface.InvalidArgs, "the name is longer than %d characters", maxNameLength)
	}
	manifest.ID = "run-" + randomID(8)
	manifest.StartedAt = time.Now().UTC()
	manifest.EndedAt = time.Time{}
	defer s.Hold(manifest.ID)()
	err := writeFile(manifestPath(s.folderOf(manifest.ID)), manifestFile{versioned{formatVersion}, manifest})
	if err == nil && current {
		defer guard(s.dir)()
		err = readFile(s.pointerPath(), &pointerFile{})
		if surface.CodeOf(err) != surface.InvalidArgs {
			err = writeFile(s.pointerPath(), pointerFile{versioned{formatVersion}, manifest.ID})
		}
	}
	if err != nil {
		_ = s.Remove(manifest.ID)
		return Manifest{}, err
	}
	return manifest, nil
}

// End stops a session's trace, and its being current. What it has stored stays until Collect.
func (s *Store) End(session string) (Manifest, error) {
	// Otherwise this could clear the pointer that another process has just set.
	defer guard(s.dir)()
	manifest, err := s.Manifest(session)
	if manifest.ID == "" {
		return Manifest{}, err
	}
	// This comes first, so that a session that is damaged or gone can still be left.
	current, _ := s.Resolve("")
	wasCurrent := current == manifest.ID && current != Default
	if wasCurrent {
		if err := os.Remove(s.pointerPath()); err != nil {
			return Manifest{}, stateError(err)
		}
	}
	folder := s.folderOf(manifest.ID)
	switch {
	case err != nil || !manifest.EndedAt.IsZero():
		return manifest, err
	case manifest.ID == Default:
		return Manifest{}, surface.Errorf(surface.InvalidArgs, "no session has been started, and the default one does not end").
			Suggest("Name the one to end; `action-tui session list` shows them.")
	case isEmpty(folder) && !wasCurrent:
		return Manifest{}, surface.Errorf(surface.InvalidArgs, "there is no session %q", manifest.ID).Suggest("`action-tui session list` shows them.")
	}
	manifest.EndedAt = time.Now().UTC()
	return manifest, writeFile(manifestPath(folder), manifestFile{versioned{formatVersion}, manifest})
}
