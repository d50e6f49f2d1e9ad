package archetypes

// A Moment is a point on the clock of changes, for [Column.ChangedAfter]. Everything is after the zero Moment.
// It means nothing once [World.Restores] has changed.
type Moment uint64

// Moment returns the present. Call it while no system is running.
func (w *World) Moment() Moment {
	w.root.now++
	return Moment(w.root.now - 1)
}

// ChangedAfter reports whether the chunk that holds e has changed, in the sense of [Changes.In]. It is false if e is not alive.
func (c Column) ChangedAfter(e Entity, m Moment) bool {
	col, rec := c.find(e)
	if rec == nil {
		return false
	}
	chunk := rec.row >> chunkShift
	return c.world.tables[rec.table].moved[chunk] > uint64(m) || col != nil && col.written[chunk] > uint64(m)
}
