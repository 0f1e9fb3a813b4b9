package console

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/action-tui/action/surface"
)

// keptFor is how long a terminal's ledger outlasts its last input.
const keptFor = 7 * 24 * time.Hour

// ledger is what the next caller must know of the last input to a terminal. It holds digests, and no text.
type ledger struct {
	// Ended is when that input was over.
	Ended time.Time
	// Typist is its caller, and Lines are what the line may show as long as nobody else has touched it.
	Typist string
	Lines  []string
	// Submitted is the last line that the typist ended with Enter, which has SubmittedLength bytes without its blanks.
	Submitted       string
	SubmittedLength int
	// Unsent counts the bytes that were left on the line which the kernel collects for the program Collector.
	Unsent    int
	Collector string
	// Starter gave the shell its last command, and Programs are what that may run.
	Starter  string
	Programs []string
	// Echoes stand for the lines of the latest commands, each together with the line before it.
	Echoes []string
}

// ledgerFolder does not follow ACTION_HOME or TMPDIR, since callers that differ in those still share a terminal.
func ledgerFolder() string { return fmt.Sprint("/tmp/action-terminals-", os.Getuid()) }

func (f *Frame) digest(parts ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", f.Surface.ID, f.Surface.Instance, fmt.Sprintln(parts...))))
}

func (f *Frame) ledgerPath() string { return filepath.Join(ledgerFolder(), f.digest()) }

// readLedger takes one that is missing or damaged for empty, which gives nobody a claim.
func (f *Frame) readLedger() ledger {
	var l ledger
	if checkLedgerFolder() != nil {
		return l
	}
	data, _ := os.ReadFile(f.ledgerPath())
	if json.Unmarshal(data, &l) != nil {
		return ledger{}
	}
	return l
}

func checkLedgerFolder() error {
	info, err := os.Lstat(ledgerFolder())
	if err != nil {
		return err
	}
	if !info.IsDir() || info.Mode().Perm()&0o077 != 0 || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
		return errors.New("it is not a folder that only you can use")
	}
	return nil
}

// openLedger returns the file that is also the terminal's lock.
func (f *Frame) openLedger() (*os.File, error) {
	_ = os.Mkdir(ledgerFolder(), 0o700)
	err := checkLedgerFolder()
	var file *os.File
	if err == nil {
		file, err = os.OpenFile(f.ledgerPath(), os.O_RDWR, 0)
	}
	if errors.Is(err, os.ErrNotExist) {
		sweepLedgers()
		file, err = os.OpenFile(f.ledgerPath(), os.O_RDWR|os.O_CREATE, 0o600)
	}
	if err != nil {
		return nil, surface.Errorf(surface.PermDenied, "cannot lock the terminal against other callers in %s: %v", ledgerFolder(), err).
			Suggest("Remove that folder, or let Action write to /tmp.")
	}
	return file, nil
}

func sweepLedgers() {
	entries, _ := os.ReadDir(ledgerFolder())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(ledgerFolder(), entry.Name()))
		}
	}
}

// store may fail: the caller then has to say --append to finish its line.
func (l ledger) store(file *os.File) {
	data, _ := json.Marshal(l)
	_, _ = file.WriteAt(data, 0)
	_ = file.Truncate(int64(len(data)))
}
