package recipe

import (
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// headSize nearly always takes in a recipe's id and surface.
const headSize = 640

// candidate is a file of which only the start has been read. That keeps a large
// library quick without an index, which could be out of date.
type candidate struct {
	File
	source *Source
	id     string
	where  Where
	err    error
}

// candidates peeks at the source's files, on several cores if there are enough files to pay for that.
func (s *Source) candidates() []*candidate {
	const filesPerCore = 50
	all := make([]*candidate, len(s.Files))
	var taken atomic.Int64
	peek := func() {
		buffer := make([]byte, headSize)
		for i := taken.Add(1) - 1; i < int64(len(all)); i = taken.Add(1) - 1 {
			all[i] = &candidate{File: s.Files[i], source: s}
			all[i].peek(buffer)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(all)/filesPerCore) - 1 {
		others.Go(peek)
	}
	peek()
	others.Wait()
	return all
}

func (c *candidate) peek(buffer []byte) {
	start := c.Data[:min(len(c.Data), headSize)]
	if c.Data == nil {
		start = readStart(c.Name, buffer)
	}
	head, err := jsonc.Peek(c.Name, start, "id", "surface")
	if err != nil {
		head, c.err = c.document()
	}
	where := head.Get("surface")
	c.id = textOf(head.Get("id"))
	c.where = Where{
		Kind:       surface.Kind(textOf(where.Get("kind"))),
		URLMatches: textsOf(where.Get("urlMatches")), AppMatches: textsOf(where.Get("appMatches")), TitleMatches: textsOf(where.Get("titleMatches")),
	}
}

// readStart takes three system calls, and package os more than twice as many. It returns nil for what it cannot read.
func readStart(path string, buffer []byte) []byte {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	n, _ := syscall.Read(fd, buffer)
	_ = syscall.Close(fd)
	return buffer[:max(n, 0)]
}

func textOf(v *jsonc.Value) string {
	if v == nil {
		return ""
	}
	return v.Text
}

func textsOf(list *jsonc.Value) (texts []string) {
	for i := 0; list != nil && i < len(list.Items); i++ {
		texts = append(texts, list.Items[i].Text)
	}
	return texts
}

func (c *candidate) document() (*jsonc.Value, error) {
	if c.Data == nil {
		return jsonc.Read(c.Name)
	}
	return jsonc.Parse(c.Name, c.Data)
}

func (c *candidate) load() (*Recipe, error) {
	if c.err != nil {
		return nil, c.err
	}
	document, err := c.document()
	if err != nil {
		return nil, err
	}
	r, err := fromDocument(c.Name, document)
	if err == nil {
		r.Source = c.source
	}
	return r, err
}
