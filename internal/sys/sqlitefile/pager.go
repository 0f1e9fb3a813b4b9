package sqlitefile

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	fileMagic    = "SQLite format 3\x00"
	journalMagic = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"
	logMagic     = 0x377f0682

	fileHeader, logHeader, frameHeader = 100, 32, 24
)

// pager reads pages from the file, or from its write-ahead log where that is newer.
type pager struct {
	ctx       context.Context
	path      string
	file, log *os.File
	opened    stamp
	// usable is the part of a page that is not reserved for extensions.
	size, usable int
	// logged is where each page last stands in the log.
	logged map[uint32]int64
}

// stamp changes whenever a page that was read may have. Adding to the log changes none.
type stamp struct {
	size, modified int64
	header, log    string
	midWrite       bool
}

func stampOf(path string) stamp {
	s := stamp{header: head(path, fileHeader), log: head(path+"-wal", logHeader), midWrite: head(path+"-journal", len(journalMagic)) == journalMagic}
	if info, err := os.Stat(path); err == nil {
		s.size = info.Size()
		s.modified = info.ModTime().UnixNano()
	}
	return s
}

// open does not wait on a named pipe.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) }

func head(path string, size int) string {
	file, err := open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, size)
	n, _ := file.ReadAt(data, 0)
	return string(data[:n])
}

func openPager(ctx context.Context, path string) (*pager, error) {
	// The log is beside the file itself, and not beside a link to it.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	p := &pager{ctx: ctx, path: path, opened: stampOf(path), logged: map[uint32]int64{}}
	if p.opened.midWrite {
		return nil, errBusy
	}
	p.file, err = open(path)
	if err != nil {
		return nil, err
	}
	p.log, err = open(path + "-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *pager) close() {
	_ = p.file.Close()
	_ = p.log.Close()
}

func (p *pager) disturbed() bool { return stampOf(p.path) != p.opened }

func (p *pager) load() error {
	header := []byte(p.opened.header)
	if len(header) < fileHeader || string(header[:len(fileMagic)]) != fileMagic {
		return errDamaged
	}
	p.size = int(binary.BigEndian.Uint16(header[16:]))
	if p.size == 1 {
		p.size = 1 << 16
	}
	p.usable = p.size - int(header[20])
	if p.usable < 480 || p.size&(p.size-1) != 0 {
		return errDamaged
	}
	if err := p.loadLog(); err != nil {
		return err
	}
	first, err := p.page(1)
	if err == nil && binary.BigEndian.Uint32(first[56:]) > 1 {
		return errors.New("its text is UTF-16, which is not supported")
	}
	return err
}

// loadLog takes the frames up to the last commit whose checksums hold. What follows is unfinished, or left from before.
func (p *pager) loadLog() error {
	header := []byte(p.opened.log)
	big := binary.BigEndian
	if p.log == nil || len(header) < logHeader || big.Uint32(header)&^1 != logMagic || int(big.Uint32(header[8:])) != p.size {
		return nil
	}
	sum := checksum{order: binary.LittleEndian}
	if header[3]&1 == 1 {
		sum.order = big
	}
	sum.add(header[:24])
	if !sum.is(header[24:]) {
		return nil
	}
	frames := bufio.NewReaderSize(io.NewSectionReader(p.log, logHeader, 1<<62), 1<<18)
	frame := make([]byte, frameHeader+p.size)
	pending := map[uint32]int64{}
	for offset := int64(logHeader); p.ctx.Err() == nil; offset += int64(len(frame)) {
		if _, err := io.ReadFull(frames, frame); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			return fmt.Errorf("its log: %w", err)
		}
		sum.add(frame[:8])
		sum.add(frame[frameHeader:])
		if string(frame[8:16]) != string(header[16:24]) || !sum.is(frame[16:]) {
			break
		}
		pending[big.Uint32(frame)] = offset + frameHeader
		if isCommit := big.Uint32(frame[4:]) != 0; isCommit {
			for number, at := range pending {
				p.logged[number] = at
				delete(pending, number)
			}
		}
	}
	return p.ctx.Err()
}

type checksum struct {
	order binary.ByteOrder
	a, b  uint32
}

func (c *checksum) add(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		c.a += c.order.Uint32(data) + c.b
		c.b += c.order.Uint32(data[4:]) + c.a
	}
}

func (c *checksum) is(stored []byte) bool {
	return c.a == binary.BigEndian.Uint32(stored) && c.b == binary.BigEndian.Uint32(stored[4:])
}

func (p *pager) page(number uint32) ([]byte, error) {
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	file := p.file
	offset := (int64(number) - 1) * int64(p.size)
	if at, ok := p.logged[number]; ok {
		file = p.log
		offset = at
	}
	data := make([]byte, p.usable)
	if _, err := file.ReadAt(data, offset); number == 0 || errors.Is(err, io.EOF) {
		return nil, errDamaged
	} else if err != nil {
		return nil, err
	}
	return data, nil
}
