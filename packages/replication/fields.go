package replication

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// holdingWeight is about what a holding takes itself. One that is released keeps buffers up to that size.
const holdingWeight = 128

// A holding is a client's record of a field that points to memory or at entities.
type holding struct {
	kind          *kind
	field, weight int
	// links holds the entities that it names. If there are any, bytes holds the field as it came, to be read again
	// when one of them comes or goes.
	links []link
	bytes []byte
}

// A link is one of the server's handles, with what it was read as.
type link struct{ remote, local archetypes.Entity }

// write reads some fields into a copy's component, which it adds if need be, or into a resource.
func (all *replicas) write(r *wire.Reader, to *replica, k *kind, fields uint64) {
	p := k.resource
	if p == nil {
		p = k.column.Address(to.local, true)
	}
	inPlace := p != nil && k.info.Relation == ""
	var was, now pose
	switch {
	case inPlace && k.number < parentKind:
		copyPose(k, was.address(), p)
	case inPlace:
	case p != nil:
		k.scratch.Set(reflect.NewAt(k.info.Type.Go, p).Elem())
	case k.plain || reflect.ValueOf(k.info.Default).IsZero():
		k.scratch.Set(reflect.ValueOf(k.info.Default))
	default:
		k.scratch.Set(archetypes.Resolve(reflect.ValueOf(k.info.Default), nil))
	}
	if !inPlace {
		p = k.scratch.Addr().UnsafePointer()
	}
	all.readFields(r, to, k, fields, p)
	switch {
	case r.Err != nil:
		r.Err = fmt.Errorf("%s: %w", k.info.Name, r.Err)
	case !inPlace:
		all.add(to, k, p)
	case k.number == positionKind || k.number == position3DKind:
		if copyPose(k, now.address(), p); now != was {
			all.teleport(to.local, k, p)
		}
	}
	if !inPlace {
		k.scratch.SetZero()
	}
}

func (all *replicas) readFields(r *wire.Reader, to *replica, k *kind, fields uint64, p unsafe.Pointer) {
	r.Map = all.linking
	for i := range k.fields {
		if fields>>i&1 == 0 {
			continue
		}
		before := r.Bytes
		all.links = all.links[:0]
		if r.Field(&k.fields[i], p); r.Err == nil && (k.refers|k.grows)>>i&1 != 0 {
			all.hold(to, k, i, r.Weight, before[:len(before)-len(r.Bytes)])
		}
	}
}

// teleport keeps frames from blending a position that came outside the moves.
func (all *replicas) teleport(e archetypes.Entity, k *kind, p unsafe.Pointer) {
	if k.number == positionKind {
		transform.Teleport(all.queue, e, *(*transform.Position)(p))
	} else {
		transform3d.Teleport(all.queue, e, *(*transform3d.Position)(p))
	}
	all.queue.Apply()
}

func (all *replicas) add(to *replica, k *kind, p unsafe.Pointer) {
	if !all.world.Alive(to.local) || k.column.Add(to.local, p) == nil || k.info.Relation == "" {
		return
	}
	// The link would close a cycle with one that has yet to change. It waits, with no target.
	for _, field := range k.scratch.Fields() {
		if field.Type() == reflect.TypeFor[archetypes.Entity]() && field.CanSet() {
			field.SetZero()
		}
	}
	_ = k.column.Add(to.local, p) // With no target, there is nothing to refuse.
	for _, h := range to.holdings {
		for i := 0; h.kind == k && i < len(h.links); i++ {
			h.links[i].local = 0
		}
	}
	all.unsettled = true
}

func (all *replicas) hold(to *replica, k *kind, field, weight int, data []byte) {
	i := slices.IndexFunc(to.holdings, func(h holding) bool { return h.kind == k && h.field == field })
	if i < 0 {
		i = len(to.holdings)
		to.holdings = slices.Grow(to.holdings, 1)[:i+1]
	}
	h := &to.holdings[i]
	if len(all.links) == 0 {
		data = nil
	}
	all.weight -= h.weight
	h.kind, h.field, h.links, h.bytes = k, field, append(h.links[:0], all.links...), append(h.bytes[:0], data...)
	h.weight = weight + h.buffers() + holdingWeight
	all.weight += h.weight
}

func (h *holding) buffers() int { return cap(h.bytes) + cap(h.links)*int(unsafe.Sizeof(link{})) }

// release drops a copy's holdings of one kind, or with nil of all.
func (all *replicas) release(of *replica, k *kind) {
	for i := len(of.holdings) - 1; i >= 0; i-- {
		h, last := &of.holdings[i], len(of.holdings)-1
		if k != nil && h.kind != k {
			continue
		}
		if all.weight, h.weight = all.weight-h.weight, 0; h.buffers() > holdingWeight {
			*h = holding{}
		}
		*h, of.holdings[last] = of.holdings[last], *h
		of.holdings = of.holdings[:last]
	}
}

// relink reads again each field that names an entity which has come or gone.
func (all *replicas) relink() {
	if !all.unsettled {
		return
	}
	all.unsettled = false
	for slot := range all.slots {
		of := &all.slots[slot]
		for i := range of.holdings {
			h := &of.holdings[i]
			if !all.outdated(h.links) || h.kind.resource == nil && h.kind.column.Address(of.local, false) == nil {
				continue
			}
			all.write(&wire.Reader{Bytes: h.bytes}, of, h.kind, 1<<h.field)
		}
	}
}

func (all *replicas) outdated(links []link) bool {
	for _, l := range links {
		if all.locals[l.remote] != l.local {
			return true
		}
	}
	return false
}
