package picture

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/assets/cooked"
)

// A cooked image has one header section, of three little-endian 32-bit numbers: the version, the width and the height.
// Then it has one section for each level, largest first.
const (
	headerTag, levelTag = "IMAG", "MIPS"
	headerBytes         = 12
	cookedVersion       = 1
)

// Sections returns the picture's cooked form, which shares its memory.
func (p *Picture) Sections() []cooked.Section {
	var header []byte
	for _, n := range [...]int{cookedVersion, p.Width, p.Height} {
		header = binary.LittleEndian.AppendUint32(header, uint32(n))
	}
	sections := []cooked.Section{{Tag: headerTag, Data: header}}
	for _, pixels := range p.Levels {
		sections = append(sections, cooked.Section{Tag: levelTag, Data: pixels})
	}
	return sections
}

// FromCooked returns the picture in a cooked file, which shares its memory. A file that was only copied is decoded.
func FromCooked(f *cooked.File) (*Picture, error) {
	header, found := f.Section(headerTag)
	if data, copied := f.Section(cooked.Data); !found && copied {
		return FromSource(data)
	} else if !found {
		return nil, fmt.Errorf("it is a cooked %.50q, and holds no image", f.Kind)
	}
	number := func(i int) uint32 { return binary.LittleEndian.Uint32(header[4*i:]) }
	if len(header) >= 4 && number(0) != cookedVersion {
		return nil, fmt.Errorf("the cooked image has version %d, and this program reads version %d; cook it again", number(0), cookedVersion)
	} else if len(header) != headerBytes {
		return nil, errors.New("the cooked image's header is damaged")
	}
	p := &Picture{Width: int(number(1)), Height: int(number(2))}
	if err := CheckSize(p.Width, p.Height); err != nil {
		return nil, err
	}
	for _, s := range f.Sections {
		if s.Tag == levelTag {
			p.Levels = append(p.Levels, s.Data)
		}
	}
	if want := levelsFor(p.Width, p.Height); len(p.Levels) != want {
		return nil, fmt.Errorf("the cooked image has %d levels, and one of %dx%d has %d", len(p.Levels), p.Width, p.Height, want)
	}
	for level, pixels := range p.Levels {
		if want := 4 * (p.Width >> level) * (p.Height >> level); len(pixels) != want {
			return nil, fmt.Errorf("level %d of the cooked image has %d bytes, and needs %d", level, len(pixels), want)
		}
	}
	return p, nil
}

// FromSource returns the picture in a PNG or a JPEG.
func FromSource(data []byte) (*Picture, error) {
	img, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return New(img), nil
}
