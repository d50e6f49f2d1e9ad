// Package typeface reads font files, and gives their glyphs as quadratic curves.
//
// It stands between the engine and go-text's parser, which trusts the lengths in a file and can panic.
package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// MaxFaces is the most fonts in a collection.
const MaxFaces = 256

const (
	headerSize = 12
	recordSize = 16
)

// A File is a font file: one face, or a collection of them. It is safe for concurrent use.
type File struct{ faces []func() (*Face, error) }

// A Face is one font. It never changes, and is safe for concurrent use.
type Face struct {
	Font *font.Font
	// Format is "truetype" or "cff", after the outlines.
	Format string
	Glyphs int
	// Ascent, Descent and Gap are in the font's units. None is negative, and their sum is above zero.
	Ascent, Descent, Gap int
}

// Parse reads a TrueType or OpenType font, or a collection, and keeps data. It checks the first face, and leaves
// the others until they are asked for.
func Parse(data []byte) (*File, error) {
	starts, err := faceStarts(data)
	if err != nil {
		return nil, err
	}
	f := new(File)
	for _, start := range starts {
		f.faces = append(f.faces, sync.OnceValues(func() (*Face, error) { return parseFace(data, start) }))
	}
	if _, err := f.Face(0); err != nil {
		return nil, err
	}
	return f, nil
}

// Len returns the number of faces.
func (f *File) Len() int { return len(f.faces) }

// Face returns the face with an index, counted from zero.
func (f *File) Face(index int) (*Face, error) {
	if index < 0 || index >= len(f.faces) {
		return nil, fmt.Errorf("it has no face %d; the last is %d", index, len(f.faces)-1)
	}
	return f.faces[index]()
}

func faceStarts(data []byte) ([]uint32, error) {
	if len(data) < headerSize {
		return nil, fmt.Errorf("it is too short to be a font: %d bytes", len(data))
	}
	switch string(data[:4]) {
	case "\x00\x01\x00\x00", "true", "OTTO":
		return []uint32{0}, nil
	case "wOFF", "wOF2":
		return nil, errors.New("it is a WOFF font; convert it to TTF or OTF")
	case "ttcf":
		count := binary.BigEndian.Uint32(data[8:])
		if count == 0 || count > MaxFaces || headerSize+4*int(count) > len(data) {
			return nil, fmt.Errorf("the collection claims %d fonts; it can hold from 1 to %d, and must list them", count, MaxFaces)
		}
		starts := make([]uint32, count)
		for i := range starts {
			starts[i] = binary.BigEndian.Uint32(data[headerSize+4*i:])
		}
		return starts, nil
	}
	return nil, fmt.Errorf("it is not a TTF, OTF or TTC font: it starts with %q", data[:4])
}

// used reports whether a table bears on horizontal outlines at a font's default variation.
func used(tag string) bool {
	switch tag {
	case "cmap", "head", "maxp", "name", "OS/2", "hhea", "hmtx", "glyf", "loca", "CFF ", "CFF2", "fvar",
		"GDEF", "GSUB", "GPOS", "kern", "morx", "kerx", "ankr", "feat":
		return true
	}
	return false
}

// extract returns a font file of only one face's used tables, each of which is known to lie within it.
func extract(data []byte, start uint32) ([]byte, error) {
	if uint64(start)+headerSize > uint64(len(data)) {
		return nil, errors.New("it is cut short: a face starts past its end")
	}
	directory := data[start:]
	count := int(binary.BigEndian.Uint16(directory[4:]))
	if headerSize+count*recordSize > len(directory) {
		return nil, errors.New("it is cut short in its list of tables")
	}
	var tables []opentype.Table
	for record := range slices.Chunk(directory[headerSize:headerSize+count*recordSize], recordSize) {
		name, tag := string(record[:4]), opentype.Tag(binary.BigEndian.Uint32(record))
		if !used(name) || slices.ContainsFunc(tables, func(t opentype.Table) bool { return t.Tag == tag }) {
			continue
		}
		from := uint64(binary.BigEndian.Uint32(record[8:]))
		to := from + uint64(binary.BigEndian.Uint32(record[12:]))
		if to > uint64(len(data)) {
			return nil, fmt.Errorf("it is cut short: the table %q ends at byte %d of %d", name, to, len(data))
		}
		tables = append(tables, opentype.Table{Tag: tag, Content: data[from:to]})
	}
	file := binary.BigEndian.AppendUint16(slices.Clone(directory[:4]), uint16(len(tables)))
	file = append(file, make([]byte, headerSize-len(file))...)
	at := headerSize + recordSize*len(tables)
	for _, t := range tables {
		if at+len(t.Content) > 2*len(data) {
			return nil, errors.New("its tables overlap")
		}
		for _, word := range [...]uint32{uint32(t.Tag), 0, uint32(at), uint32(len(t.Content))} {
			file = binary.BigEndian.AppendUint32(file, word)
		}
		at += len(t.Content)
	}
	file = slices.Grow(file, at-len(file))
	for _, t := range tables {
		file = append(file, t.Content...)
	}
	return file, nil
}

func parseFace(data []byte, start uint32) (face *Face, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			face, err = nil, fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	if data, err = extract(data, start); err != nil {
		return nil, err
	}
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	has := func(name string) bool { return loader.HasTable(opentype.MustNewTag(name)) }
	table := func(name string) []byte {
		raw, _ := loader.RawTable(opentype.MustNewTag(name))
		return raw
	}
	face = &Face{Format: "cff"}
	if !has("CFF ") && !has("CFF2") {
		if face.Format = "truetype"; !has("glyf") {
			return nil, errors.New("it has no outlines; fonts of bitmaps cannot be drawn")
		}
	}
	if has("glyf") {
		if err := checkGlyphSizes(table("head"), table("loca"), table("glyf")); err != nil {
			return nil, err
		}
	}
	if has("CFF ") {
		if err := checkCharstrings(table("CFF ")); err != nil {
			return nil, err
		}
	}
	if face.Font, err = font.NewFont(loader); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	face.Glyphs = int(binary.BigEndian.Uint16(table("maxp")[4:]))
	reader := font.NewFace(face.Font)
	// The parser drops a table of outlines that it cannot read, and says nothing.
	if _, ok := reader.GlyphDataOutline(0); !ok {
		return nil, errors.New("it is damaged: its outlines cannot be read")
	}
	extents, _ := reader.FontHExtents()
	face.Ascent, face.Descent, face.Gap = max(int(extents.Ascender), 0), max(int(-extents.Descender), 0), max(int(extents.LineGap), 0)
	if em := int(face.Font.Upem()); face.Ascent == 0 {
		face.Ascent, face.Descent = em*4/5, em/5
	}
	return face, nil
}
