package core

// A Journal lets a package tell the simulation something from outside that is rare or large, such as the contents of a
// saved game, and keeps the game replayable: recordings hold what it was told. Use it only while no system can be
// running beside the caller: in [Registrar.BetweenTicks], or in a system that takes the whole world.
type Journal struct {
	app  *App
	name string
	// calls counts the notes of the tick in progress, which tells them apart in a recording.
	tick, run, calls int
}

// Journal returns a new journal for the package.
func (r *Registrar) Journal() *Journal {
	return &Journal{app: r.app, name: r.app.schedule.Claim(r.owner + " journal")}
}

// Note returns what fetch does, and records it. In a replay it returns what was recorded, and does not call fetch:
// so fetch is also the place for whatever a replay must not do again, such as writing a file.
// An empty result takes no room in a recording.
func (j *Journal) Note(fetch func() []byte) []byte {
	a := j.app
	if j.tick != a.ticks || j.run != a.runs {
		j.tick, j.run, j.calls = a.ticks, a.runs, 0
	}
	j.calls++
	if a.replayer != nil {
		data := a.replayer.reader.Note(j.name, j.calls)
		a.recorder.note(j.name, j.calls, data)
		return data
	}
	data := fetch()
	a.note(j.name, j.calls, data)
	return data
}

// Replaying reports whether the game is a replay. The simulation must not depend on the answer.
func (j *Journal) Replaying() bool { return j.app.replayer != nil }
