package session

import (
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
)

// names holds what the entries are called, as an edit changes that.
type names struct {
	// list has those of the file's entries, by indices, and then those of new ones, by added.
	list           []string
	indices, added map[int]int
	// counts is made once enough has been asked to pay for it.
	counts map[string]int
	asked  int
	// lastID is the highest in the file, once that has been looked for.
	lastID int64
	// fresh has the keys of entities that a command has spawned.
	fresh map[archetypes.Entity]int
}

// maxScans is about how many passes over the names cost what a map of them does.
const maxScans = 32

func (e *edit) named() *names {
	if e.names == nil {
		f := e.file
		e.names = &names{list: make([]string, len(f.scene.Entries)), indices: f.indices, added: map[int]int{}, lastID: -1}
		for i := range f.scene.Entries {
			if first, _ := f.draft.Places(i); first < len(f.draft.Handles()) {
				e.names.list[i] = e.w.Label(f.draft.Handles()[first])
			}
		}
	}
	return e.names
}

func (n *names) index(key int) int {
	if i, ok := n.indices[key]; ok {
		return i
	}
	if _, ok := n.added[key]; !ok {
		n.added[key], n.list = len(n.list), append(n.list, "")
	}
	return n.added[key]
}

func (n *names) of(key int) string {
	i := n.index(key)
	return n.list[i]
}

func (n *names) set(key int, name string) {
	i := n.index(key)
	if n.counts != nil {
		n.counts[n.list[i]]--
		n.counts[name]++
	}
	n.list[i] = name
}

// count returns how many entries have a name, which must not be empty.
func (n *names) count(name string) (count int) {
	if n.asked++; n.asked == maxScans {
		n.counts = make(map[string]int, len(n.list))
		for _, other := range n.list {
			n.counts[other]++
		}
	}
	if n.counts != nil {
		return n.counts[name]
	}
	for _, other := range n.list {
		if other == name {
			count++
		}
	}
	return count
}

// free returns a name that no entry has: the one that is wanted, or that with the next number.
func (n *names) free(wanted string) string {
	stem, number := wanted, 1
	if space := strings.LastIndexByte(wanted, ' '); space > 0 {
		if given, err := strconv.ParseUint(wanted[space+1:], 10, 30); err == nil {
			stem, number = wanted[:space], int(given)
		}
	}
	for n.count(wanted) > 0 {
		number++
		wanted = stem + " " + strconv.Itoa(number)
	}
	return wanted
}
