package replication

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

const (
	// maxWeight is how much memory the fields of all copies can point to.
	maxWeight = 256 << 20
	// maxEventWeight is how much the events of one tick can take.
	maxEventWeight = 32 << 20
)

// replicas keeps a client's copies of the server's entities.
type replicas struct {
	world   *archetypes.World
	catalog *catalog
	blank   *archetypes.Spawner[struct{}]
	marked  *archetypes.Query[marked]
	queue   *archetypes.Commands

	// slots is indexed as the server's are. Slot 0 is the resources'.
	slots []replica
	// sent has words of bits for each slot: one for each component that the server has given it.
	sent  []uint64
	words int
	// locals gives the copy for each of the server's handles, and remotes the reverse.
	locals, remotes map[archetypes.Entity]archetypes.Entity
	// departed is locals for those that the frame in hand takes away, and doomed lists them.
	departed map[archetypes.Entity]archetypes.Entity
	doomed   []archetypes.Entity
	// unsettled is set when a reference may have another meaning than when it was read.
	unsettled           bool
	weight, eventWeight int

	// These are for one record or field.
	listed   []uint64
	removals []*kind
	links    []link
	linking  func(archetypes.Entity) archetypes.Entity
	inEvents func(archetypes.Entity) archetypes.Entity
	// nobody stands in for a slot that a damaged frame names.
	nobody replica
}

type replica struct {
	remote, local archetypes.Entity
	slot          int
	holdings      []holding
}

func newReplicas(w *archetypes.World, c *catalog) *replicas {
	words := (len(c.components) + 63) / 64
	all := &replicas{
		world: w, catalog: c, blank: archetypes.NewSpawner[struct{}](w), marked: archetypes.NewQuery[marked](w), queue: archetypes.NewCommands(w),
		slots: make([]replica, 1), words: words, sent: make([]uint64, words), listed: make([]uint64, words),
		locals: map[archetypes.Entity]archetypes.Entity{}, remotes: map[archetypes.Entity]archetypes.Entity{},
		departed: map[archetypes.Entity]archetypes.Entity{},
	}
	all.linking = func(remote archetypes.Entity) archetypes.Entity {
		all.links = append(all.links, link{remote, all.locals[remote]})
		return all.locals[remote]
	}
	all.inEvents = func(remote archetypes.Entity) archetypes.Entity {
		if local := all.locals[remote]; local != 0 {
			return local
		}
		return all.departed[remote]
	}
	return all
}

// forget drops all record of the copies, and leaves the world as it is.
func (all *replicas) forget() {
	clear(all.slots)
	clear(all.sent)
	clear(all.locals)
	clear(all.remotes)
	clear(all.departed)
	all.slots, all.sent, all.doomed, all.weight = all.slots[:1], all.sent[:all.words], all.doomed[:0], 0
}

// clear despawns the copies, and any other entity that is marked as the server's, as those of a scene or a save can be.
func (all *replicas) clear() {
	for c := range all.marked.Chunks() {
		all.doomed = append(all.doomed, c.Entity...)
	}
	for i := range all.slots {
		all.doomed = append(all.doomed, all.slots[i].local)
	}
	all.despawnDoomed()
	all.forget()
}

func (all *replicas) despawnDoomed() {
	for _, e := range all.doomed {
		_ = all.world.Despawn(e) // The game can have despawned it already.
	}
	all.doomed = all.doomed[:0]
}

// find reads the slot of an entity that the client has.
func (all *replicas) find(r *wire.Reader) *replica {
	if found := &all.slots[r.Below(len(all.slots))]; found.local != 0 {
		return found
	}
	r.Fail(wire.ErrDamaged)
	return &all.nobody
}

// apply does all of a frame but its moves. The departed are despawned last, when nothing points at them, so no relation takes
// with them an entity that the server has kept.
func (all *replicas) apply(f *wire.Frame) error {
	if f.Fresh {
		all.clear()
	}
	r := wire.Reader{Bytes: f.Sections[wire.Departures]}
	for r.More() {
		all.depart(all.find(&r))
	}
	for section := wire.Arrivals; section <= wire.Events && r.Err == nil; section++ {
		if section == wire.Events {
			all.relink()
		}
		for r.Bytes = f.Sections[section]; r.More(); {
			switch section {
			case wire.Arrivals:
				all.arrive(&r)
			case wire.Events:
				all.announce(&r)
			default:
				all.record(&r, section == wire.States)
			}
		}
	}
	if len(all.doomed) > 0 {
		clear(all.departed)
		all.despawnDoomed()
	}
	return r.Err
}

func (all *replicas) depart(gone *replica) {
	delete(all.locals, gone.remote)
	delete(all.remotes, gone.local)
	all.departed[gone.remote], all.doomed, all.unsettled = gone.local, append(all.doomed, gone.local), true
	all.release(gone, nil)
	clear(all.sentTo(gone))
	gone.remote, gone.local = 0, 0
}

func (all *replicas) arrive(r *wire.Reader) {
	slot, remote := r.Below(wire.MaxSlots), r.Entity()
	if slot == 0 || remote == 0 || all.locals[remote] != 0 || slot < len(all.slots) && all.slots[slot].local != 0 {
		r.Fail(wire.ErrDamaged)
		return
	}
	all.slots, all.sent = grown(all.slots, slot+1), grown(all.sent, (slot+1)*all.words)
	local, made := all.blank.Spawn(struct{}{}), &all.slots[slot]
	made.remote, made.local, made.slot = remote, local, slot
	all.locals[remote], all.remotes[local], all.unsettled = local, remote, true
}

func (all *replicas) sentTo(to *replica) []uint64 { return all.sent[to.slot*all.words:][:all.words] }

// record reads one. A whole one also takes away the components that it does not list.
func (all *replicas) record(r *wire.Reader, whole bool) {
	to, kinds := &all.slots[0], all.catalog.kinds
	if r.Bytes[0] == 0 {
		r.Uint()
	} else {
		to = all.find(r)
	}
	sent := all.sentTo(to)
	clear(all.listed)
	all.removals = all.removals[:0]
	for more, last := true, -1; more && r.Err == nil; {
		entry := r.Entry(len(kinds))
		k, word, bit := kinds[entry.Kind], entry.Kind/64, uint64(1)<<(entry.Kind%64)
		switch isResource := k.resource != nil; {
		case r.Err != nil || entry.Kind <= last || !entry.Fits(len(k.fields)) || isResource != (to.local == 0) || isResource && entry.Removed:
			r.Fail(wire.ErrDamaged)
		case entry.Removed:
			sent[word], all.removals = sent[word]&^bit, append(all.removals, k)
		case !isResource:
			sent[word], all.listed[word] = sent[word]|bit, all.listed[word]|bit
			fallthrough
		default:
			all.write(r, to, k, entry.Fields)
		}
		more, last = entry.More, entry.Kind
	}
	for word := 0; whole && word < len(sent); word++ {
		for i, extra := 64*word, sent[word]&^all.listed[word]; extra != 0; i, extra = i+1, extra>>1 {
			if extra&1 != 0 {
				all.removals = append(all.removals, kinds[i])
			}
		}
		sent[word] = all.listed[word]
	}
	all.remove(to)
	if all.weight > maxWeight {
		r.Fail(fmt.Errorf("its entities hold more than %d MiB", maxWeight>>20))
	}
}

// remove goes round again for a component that another required. One that the client's own components require stays.
func (all *replicas) remove(from *replica) {
	for before := 0; len(all.removals) != before; {
		before = len(all.removals)
		refused := all.removals[:0]
		for i := range before {
			k := all.removals[i]
			if all.release(from, k); all.world.Remove(from.local, k.info.Type.Go) != nil {
				refused = append(refused, k)
			}
		}
		all.removals = refused
	}
}

func (all *replicas) announce(r *wire.Reader) {
	number := r.Below(len(all.catalog.events))
	if r.Err != nil {
		return
	}
	k := all.catalog.events[number]
	event := k.scratch.Addr().UnsafePointer()
	r.Map, all.eventWeight = all.inEvents, all.eventWeight+int(k.info.Type.Go.Size())+1
	for i := range k.fields {
		r.Field(&k.fields[i], event)
		all.eventWeight += r.Weight
	}
	if all.eventWeight > maxEventWeight {
		r.Fail(errors.New("it has too many events"))
	}
	if r.Err == nil {
		k.channel.Send(event)
	}
	k.scratch.SetZero()
}
