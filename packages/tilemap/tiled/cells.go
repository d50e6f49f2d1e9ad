package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

type layerFacts struct {
	Name      string    `json:"name"`
	Encoding  string    `json:"encoding"`
	NonEmpty  int       `json:"non_empty"`
	Flagged   int       `json:"flagged"`
	GIDSum    int64     `json:"gid_sum"`
	FirstCell *[3]int64 `json:"first_cell,omitempty"`
	LastCell  *[3]int64 `json:"last_cell,omitempty"`
	Chunks    int       `json:"chunks"`
	Bounds    *[4]int   `json:"bounds,omitempty"`
}

func (f *layerFacts) count(c tilemap.Cell, tile tilemap.Tile) {
	this := [3]int64{int64(c.X), int64(c.Y), int64(tile)}
	if f.NonEmpty++; f.Bounds == nil {
		f.FirstCell, f.LastCell, f.Bounds = new(this), new(this), &[4]int{c.X, c.Y, c.X, c.Y}
	}
	if f.GIDSum += int64(tile.Plain()); tile != tile.Plain() {
		f.Flagged++
	}
	if cmp.Or(this[1]-f.FirstCell[1], this[0]-f.FirstCell[0]) < 0 {
		*f.FirstCell = this
	} else if cmp.Or(this[1]-f.LastCell[1], this[0]-f.LastCell[0]) > 0 {
		*f.LastCell = this
	}
	*f.Bounds = [4]int{min(f.Bounds[0], c.X), min(f.Bounds[1], c.Y), max(f.Bounds[2], c.X), max(f.Bounds[3], c.Y)}
}

// maxCells is the most that a map's layers declare between them.
const maxCells = limit.Chunks * tilemap.ChunkSize * tilemap.ChunkSize

func (r *reader) tiles(e *element, l *tilemap.Layer) {
	r.expect(e, "properties", "data")
	data := e.child("data")
	if data == nil {
		r.fail(e.Place, "the layer %.60q has no data", l.Name)
		return
	}
	b := block{reader: r, layer: l, facts: layerFacts{Name: l.Name}, encoding: r.choice(data, "encoding", "", "csv", "base64")}
	b.compression = r.choice(data, "compression", "", "gzip", "zlib", "zstd")
	b.facts.Encoding = cmp.Or(data.attr("encoding"), "xml")
	if b.encoding == inBase64 && b.compression != 0 {
		b.facts.Encoding += "+" + data.attr("compression")
	}
	chunks := data.all("chunk")
	for _, chunk := range chunks {
		const most = tilemap.MaxCoordinate
		b.read(chunk, chunk, tilemap.Cell{X: r.required(chunk, "x", -most, most), Y: r.required(chunk, "y", -most, most)})
	}
	empty := strings.TrimSpace(data.text) == "" && len(data.children) == 0 && data.value.Len() == 0
	if b.facts.Chunks = len(chunks); len(chunks) == 0 && (!r.facts.Infinite || !empty) {
		b.read(e, data, tilemap.Cell{X: r.whole(e, "x", -maxPixel, maxPixel), Y: r.whole(e, "y", -maxPixel, maxPixel)})
	}
	r.chunks += l.Tiles.ChunkCount()
	r.facts.TileLayers = append(r.facts.TileLayers, b.facts)
}

const (
	inElements = iota
	inCSV
	inBase64
)

// A block reads a layer's tiles, a rectangle at a time.
type block struct {
	*reader
	layer                 *tilemap.Layer
	facts                 layerFacts
	encoding, compression int

	corner             tilemap.Cell
	width, want, given int
	// known is the last tile that was found in a tileset.
	known tilemap.Tile
}

func (b *block) read(sized, data *element, corner tilemap.Cell) {
	width, height := b.required(sized, "width", 0, tilemap.MaxCoordinate), b.required(sized, "height", 0, tilemap.MaxCoordinate)
	if b.cells += int64(width) * int64(height); b.cells > maxCells {
		b.fail(sized.Place, "the map's layers have more than %d cells", maxCells)
	} else if max(corner.X+width, corner.Y+height) > tilemap.MaxCoordinate+1 {
		b.fail(sized.Place, "the cells reach past %d", tilemap.MaxCoordinate)
	}
	if b.err != nil {
		return
	}
	b.corner, b.width, b.want, b.given = corner, width, width*height, 0
	switch {
	case data.value.Kind() == document.List:
		b.facts.Encoding = "array"
		for _, item := range data.value.Items() {
			b.putText(item.Text(), placeOf(item))
		}
	case b.encoding == inBase64:
		b.unpack(data)
	case b.encoding == inCSV:
		b.split(data)
	default:
		for _, tile := range data.all("tile") {
			b.putText(cmp.Or(tile.attr("gid"), "0"), tile.Place)
		}
	}
	if b.given < b.want {
		b.fail(data.Place, "the layer %.60q: the data ends after %d of %d cells", b.layer.Name, b.given, b.want)
	}
}

func (b *block) split(data *element) {
	at := data.Place
	for line := range strings.Lines(data.text) {
		// A row ends in a comma, unless it is the last.
		if line = strings.TrimSuffix(strings.TrimSpace(line), ","); line != "" {
			for field := range strings.SplitSeq(line, ",") {
				b.putText(strings.TrimSpace(field), at)
			}
		}
		at.Line++
	}
}

func (b *block) putText(number string, at tilemap.Place) {
	if b.err != nil {
		return
	}
	gid, ok := parseGID(number)
	if !ok {
		b.fail(at, "the layer %.60q: %.40q is no tile's number", b.layer.Name, number)
	}
	b.put(gid, at)
}

// parseGID also takes a number that a program has written as a float.
func parseGID(text string) (tilemap.Tile, bool) {
	if n, err := strconv.ParseUint(text, 10, 32); err == nil {
		return tilemap.Tile(n), true
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 0 && n <= math.MaxUint32 && n == math.Trunc(n) {
		return tilemap.Tile(n), true
	}
	return 0, false
}

func (b *block) put(tile tilemap.Tile, at tilemap.Place) {
	if b.given++; b.given > b.want {
		b.fail(at, "the layer %.60q: the data has more than its %d cells", b.layer.Name, b.want)
		return
	} else if tile.Plain() == 0 {
		return
	}
	c := tilemap.Cell{X: b.corner.X + (b.given-1)%b.width, Y: b.corner.Y + (b.given-1)/b.width}
	if tile != b.known {
		if set, _ := b.source.Find(tile); set == nil {
			b.fail(at, "the layer %.60q: cell (%d, %d) has tile %d, which no tileset has", b.layer.Name, c.X, c.Y, tile.Plain())
		}
		b.known = tile
	}
	if b.layer.Tiles.Set(c, tile); b.chunks+b.layer.Tiles.ChunkCount() > limit.Chunks {
		b.fail(at, "the map's tiles fill more than %d chunks", limit.Chunks)
	}
	b.facts.count(c, tile)
}

// unpack reads as a stream, and stops at the first cell too many, so no file can make it inflate more.
func (b *block) unpack(data *element) {
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data.text), ""), "="))
	var from *bufio.Reader
	if err == nil {
		from, err = b.inflate(packed, b.compression)
	}
	for cell := make([]byte, 4); err == nil && b.err == nil; {
		if _, err = io.ReadFull(from, cell); err == nil {
			b.put(tilemap.Tile(binary.LittleEndian.Uint32(cell)), data.Place)
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		b.fail(data.Place, "the layer %.60q: the data is cut short, after %d of %d cells", b.layer.Name, b.given, b.want)
	} else if err != nil && !errors.Is(err, io.EOF) {
		b.fail(data.Place, "the layer %.60q: the data is damaged: %w", b.layer.Name, err)
	}
}

// An inflater keeps its buffers from one chunk to the next.
type inflater struct {
	buffer bufio.Reader
	zlib   io.ReadCloser
	gzip   gzip.Reader
	zstd   *zstd.Decoder
}

func (f *inflater) inflate(packed []byte, compression int) (_ *bufio.Reader, err error) {
	const largestWindow = 1 << 27
	var from io.Reader = bytes.NewReader(packed)
	switch compression {
	case 1:
		from, err = &f.gzip, f.gzip.Reset(from)
	case 2:
		if f.zlib == nil {
			f.zlib, err = zlib.NewReader(from)
		} else {
			err = f.zlib.(zlib.Resetter).Reset(from, nil)
		}
		from = f.zlib
	case 3:
		if f.zstd == nil {
			if f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow)); err != nil {
				return nil, err
			}
		}
		from, err = f.zstd, f.zstd.Reset(from)
	}
	f.buffer.Reset(from)
	return &f.buffer, err
}

func (f *inflater) close() {
	if f.zstd != nil {
		f.zstd.Close()
	}
}
