package order

import "cmp"

// A Group takes one place in the order, or in another group, and its members sort only among themselves.
type Group struct {
	Place Place
	// Parent is the position of an earlier group, or [NoGroup].
	Parent int
}

// NoGroup stands for the queue itself.
const NoGroup = -1

type group struct {
	Group
	depth int
	// root is the place of the outermost group.
	root Place
	// changed is set if this group or one around it changed in the last SetGroups.
	changed bool
}

// A member is a place within a group.
type member struct {
	group int
	place Place
}

// SetGroups replaces the groups, and reports whether they differ from before. If so, every slot in a group must be shown
// or hidden again before the next update. The groups around any one place must have different ties.
func (q *Queue) SetGroups(groups []Group) (changed bool) {
	old := q.groups
	changed = len(groups) != len(old)
	q.groups = q.groups[:0]
	for i, given := range groups {
		g := group{Group: given, depth: 1, root: given.Place, changed: i >= len(old) || old[i].Group != given}
		if given.Parent != NoGroup {
			parent := &q.groups[given.Parent]
			g.depth, g.root, g.changed = parent.depth+1, parent.root, g.changed || parent.changed
		}
		q.groups, changed = append(q.groups, g), changed || g.changed
	}
	return changed
}

// ShowIn is [List.Show] for a place within a group.
func (l *List) ShowIn(index, in int, at Place, state uint32) {
	if len(l.members) < len(l.slots) {
		l.members = append(l.members, make([]member, len(l.slots)-len(l.members))...)
	}
	g := &l.queue.groups[in]
	to, m := slot{g.root.Key, g.root.Tie, (state + 1) | inGroup}, member{in, at}
	if g.changed || l.members[index] != m || l.slots[index] != to {
		l.members[index] = m
		l.change(index, to)
	}
}

// compare is the whole order. Items that nothing else tells apart go by list and index.
func (q *Queue) compare(a, b ref) int {
	if c := q.slot(a).place().compare(q.slot(b).place()); c != 0 {
		return c
	}
	x, y := q.memberOf(a), q.memberOf(b)
	// Two members are compared in the innermost group that holds both. There, one that stands for a whole group
	// goes after a plain one at the same place.
	nested := 0
	for x.group != y.group {
		if q.depth(x.group) >= q.depth(y.group) {
			x, nested = q.around(x), nested|1
		} else {
			y, nested = q.around(y), nested|2
		}
	}
	return cmp.Or(x.place.compare(y.place), cmp.Compare(nested&1, nested>>1), cmp.Compare(a, b))
}

func (q *Queue) memberOf(item ref) member {
	l, index := q.lists[item.list()], item.index()
	if l.slots[index].state&inGroup == 0 || l.members[index].group >= len(q.groups) {
		return member{NoGroup, l.slots[index].place()}
	}
	return l.members[index]
}

func (q *Queue) depth(in int) int {
	if in == NoGroup {
		return 0
	}
	return q.groups[in].depth
}

// around returns the place of a member's group.
func (q *Queue) around(m member) member {
	g := &q.groups[m.group]
	return member{g.Parent, g.Place}
}
