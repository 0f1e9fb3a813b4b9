package sqlitefile

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// The kinds of page.
const (
	indexBranch, tableBranch = 2, 5
	indexLeaf, tableLeaf     = 10, 13

	// deepest is SQLite's own limit.
	deepest = 20
)

// cell is an entry of a page. Its payload has size bytes: local, and then a chain of pages from overflow.
type cell struct {
	child, overflow uint32
	rowid, size     int64
	local           []byte
}

// placer says whether a cell is before the wanted range (negative), in it, or after it.
type placer func(cell) (int, error)

func at(rowid int64) placer {
	return func(c cell) (int, error) { return cmp.Compare(c.rowid, rowid), nil }
}

// walk visits the entries of a tree that are in a range, and reads only pages that can hold some.
func (p *pager) walk(root uint32, backwards bool, place placer, visit func(cell) error) error {
	seen := map[uint32]bool{}
	var descend func(number uint32, depth int) error
	descend = func(number uint32, depth int) error {
		if seen[number] || depth > deepest {
			return errDamaged
		}
		seen[number] = true
		steps, err := p.steps(number, place)
		if backwards {
			slices.Reverse(steps)
		}
		for i := 0; i < len(steps) && err == nil; i++ {
			if child := steps[i].child; child != 0 {
				err = descend(child, depth+1)
			} else {
				err = visit(steps[i])
			}
		}
		return err
	}
	return descend(root, 0)
}

// steps lists, in order, a page's children to enter and its entries to visit, which have no child.
func (p *pager) steps(number uint32, place placer) (steps []cell, err error) {
	page, err := p.page(number)
	if err != nil {
		return nil, err
	}
	header := page
	if number == 1 {
		header = page[fileHeader:]
	}
	kind := header[0]
	count := int(binary.BigEndian.Uint16(header[3:]))
	pointers := header[8:]
	isBranch := kind == indexBranch || kind == tableBranch
	if isBranch {
		pointers = header[12:]
	}
	if !isBranch && kind != indexLeaf && kind != tableLeaf || 2*count > len(pointers) {
		return nil, errDamaged
	}
	for i := range count {
		c, ok := p.cell(kind, page[min(len(page), int(binary.BigEndian.Uint16(pointers[2*i:]))):])
		if !ok || isBranch && c.child == 0 {
			return nil, errDamaged
		}
		side, err := place(c)
		if err != nil {
			return nil, err
		}
		if isBranch && side >= 0 {
			steps = append(steps, cell{child: c.child})
		}
		if side > 0 {
			return steps, nil
		}
		c.child = 0
		if side == 0 && kind != tableBranch {
			steps = append(steps, c)
		}
	}
	if isBranch {
		steps = append(steps, cell{child: binary.BigEndian.Uint32(header[8:])})
	}
	return steps, nil
}

func (p *pager) cell(kind byte, data []byte) (c cell, ok bool) {
	r := reader{data: data}
	if kind == indexBranch || kind == tableBranch {
		c.child = r.pageNumber()
	}
	if kind != tableBranch {
		c.size = r.varint()
	}
	most := int64((p.usable-12)*64/255 - 23)
	least := int64((p.usable-12)*32/255 - 23)
	if kind == tableBranch || kind == tableLeaf {
		c.rowid = r.varint()
		most = int64(p.usable - 35)
	}
	local := c.size
	if local > most {
		local = least + (c.size-least)%int64(p.usable-4)
		if local > most {
			local = least
		}
	}
	c.local = r.take(local)
	if local < c.size {
		c.overflow = r.pageNumber()
	}
	return c, !r.short
}

// payload returns a cell's first bytes, and keeps in it what it had to read.
func (p *pager) payload(c *cell, size int64) ([]byte, error) {
	if size < 0 || size > c.size {
		return nil, errDamaged
	} else if size > MostBytes {
		return nil, errTooMuch
	}
	for int64(len(c.local)) < size {
		page, err := p.page(c.overflow)
		if err != nil {
			return nil, err
		}
		c.local = append(c.local, page[4:]...)
		c.overflow = binary.BigEndian.Uint32(page)
	}
	return c.local[:size], nil
}

// record decodes the wanted values of a cell, and leaves the others nil. There is at least one.
func (p *pager) record(c cell, wanted func(position int) bool) (values []any, err error) {
	types := reader{data: c.local}
	offset := types.varint()
	start := len(c.local) - len(types.data)
	types.data, err = p.payload(&c, offset)
	if err != nil {
		return nil, err
	}
	for types.take(int64(start)); len(types.data) > 0; {
		serial := types.varint()
		if serial < 0 || serial > math.MaxUint32 {
			return nil, errDamaged
		}
		end := offset + widthOf(serial)
		value := any(nil)
		if wanted(len(values)) {
			data, err := p.payload(&c, end)
			if err != nil {
				return nil, err
			}
			value = decode(serial, data[offset:])
		}
		values = append(values, value)
		offset = end
	}
	if types.short || len(values) == 0 {
		return nil, errDamaged
	}
	return values, nil
}

func widthOf(serial int64) int64 {
	if serial >= 12 {
		return (serial - 12) / 2
	}
	return [12]int64{0, 1, 2, 3, 4, 6, 8, 8}[serial]
}

func decode(serial int64, data []byte) any {
	switch {
	case serial >= 1 && serial <= 6:
		number := int64(int8(data[0]))
		for _, b := range data[1:] {
			number = number<<8 | int64(b)
		}
		return number
	case serial == 7:
		return math.Float64frombits(binary.BigEndian.Uint64(data))
	case serial == 8 || serial == 9:
		return serial - 8
	case serial < 12:
		return nil
	case serial%2 == 0:
		return slices.Clone(data)
	}
	return string(data)
}

// reader gives nothing past its end, and remembers that it got there.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) take(size int64) (taken []byte) {
	if size < 0 || size > int64(len(r.data)) {
		r.data = nil
		r.short = true
		return nil
	}
	taken = r.data[:size:size]
	r.data = r.data[size:]
	return taken
}

func (r *reader) pageNumber() uint32 {
	if data := r.take(4); data != nil {
		return binary.BigEndian.Uint32(data)
	}
	return 0
}

// varint has seven bits a byte, highest first, and all eight of a ninth.
func (r *reader) varint() (number int64) {
	for i := 0; ; i++ {
		data := r.take(1)
		if data == nil {
			return 0
		} else if i == 8 {
			return number<<8 | int64(data[0])
		}
		number = number<<7 | int64(data[0]&0x7f)
		if data[0] < 0x80 {
			return number
		}
	}
}
