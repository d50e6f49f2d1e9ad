package archetypes

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// The contents of a portable snapshot come before its values, and say what those are.
type contents struct {
	types     []*storedType
	tables    []storedTable
	cells     []storedCell
	events    []storedEvents
	relations []*storedType
}

type storedType struct {
	number  int
	name    string
	version int
	layout  *codec.Layout
}

type storedTable struct {
	types []*storedType
	rows  int
}

type storedCell struct {
	typ   *storedType
	owner string
	// blank is set if the value is the default of the program that wrote it, so that nothing is lost with it.
	blank bool
}

type storedEvents struct {
	typ   *storedType
	count int
}

func (c *contents) encode(e *codec.Encoder) {
	count := func(n int) { e.Uint(uint64(n)) }
	count(len(c.types))
	for _, t := range c.types {
		e.Text(t.name)
		count(t.version)
		t.layout.Encode(e)
	}
	count(len(c.tables))
	for _, table := range c.tables {
		count(len(table.types))
		for _, t := range table.types {
			count(t.number)
		}
		count(table.rows)
	}
	count(len(c.cells))
	for _, cell := range c.cells {
		count(cell.typ.number)
		e.Text(cell.owner)
		e.Bool(cell.blank)
	}
	count(len(c.events))
	for _, events := range c.events {
		count(events.typ.number)
		count(events.count)
	}
	count(len(c.relations))
	for _, t := range c.relations {
		count(t.number)
	}
}

// A portableReader reads the parts of a portable snapshot that mean the same to every program.
type portableReader struct {
	codec.Decoder
	contents contents
}

// open checks the data, and reads its contents.
func (r *portableReader) open(data []byte) error {
	const sumBytes = 4
	if !bytes.HasPrefix(data, []byte(portableMagic)) || len(data) < len(portableMagic)+sumBytes {
		return errors.New("not a snapshot")
	}
	body, sum := data[:len(data)-sumBytes], binary.LittleEndian.Uint32(data[len(data)-sumBytes:])
	r.Bytes = body[len(portableMagic):]
	if version := r.Uint(); version != portableVersion {
		return fmt.Errorf("the snapshot has format version %d, and this program reads version %d", version, portableVersion)
	}
	if crc32.ChecksumIEEE(body) != sum {
		return errors.New("the snapshot is cut short or damaged: its checksum is wrong")
	}
	if r.readContents(); r.Err != nil {
		return fmt.Errorf("snapshot: %w", r.Err)
	}
	return nil
}

func (r *portableReader) expect(ok bool) bool {
	if !ok {
		r.Fail(codec.ErrDamaged)
	}
	return r.Err == nil
}

func (r *portableReader) below(limit uint64) uint32 {
	if v := r.Uint(); r.expect(v < limit) {
		return uint32(v)
	}
	return 0
}

// each reads a count, and then calls item that often, or until the reader fails.
func (r *portableReader) each(item func()) {
	for n := r.Count(1); n > 0 && r.Err == nil; n-- {
		item()
	}
}

// maxName bounds the name of a type or a system, which ends up in messages.
const maxName = 4096

func (r *portableReader) name() string {
	name := r.Text()
	r.expect(len(name) <= maxName)
	return name
}

// typ returns nil on failure.
func (r *portableReader) typ() *storedType {
	if number := r.below(uint64(len(r.contents.types))); r.Err == nil {
		return r.contents.types[number]
	}
	return nil
}

// maxWeightlessEvents bounds how many events of empty types a portable snapshot can claim.
const maxWeightlessEvents = 1 << 24

func (r *portableReader) readContents() {
	c := &r.contents
	r.each(func() {
		c.types = append(c.types, &storedType{len(c.types), r.name(), int(r.below(math.MaxInt32)), codec.DecodeLayout(&r.Decoder)})
	})
	// Between them, the values cannot count on more bytes than there are.
	room, weightless := int64(len(r.Bytes)), int64(maxWeightlessEvents)
	claim := func(each int64) int {
		n, budget := r.Uint(), &room
		if each == 0 {
			each, budget = 1, &weightless
		}
		if !r.expect(n > 0 && n <= uint64(*budget/each)) {
			return 0
		}
		*budget -= int64(n) * each
		return int(n)
	}
	r.each(func() {
		table, each := storedTable{}, int64(8)
		r.each(func() {
			// Each column has at least one time of writing.
			if t := r.typ(); t != nil && r.expect(room > 0) {
				table.types, each, room = append(table.types, t), each+int64(t.layout.MinBytes()), room-1
			}
		})
		table.rows = claim(each)
		c.tables = append(c.tables, table)
	})
	r.each(func() { c.cells = append(c.cells, storedCell{r.typ(), r.name(), r.Bool()}) })
	r.each(func() {
		if t := r.typ(); t != nil {
			c.events = append(c.events, storedEvents{t, claim(int64(t.layout.MinBytes()))})
		}
	})
	r.each(func() { c.relations = append(c.relations, r.typ()) })
}

// A Summary says what a portable snapshot holds. It is made to be written as JSON.
type Summary struct {
	Entities int `json:"entities"`
	Tables   int `json:"tables"`
	// Each of these is by the name of the type.
	Components map[string]TypeSummary `json:"components"`
	Resources  map[string]TypeSummary `json:"resources"`
	Events     map[string]TypeSummary `json:"events"`
	// States counts the values that are systems' own, such as random streams.
	States int `json:"states"`
}

// A TypeSummary describes one type in a [Summary].
type TypeSummary struct {
	Version int      `json:"version"`
	Fields  []string `json:"fields,omitempty"`
	// Count is the number of values.
	Count int `json:"count"`
}

// Summarize describes the result of [Snapshot.MarshalBinary]. It needs no world, and knows none of the types.
func Summarize(data []byte) (Summary, error) {
	var r portableReader
	if err := r.open(data); err != nil {
		return Summary{}, err
	}
	s := Summary{
		Tables:     len(r.contents.tables),
		Components: map[string]TypeSummary{}, Resources: map[string]TypeSummary{}, Events: map[string]TypeSummary{},
	}
	add := func(to map[string]TypeSummary, t *storedType, n int) {
		summary, known := to[t.name]
		if !known {
			summary = TypeSummary{Version: t.version, Fields: t.layout.Fields()}
		}
		summary.Count += n
		to[t.name] = summary
	}
	for _, table := range r.contents.tables {
		s.Entities += table.rows
		for _, t := range table.types {
			add(s.Components, t, table.rows)
		}
	}
	for _, cell := range r.contents.cells {
		if cell.owner == "" {
			add(s.Resources, cell.typ, 1)
		} else {
			s.States++
		}
	}
	for _, events := range r.contents.events {
		add(s.Events, events.typ, events.count)
	}
	return s, nil
}
