package rollback

import "github.com/weft-engine/weft/core"

// Room is what a session needs of a connection.
type Room = room

// InRoom is the package, with a stand-in for its link's connection.
type InRoom struct {
	Package
	Room *Room
}

func (p InRoom) Register(r *core.Registrar) {
	h := p.register(r)
	h.current = func() room {
		if h.link.Problem != "" {
			return nil
		}
		return *p.Room
	}
}
