package core

import (
	"bytes"
	"fmt"

	"github.com/weft-engine/weft/archetypes/codec"
)

// steered is what a channel needs while a [Pilot] supplies its records.
type steered[T any] struct {
	// loaded has the bytes of the records, each of which lives in the memory of its decoder.
	loaded   Players[[]byte]
	decoders Players[codec.Decoder]
	guess    T
	guesser  codec.Decoder
	zero     []byte
}

// divert keeps the source's own records, whose memory it may go on using, apart from the pilot's.
func (c *channel[T]) divert(on bool) {
	if !on {
		c.records, c.ignored = c.ignored, Players[T]{}
		return
	}
	c.records, c.ignored, c.steered = Players[T]{}, c.records, new(steered[T])
	zero, _ := c.bytesOf(&c.steered.guess) // Registering has checked the type.
	c.steered.zero = bytes.Clone(zero)
}

func (c *channel[T]) bytesOf(record *T) ([]byte, error) {
	c.encoder.Reset()
	if err := c.codec.encode(&c.encoder, record); err != nil {
		return nil, fmt.Errorf("input %s: %w", c.title, err)
	}
	return c.encoder.Bytes, nil
}

func (c *channel[T]) sampled(player int) ([]byte, error) { return c.bytesOf(&c.ignored[player]) }

func (c *channel[T]) predict(record []byte) ([]byte, error) {
	if len(record) == 0 {
		return nil, nil
	}
	s := c.steered
	s.guesser.Recycle(record)
	if err := c.read(&s.guesser, &s.guess); err != nil {
		return nil, err
	}
	if p, ok := c.source.(InputPredictor[T]); ok {
		p.Predict(&s.guess)
	}
	return c.bytesOf(&s.guess)
}

func (c *channel[T]) set(player int, record []byte) error {
	s := c.steered
	if bytes.Equal(record, s.loaded[player]) {
		return nil
	}
	if s.loaded[player] = append(s.loaded[player][:0], record...); len(record) == 0 {
		c.records[player] = *new(T)
		return nil
	}
	s.decoders[player].Recycle(s.loaded[player])
	return c.read(&s.decoders[player], &c.records[player])
}
