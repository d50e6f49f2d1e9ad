package text

import "github.com/weft-engine/weft/archetypes"

// Substitutes is the presentation resource through which PreRender shows a string that the simulation must not know,
// such as a translation or the frame rate, in place of the one in an entity's [Text].
type Substitutes struct {
	strings  map[archetypes.Entity]string
	revision uint64
}

// Set shows a string until the next Set or Clear for the entity. Setting the same one again costs nothing.
func (s *Substitutes) Set(e archetypes.Entity, text string) {
	if old, ok := s.strings[e]; ok && old == text {
		return
	}
	if s.strings == nil {
		s.strings = map[archetypes.Entity]string{}
	}
	s.strings[e] = text
	s.revision++
}

// Get returns an entity's substitute, and whether it has one.
func (s *Substitutes) Get(e archetypes.Entity) (string, bool) {
	text, ok := s.strings[e]
	return text, ok
}

// Clear shows the entity's own string again. Call it for one that has gone too, or the string is kept.
func (s *Substitutes) Clear(e archetypes.Entity) {
	if _, ok := s.strings[e]; ok {
		delete(s.strings, e)
		s.revision++
	}
}
