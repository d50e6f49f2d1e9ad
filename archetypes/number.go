package archetypes

// numberGo gives consecutive new slots their handles, from e on, and their records, from the first one's on.
// It is the twin of the vector kernel.
func numberGo(handles []Entity, records []record, e Entity, first record) {
	records = records[:len(handles)]
	for i := range handles {
		handles[i] = e + Entity(i)
		records[i] = record{first.generation, first.table, first.row + uint32(i)}
	}
}
