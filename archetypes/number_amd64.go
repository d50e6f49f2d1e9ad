package archetypes

// number is numberGo, four slots at a time.
func number(handles []Entity, records []record, e Entity, first record) {
	const lanes = 4
	done := min(len(handles), lanes+len(handles)%lanes)
	numberGo(handles[:done], records, e, first)
	if done < len(handles) {
		records = records[:len(handles)]
		numberOn(&handles[done-lanes], &records[done-lanes], (len(handles)-done)/lanes)
	}
}

// numberOn continues from four slots that are done, for at least one more round of four.
//
//go:noescape
func numberOn(handles *Entity, records *record, rounds int)
