package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
)

// Orientation returns a JPEG's Exif orientation, from 1 to 8. It is 1, upright, if there is none that makes sense.
func Orientation(jpeg []byte) int {
	const app1, startOfScan = 0xe1, 0xda
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, isExif := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); isExif && rest[1] == app1 {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff))):]
	if len(directory) < 2 {
		return 1
	}
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return int(value)
		}
	}
	return 1
}

// A turned image shows another mirrored or on its side.
type turned struct {
	image.Image
	transposed, mirrorX, mirrorY bool
}

func upright(img image.Image, orientation int) image.Image {
	if orientation == 1 {
		return img
	}
	return turned{
		Image:      img,
		transposed: orientation >= 5,
		mirrorX:    orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8,
		mirrorY:    orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7,
	}
}

func (t turned) Bounds() image.Rectangle {
	size := t.Image.Bounds().Size()
	if t.transposed {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Max: size}
}

func (t turned) At(x, y int) color.Color {
	stored := t.Image.Bounds()
	if t.transposed {
		x, y = y, x
	}
	if t.mirrorX {
		x = stored.Dx() - 1 - x
	}
	if t.mirrorY {
		y = stored.Dy() - 1 - y
	}
	return t.Image.At(stored.Min.X+x, stored.Min.Y+y)
}
