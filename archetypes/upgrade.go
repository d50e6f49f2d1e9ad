package archetypes

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// An Upgrader reads the portable snapshots of earlier versions of a program, as saved games need. Where nothing has changed,
// it gives just what [World.ReadSnapshot] does. Otherwise:
//
//   - A type with other fields is converted: fields go by their names, numbers change their width and kind, and new
//     fields take the type's default. An earlier version goes through the type's [History]. What neither can do
//     is an error, and so is a later version.
//   - Components, resources, events and systems' state that this program lacks are left out, with a warning.
//   - A component that is now required, and a resource that is new, have their defaults. A new system's state has its start value.
//   - A component that has become a relation is linked, except where that is not allowed.
type Upgrader struct {
	world *World
	// starts holds each system's state as it was at the start, and for each resource whether it was there.
	starts map[*cell]cellCopy
}

// NewUpgrader returns an upgrader for w. Call it before the first tick: it notes the start value of each system's state.
func NewUpgrader(w *World) *Upgrader {
	u := &Upgrader{world: w, starts: map[*cell]cellCopy{}}
	for _, c := range w.cells {
		start := cellCopy{present: c.present}
		// A state that cannot be copied is refused by name when the first snapshot is taken.
		if c.owner != "" && start.save(c, new(codec.Arena)) != nil {
			continue
		}
		u.starts[c] = start
	}
	return u
}

// Read turns the result of [Snapshot.MarshalBinary] into a snapshot that the world can restore, and changes nothing
// in the world. The warnings say what was left out.
func (u *Upgrader) Read(data []byte) (s *Snapshot, warnings []string, err error) {
	r := snapshotReader{world: u.world, upgrader: u}
	if s, err = r.read(data); err != nil {
		return nil, nil, err
	}
	return s, r.warnings, nil
}

// Covers reports whether the program has a place for every component and resource in a portable snapshot.
// If not, another program may still want the data. It goes by the types alone, and reads no values.
func (u *Upgrader) Covers(data []byte) bool {
	r := snapshotReader{world: u.world, upgrader: u}
	covered := r.open(data) == nil
	for _, table := range r.contents.tables {
		for _, t := range table.types {
			covered = covered && r.columnSource(t) != nil
		}
	}
	for _, cell := range r.contents.cells {
		covered = covered && (cell.owner != "" || r.resourceSource(cell) != nil || cell.blank)
	}
	return covered && r.Err == nil
}

// A source reads the stored values of one type into one of this program's.
type source struct {
	component *component
	converter *codec.Converter
	// migrations is empty if the versions are the same. Otherwise the converter makes values of the type old.
	migrations History
	old        *codec.Type
}

type sourceKey struct {
	stored *storedType
	own    *component
}

func (s *source) exact() bool { return s.converter.Exact && len(s.migrations) == 0 }

func (r *snapshotReader) source(t *storedType, c *component) (*source, error) {
	if s := r.sources[sourceKey{t, c}]; s != nil {
		return s, nil
	}
	if err := c.codec.Err(); err != nil {
		return nil, err
	}
	migrations, err := c.history.Since(t.version)
	if err != nil {
		return nil, err
	}
	s := &source{component: c, migrations: migrations, old: c.codec}
	if len(migrations) > 0 {
		s.old = codec.For(migrations[0].Old)
	}
	if s.converter, err = s.old.From(t.layout); err != nil || !s.exact() {
		r.differs("%s has other fields in this program, or another version", c.name)
	}
	if err != nil {
		return nil, s.advise(err)
	}
	for _, part := range s.converter.Dropped {
		r.loses("that is left out", "%s has no %s in this program", c.name, part)
	}
	if r.sources == nil {
		r.sources = map[sourceKey]*source{}
	}
	r.sources[sourceKey{t, c}] = s
	return s, nil
}

func (s *source) advise(err error) error {
	if len(s.migrations) > 0 {
		m := s.migrations[0]
		return fmt.Errorf("%w; the type %s that core.Migrate takes must describe version %d as it was", err, m.Old, m.From)
	}
	return fmt.Errorf("%w; say how to convert it with core.Migrate", err)
}

// mustSource fails the reader, and returns nil, if the type cannot be read.
func (r *snapshotReader) mustSource(t *storedType, c *component) *source {
	s, err := r.source(t, c)
	if err != nil {
		r.Fail(fmt.Errorf("%s: %w", c.name, err))
	}
	return s
}

// mustRead reads n values into new memory, over the defaults, or fails the reader.
func (r *snapshotReader) mustRead(s *source, p unsafe.Pointer, n int) {
	if r.Err != nil {
		return
	}
	if !s.exact() {
		s.component.reset(p, n)
	}
	if err := s.read(&r.Decoder, p, n); err != nil {
		r.Err, r.Bytes = fmt.Errorf("%s: %w", s.component.name, err), nil
	}
}

// read reads n values over those at p. A single value that does not fit still leaves the decoder at its end.
func (s *source) read(d *codec.Decoder, p unsafe.Pointer, n int) (first error) {
	convert := func(p unsafe.Pointer, n int) error {
		err := s.converter.Decode(d, p, n)
		if err != nil && !errors.Is(err, d.Err) {
			return s.advise(err)
		}
		return err
	}
	if len(s.migrations) == 0 {
		return convert(p, n)
	}
	c := s.component
	blank, old := s.migrations.Blank(c.valueAt(p)), reflect.New(s.migrations[0].Old)
	for i := 0; i < n && first == nil; i++ {
		// A deep copy, since rows must not share what the default points to.
		old.Elem().SetZero()
		_ = s.old.Copy(old.UnsafePointer(), blank.Addr().UnsafePointer(), 1, new(codec.Arena))
		if first = convert(old.UnsafePointer(), 1); first != nil {
			break
		}
		var now reflect.Value
		if now, first = s.migrations.Apply(old.Elem()); first == nil {
			c.valueAt(unsafe.Add(p, uintptr(i)*c.size)).Set(now)
		}
	}
	return first
}
