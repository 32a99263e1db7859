package store

import (
	"encoding/binary"
	"errors"
	"os"
	"syscall"

	bolt "go.etcd.io/bbolt"
)

// pages checks that the offsets in a bbolt file stay inside it and form no loop.
// bbolt trusts them, even in its own consistency check, which runs on a goroutine
// where a memory fault or an endless recursion would take the process down.
type pages struct {
	file *os.File
	size uint64 // of one page
	end  uint64 // the first page past those in use
	seen map[uint64]bool
	root uint64
}

// The layout of version 2 of bbolt's file, in the machine's byte order.
const (
	pageHeader   = 16 // id (8 bytes), flags (2), count (2), overflow (4)
	elementSize  = 16 // in a branch: position (4), key size (4), child (8); in a leaf: flags, position, key size, value size (4 each)
	bucketHeader = 16 // root page (8), sequence (8); with no root, the only page follows inline

	metaRoot, metaFreelist, metaTxID = pageHeader + 16, pageHeader + 32, pageHeader + 48

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01
	longFreelist                       = 0xffff // as a count: the true one is the first element
)

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

// inspect opens a file read-only and, if what bbolt reads at the start is sound, calls work.
func inspect(path string, work func(*txn, *pages) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	case info.Size() == 0: // bbolt would start afresh, and hide the loss
		return damaged("it is empty")
	}
	db, err := openBolt(path, bolt.Options{ReadOnly: true})
	if _, system := errors.AsType[syscall.Errno](err); system || errors.Is(err, ErrInUse) {
		return err
	} else if err != nil {
		return damaged("it does not start as a database does (%v)", err)
	}
	defer func() { _ = db.Close() }()
	return db.View(func(tx *bolt.Tx) error {
		return (&txn{tx: tx}).run(func(t *txn) error {
			// Measure again: a server may have grown the file before it let go of the lock.
			if info, err = file.Stat(); err != nil {
				return err
			}
			if info.Size() < tx.Size() {
				return damaged("it is cut short, at %d of %d bytes", info.Size(), tx.Size())
			}
			size := uint64(db.Info().PageSize)
			p := &pages{file: file, size: size, end: uint64(tx.Size()) / size, seen: map[uint64]bool{}}
			if err := p.checkStart(uint64(tx.ID())); err != nil {
				return err
			}
			return work(t, p)
		})
	})
}

// checkStart checks the free list and finds the root, as of the transaction with the given ID.
func (p *pages) checkStart(txID uint64) error {
	meta := make([]byte, 2*p.size)
	if _, err := p.file.ReadAt(meta, 0); err != nil {
		return err
	}
	if u64(meta[metaTxID:]) != txID {
		meta = meta[p.size:]
	}
	p.root = u64(meta[metaRoot:])
	list, err := p.read(u64(meta[metaFreelist:]))
	if err != nil {
		return err
	}
	count, ids := u16(list[10:]), list[pageHeader:]
	if count == longFreelist {
		count, ids = u64(ids), ids[8:]
	}
	if u16(list[8:]) != freelistPage || count > uint64(len(ids)/8) {
		return damaged("the list of free pages is unreadable")
	}
	for i := range count {
		if id := u64(ids[8*i:]); id < 2 || id >= p.end {
			return damaged("free page %d is out of range", id)
		}
	}
	return nil
}

// claim notes that a page has an owner, which must be its only one.
func (p *pages) claim(id uint64) error {
	if id < 2 || id >= p.end || p.seen[id] {
		return damaged("page %d is out of range, or used twice", id)
	}
	p.seen[id] = true
	return nil
}

// read claims and returns a page with its overflow.
func (p *pages) read(id uint64) ([]byte, error) {
	if err := p.claim(id); err != nil {
		return nil, err
	}
	var header [pageHeader]byte
	if _, err := p.file.ReadAt(header[:], int64(id*p.size)); err != nil {
		return nil, err
	}
	if u64(header[:]) != id {
		return nil, damaged("page %d is overwritten", id)
	}
	overflow := u32(header[12:])
	for i := range overflow {
		if err := p.claim(id + 1 + i); err != nil {
			return nil, err
		}
	}
	page := make([]byte, (1+overflow)*p.size)
	_, err := p.file.ReadAt(page, int64(id*p.size))
	return page, err
}

// checkTree checks a page and all below it.
func (p *pages) checkTree(id uint64) error {
	page, err := p.read(id)
	if err != nil {
		return err
	}
	return p.checkNode(id, page)
}

func (p *pages) checkNode(id uint64, page []byte) error {
	unreadable := func() error { return damaged("page %d is unreadable", id) }
	if len(page) < pageHeader {
		return unreadable()
	}
	flags, count, size := u16(page[8:]), u16(page[10:]), uint64(len(page))
	if sound := flags == leafPage || flags == branchPage && count > 0; !sound || pageHeader+count*elementSize > size {
		return unreadable()
	}
	for i := range count {
		at := pageHeader + i*elementSize
		element := page[at:]
		var err error
		if flags == branchPage {
			if at+u32(element)+u32(element[4:]) > size {
				return unreadable()
			}
			err = p.checkTree(u64(element[8:]))
		} else {
			start := at + u32(element[4:]) + u32(element[8:])
			end := start + u32(element[12:])
			switch {
			case end > size:
				return unreadable()
			case u32(element)&bucketElement == 0:
			case end-start < bucketHeader:
				return unreadable()
			case u64(page[start:]) == 0:
				err = p.checkNode(id, page[start+bucketHeader:end])
			default:
				err = p.checkTree(u64(page[start:]))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
