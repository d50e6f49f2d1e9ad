package mapfile_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/light/internal/mapfile"
)

func sample() *mapfile.Map {
	m := &mapfile.Map{Digest: 77, Chart: field.Chart{Corner: geom.Vec2{X: -3, Y: 9}, Texel: 2, Width: 3, Height: 2}}
	for i := range m.Planes {
		m.Planes[i] = bytes.Repeat([]byte{byte(i), 0x3c}, 3*2*4)
	}
	return m
}

func written(t testing.TB, m *mapfile.Map) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRoundTripAndDamage(t *testing.T) {
	file := written(t, sample())
	if got, err := mapfile.Read(file); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Fatalf("read %v, %v", got, err)
	}
	for i := range file {
		if _, err := mapfile.Read(file[:i]); err == nil {
			t.Errorf("the first %d bytes were read as a whole file", i)
		}
		flipped := bytes.Clone(file)
		flipped[i] ^= 0x10
		if got, err := mapfile.Read(flipped); err == nil && !reflect.DeepEqual(got, sample()) {
			t.Errorf("damage to byte %d went unseen", i)
		}
	}
	for want, spoil := range map[string]func(*mapfile.Map){
		"each side":    func(m *mapfile.Map) { m.Chart.Width = 1 << 30 },
		"nowhere":      func(m *mapfile.Map) { m.Chart.Texel = 0 },
		"wrong number": func(m *mapfile.Map) { m.Chart.Height = 1 },
		"not a number": func(m *mapfile.Map) { m.Planes[2][5] = 0x7e },
	} {
		m := sample()
		spoil(m)
		if _, err := mapfile.Read(written(t, m)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(written(f, sample()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := mapfile.Read(data); err == nil && len(m.Planes[2]) != m.Chart.Width*m.Chart.Height*field.TexelBytes {
			t.Errorf("a map of %v has %d bytes in a plane", m.Chart, len(m.Planes[2]))
		}
	})
}
