// Package mapfile reads and writes lightmaps as files: a header, then one gzip stream of the three planes.
package mapfile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
)

const (
	magic   = "WEFTLMAP"
	version = 1
)

// A Map is a lightmap.
type Map struct {
	// Digest stands for the lights and edges that it was baked from.
	Digest uint64
	Chart  field.Chart
	Planes field.Planes
}

// header is little-endian. It is inside the stream, whose checksum covers it.
type header struct {
	Digest        uint64
	X, Y, Texel   float32
	Width, Height uint32
}

// Write writes the map as a file.
func (m *Map) Write(w io.Writer) error {
	if _, err := w.Write(binary.LittleEndian.AppendUint32([]byte(magic), version)); err != nil {
		return err
	}
	c, packed := m.Chart, gzip.NewWriter(w)
	err := binary.Write(packed, binary.LittleEndian, header{m.Digest, c.Corner.X, c.Corner.Y, c.Texel, uint32(c.Width), uint32(c.Height)})
	for _, plane := range m.Planes {
		if err == nil {
			_, err = packed.Write(plane)
		}
	}
	return errors.Join(err, packed.Close())
}

// Read returns the map in a file, in which every number is finite.
func Read(data []byte) (*Map, error) {
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(data) < 4 {
		return nil, errors.New("it is not a lightmap; the command light.bake writes one")
	}
	if v := binary.LittleEndian.Uint32(data); v != version {
		return nil, fmt.Errorf("the lightmap has version %d, and this program reads version %d; bake it again", v, version)
	}
	m, err := unpack(data[4:])
	if err != nil {
		return nil, fmt.Errorf("the lightmap is damaged or cut short: %w", err)
	}
	return m, nil
}

func unpack(data []byte) (*Map, error) {
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var h header
	if err := binary.Read(packed, binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	if min(h.Width, h.Height) < 1 || max(h.Width, h.Height) > field.MaxMapSide {
		return nil, fmt.Errorf("it is %dx%d, and each side must be from 1 to %d", h.Width, h.Height, field.MaxMapSide)
	}
	if !(h.Texel >= 1e-6 && h.Texel < 1e9 && fmath.Abs(h.X) < 1e9 && fmath.Abs(h.Y) < 1e9) {
		return nil, errors.New("it lies nowhere")
	}
	m := &Map{Digest: h.Digest, Chart: field.Chart{Corner: geom.Vec2{X: h.X, Y: h.Y}, Texel: h.Texel, Width: int(h.Width), Height: int(h.Height)}}
	size := m.Chart.Width * m.Chart.Height * field.TexelBytes
	// Reading past the end is what checks the sum.
	texels, err := io.ReadAll(io.LimitReader(packed, int64(len(m.Planes)*size+1)))
	if err != nil {
		return nil, err
	} else if len(texels) != len(m.Planes)*size {
		return nil, errors.New("it has the wrong number of texels")
	}
	for i := 1; i < len(texels); i += 2 {
		if exponent := byte(0x7c); texels[i]&exponent == exponent {
			return nil, errors.New("a texel is not a number")
		}
	}
	for i := range m.Planes {
		m.Planes[i] = texels[i*size:][:size]
	}
	return m, nil
}
