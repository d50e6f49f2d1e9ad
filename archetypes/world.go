package archetypes

import (
	"reflect"
	"sync"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// A World holds entities, their components, and resources. Worlds share nothing with each other.
type World struct {
	realms [2]realm
	tables []*table
	// locks counts the loops and systems in progress. Structure cannot change until it is zero.
	locks     int
	relations []*relation
	// root is the scope of everything made straight from the world. Its time is the world's clock for changes.
	root Scope
	// hidden stands in for the presentation realm where that must not be seen.
	hidden realm

	types      map[reflect.Type]*component
	components []*component
	// read lists the components that have a Reader, whose places therefore cover every table.
	read       []*component
	tableBySet map[string]*table
	shapes     map[string]*shape
	batches    map[reflect.Type]*batch
	// ordered holds the simulated tables in iteration order.
	ordered *query

	presentationTag, disabledTag, label *component
	// origin is the name of the system whose command is being applied.
	origin string

	resources map[reflect.Type]*cell
	cells     []*cell
	scopes    []*Scope
	logs      []eventLog
	runner    Runner
	vetoes    []func() error
	// entered holds the exclusive scopes that are running.
	entered []*Scope
	// reserved counts the deferred spawns that wait.
	reserved int
	// refreshing lets the bodies of a parallel loop bring a query of the world up to date.
	refreshing sync.Mutex

	followUps followUps
	errors    []error
	dropped   uint64
	restores  uint64

	// arena holds what the components and resources of the last restore point to.
	arena   codec.Arena
	encoder codec.Encoder
	key     []byte
	set     []*component

	bulkTables   []*table
	bulkEntities []Entity
	// bulkValues is never applied: its stores hold the value of a direct bulk change, which can then stay on the stack.
	bulkValues Commands

	// sortedCells and sortedLogs are the scratch space of Digest.
	sortedCells, sortedLogs []int
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		types:      map[reflect.Type]*component{},
		tableBySet: map[string]*table{},
		shapes:     map[string]*shape{},
		batches:    map[reflect.Type]*batch{},
		resources:  map[reflect.Type]*cell{},
		tables:     []*table{{}},
	}
	w.realms[simulated] = realm{fresh: 1}
	w.realms[presented] = realm{fresh: 1, bit: presentedBit}
	w.root = Scope{world: w, name: "world", role: Setup, now: 1, exclusive: true}
	w.bulkValues.scope = &w.root
	w.presentationTag, w.disabledTag = componentOf[Presentation](w), componentOf[Disabled](w)
	w.presentationTag.presentation = true
	return w
}

// locate returns the record of a living entity, or nil.
func (w *World) locate(e Entity) *record {
	records := w.realms[e.realm()].records
	if slot := int(e.slot()); slot < len(records) {
		if rec := &records[slot]; rec.generation == e.Generation() && rec.table != 0 {
			return rec
		}
	}
	return nil
}

// Alive reports whether e has been spawned and not despawned.
func (w *World) Alive(e Entity) bool { return w.locate(e) != nil }

// simulating reports whether the caller is a tick system that has the world, and so must not learn of presentation.
func (w *World) simulating() bool { return w.root.role == Simulating }

// Len returns the number of living entities, disabled ones included, and presentation ones too except in a tick system.
func (w *World) Len() int {
	n := 0
	for _, t := range w.tables {
		if !t.presentation || !w.simulating() {
			n += len(t.entities)
		}
	}
	return n
}

// Despawn removes an entity and all its components, and cleans up the relations that point to it.
// It fails with [ErrInvalidEntity] or [ErrIterating].
func (w *World) Despawn(e Entity) error {
	rec := w.locate(e)
	if rec == nil {
		return ErrInvalidEntity
	}
	if w.locks != 0 {
		return ErrIterating
	}
	t := w.tables[rec.table]
	if t.watched || !t.inUnits || len(w.relations) != 0 && w.isTarget(e) {
		w.despawnSlowly(e, rec, t)
		return nil
	}
	row := rec.row
	last := t.pop(row, w.root.now)
	for _, c := range t.sized {
		moveSettled(c.at(row), c.at(last), c.size)
	}
	t.realm.release(e.slot())
	return nil
}

func (w *World) isTarget(e Entity) bool {
	for _, r := range w.relations {
		if r.index[simulated].firstOf(e)|r.index[presented].firstOf(e) != 0 {
			return true
		}
	}
	return false
}

func (w *World) despawnSlowly(e Entity, rec *record, t *table) {
	w.despawning(e, t)
	row := rec.row
	last := t.pop(row, w.root.now)
	for _, c := range t.sized {
		c.fillHole(row, last)
	}
	t.realm.release(e.slot())
	w.settle()
}

func (w *World) mustBeUnlocked() {
	if w.locks != 0 {
		panic(misuse{ErrIterating})
	}
}

// DroppedCommands counts the commands that did nothing because their entity had died by the time they were applied.
func (w *World) DroppedCommands() uint64 { return w.dropped }
