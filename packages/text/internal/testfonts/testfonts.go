// Package testfonts gives tests the fonts that `./task setup` installs.
package testfonts

import (
	"encoding/binary"
	"os"
	"testing"
)

// The fonts, from the Debian packages fonts-kacst-one, fonts-lohit-deva and fonts-lobster.
const (
	Arabic     = "/usr/share/fonts/truetype/kacst-one/KacstOne.ttf"
	Devanagari = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf"
	// Script has CFF outlines, kerning and ligatures.
	Script = "/usr/share/fonts/opentype/lobster/lobster.otf"
)

// Read returns a font's file. Without it the test is skipped, or fails if the environment variable CI is set.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI is set, so the test fonts are required: %v", err)
		}
		t.Skipf("a test font is missing: %v", err)
	}
	return data
}

// Collection joins fonts into a TTC file.
func Collection(fonts ...[]byte) []byte {
	order := binary.BigEndian
	file := order.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	file = append(file, make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start := len(file)
		order.PutUint32(file[12+4*i:], uint32(start))
		file = append(file, font...)
		for table := range int(order.Uint16(font[4:])) {
			offset := file[start+12+16*table+8:]
			order.PutUint32(offset, order.Uint32(offset)+uint32(start))
		}
	}
	return file
}

// Table returns the part of a font's file that is one table, or nil.
func Table(font []byte, tag string) []byte {
	order := binary.BigEndian
	for table := range int(order.Uint16(font[4:])) {
		if record := font[12+16*table:]; string(record[:4]) == tag {
			return font[order.Uint32(record[8:]):][:order.Uint32(record[12:])]
		}
	}
	return nil
}
