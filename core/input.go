package core

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
)

// MaxPlayers is the number of players who have an input record.
const MaxPlayers = 8

// An InputSource supplies one kind of input record. Such records are all that a simulation learns from outside.
type InputSource[T any] interface {
	// Sample is called for each player before each tick, with the record of the tick before, to be overwritten.
	Sample(player int, record *T)
}

// An InputPredictor is an [InputSource] whose records hold things that happen once, such as presses. While a peer's input is on its way,
// rollback play supposes that its last record repeats, less those.
type InputPredictor[T any] interface {
	// Predict turns a record into the one that would follow if the player did nothing new.
	Predict(record *T)
}

// Players is the resource that holds every player's record T for this tick.
type Players[T any] [MaxPlayers]T

// Input registers T as the input "<package>.<T>". Systems take T for the first player's record, or [Players] of T for
// everyone's. Recordings keep the records; during a replay, what the source says is ignored.
func Input[T any](r *Registrar, source InputSource[T], options ...Option) {
	info, w := register(r, InputType, newEntry(options), *new(T)), r.app.world
	archetypes.Define(w, archetypes.Definition[Players[T]]{Name: info.Name + " of all players", Input: true})
	c := &channel[T]{
		title: info.Name, source: source, codec: codecOf[T](),
		first: archetypes.SetResource(w, *new(T)), all: archetypes.SetResource(w, Players[T]{}),
	}
	if err := c.codec.Err(); err != nil {
		r.Fail(fmt.Errorf("input %s: %w", info.Name, err))
	}
	if source == nil {
		r.Fail(fmt.Errorf("input %s has no source", info.Name))
	}
	r.app.inputs = append(r.app.inputs, c)
}

// An inputChannel is one kind of input, seen without its type.
type inputChannel interface {
	name() string
	// sample asks the source for this tick's records. During a replay they are thrown away.
	sample(replaying bool) error
	// changes calls write with the bytes of each record that differs from when it last did.
	changes(write func(player int, record []byte)) error
	load(player int, record []byte) error
	// publish puts the records into the world.
	publish()

	// The rest serve a [Pilot]. The bytes that they return last until the next call, and no bytes are a zero record.
	divert(on bool)
	sampled(player int) ([]byte, error)
	predict(record []byte) ([]byte, error)
	set(player int, record []byte) error
	changed(player int, record []byte, write func(player int, record []byte))
}

type channel[T any] struct {
	title  string
	source InputSource[T]
	codec  valueCodec[T]
	first  *T
	all    *Players[T]
	// The records are kept outside the world, where a rewind does not reach them.
	records, ignored Players[T]
	written          [MaxPlayers][]byte
	encoder          codec.Encoder
	decoder          codec.Decoder
	// steered is nil until a pilot has taken the ticks.
	steered *steered[T]
}

func (c *channel[T]) name() string { return c.title }

func (c *channel[T]) sample(replaying bool) error {
	records := &c.records
	if replaying {
		records = &c.ignored
	}
	err := guarded(func() error {
		for player := range records {
			c.source.Sample(player, &records[player])
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("input %s: %w", c.title, err)
	}
	return nil
}

func (c *channel[T]) publish() { *c.first, *c.all = c.records[0], c.records }

func (c *channel[T]) changes(write func(player int, record []byte)) error {
	for player := range c.records {
		c.encoder.Reset()
		if err := c.codec.encode(&c.encoder, &c.records[player]); err != nil {
			return fmt.Errorf("input %s: %w", c.title, err)
		}
		c.changed(player, c.encoder.Bytes, write)
	}
	return nil
}

func (c *channel[T]) changed(player int, record []byte, write func(player int, record []byte)) {
	if len(record) == 0 && c.steered != nil {
		record = c.steered.zero
	}
	if !bytes.Equal(record, c.written[player]) {
		c.written[player] = append(c.written[player][:0], record...)
		write(player, record)
	}
}

func (c *channel[T]) load(player int, record []byte) error {
	if player >= MaxPlayers {
		return fmt.Errorf("input %s: there is no player %d", c.title, player)
	}
	c.decoder = codec.Decoder{Bytes: record}
	return c.read(&c.decoder, &c.records[player])
}

func (c *channel[T]) read(d *codec.Decoder, into *T) error {
	if err := c.codec.decode(d, into); err != nil {
		return fmt.Errorf("input %s: %w", c.title, err)
	}
	if len(d.Bytes) > 0 {
		return errors.New("input " + c.title + ": a record is too long")
	}
	return nil
}
