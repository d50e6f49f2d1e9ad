package rollback

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/network"
)

// A host follows the link from one room to the next, and changes the world through its journal when one is entered or left.
type host struct {
	Package
	pilot   *core.Pilot
	monitor core.Monitor
	journal *core.Journal
	link    *network.Link
	library *assets.Library
	time    *core.Time
	status  *Status
	options *Options

	// current returns the room that the game is in, or nil, and joined is what it last returned.
	current func() room
	joined  room
	// At most one of session and test is there.
	session   *session
	test      *syncTest
	testDepth int
	// note is for the end of the next tick, and problem is what went wrong with the last one.
	note    []byte
	problem error
}

// A note starts with one of these.
const (
	// noteEnter has a list of assets and a snapshot.
	noteEnter = iota + 1
	noteLeave
	noteTest
)

func (h *host) linked() room {
	if conn := h.link.Conn(); conn != nil && conn.Role() == network.Peer {
		return conn
	}
	return nil
}

func (h *host) frame(due int) error {
	conn := h.current()
	if h.testDepth > 0 {
		if conn != nil {
			return errors.New("rollback: --sync-test is for playing offline, and cannot go with a room")
		} else if h.test == nil {
			h.test = newSyncTest(h)
		}
		return h.test.frame(due)
	}
	if conn != h.joined {
		if h.leave(); conn != nil {
			h.session = newSession(h, conn)
		}
		h.joined = conn
	}
	if h.session == nil {
		return nil
	}
	err := h.session.frame(due)
	if ended, ok := errors.AsType[parting](err); ok {
		h.leave()
		return h.link.Fail(fmt.Errorf("rollback: %w", ended.error))
	}
	return err
}

// A parting ends play in a room. Any other error ends the game.
type parting struct{ error }

// leave goes on offline, from the latest tick.
func (h *host) leave() {
	if h.session == nil {
		return
	}
	h.pilot.Release()
	if h.session.ledger != nil {
		h.note = []byte{noteLeave}
	}
	h.session, *h.status = nil, Status{Seat: -1}
}

// enter replaces the world. That takes a tick of its own, so that a recording has a place for it.
func (h *host) enter(manifest, snapshot []byte) error {
	e := codec.Encoder{Bytes: []byte{noteEnter}}
	e.Text(string(manifest))
	e.Bytes = append(e.Bytes, snapshot...)
	h.note = e.Bytes
	if _, err := h.pilot.Tick(&core.Players[[]byte]{}, false); err != nil {
		return err
	}
	if _, err := h.pilot.Confirm(nil); err != nil || h.problem == nil {
		return err
	}
	return parting{fmt.Errorf("the room's game cannot be loaded: %w", h.problem)}
}

func (h *host) endTick(w *archetypes.World) error {
	note := h.journal.Note(func() (note []byte) {
		if note, h.note = h.note, nil; len(note) > 0 && note[0] == noteLeave {
			note = append(note, h.library.Manifest(w)...)
		}
		return note
	})
	if len(note) == 0 {
		return nil
	}
	switch d := (codec.Decoder{Bytes: note[1:]}); note[0] {
	case noteEnter:
		h.pilot.Share(0, 0)
		manifest := d.Take(d.Count(1))
		h.problem = h.load(w, manifest, d.Bytes)
	case noteLeave:
		// Ticks that were undone may have loaded assets, which a replay must now have too.
		h.pilot.Unshare()
		h.problem = h.library.Adopt(w, d.Bytes)
	case noteTest:
		h.pilot.Share(0, core.MaxPlayers)
	}
	return nil
}

func (h *host) load(w *archetypes.World, manifest, data []byte) error {
	snapshot, err := w.ReadSnapshot(data)
	if err = errors.Join(err, assets.CheckManifest(manifest)); err != nil {
		return err
	}
	if err := w.Restore(snapshot); err != nil {
		return err
	}
	return h.library.Adopt(w, manifest)
}
