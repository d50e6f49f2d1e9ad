package decode

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	oracle "github.com/jfreymuth/vorbis"
	"github.com/weft-engine/weft/packages/audio/internal/vorbis"
)

// With WEFT_OGG, it also reads the files that match that pattern.
func TestVorbisAgreesWithBeepsDecoder(t *testing.T) {
	more, _ := filepath.Glob(os.Getenv("WEFT_OGG"))
	for _, path := range append(more, "testdata/stereo.ogg", "testdata/three.ogg", "testdata/long.ogg") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f, _ := whole(t, data)
		o, theirs := f.format.(*ogg), new(oracle.Decoder)
		for _, header := range o.packets[:vorbisHeaders] {
			if err := theirs.ReadHeader(header); err != nil {
				t.Fatal(err)
			}
		}
		ours := o.setup.NewDecoder()
		for n, packet := range o.packets[vorbisHeaders:] {
			want, _ := theirs.Decode(slices.Clip(packet))
			got, err := ours.Decode(packet)
			if err != nil || len(got)*len(got[0]) != len(want) {
				t.Fatalf("%s: packet %d does not give %d samples: %v", path, n, len(want), err)
			}
			for i, sample := range want {
				if own := got[i%len(got)][i/len(got)]; !(math.Abs(float64(own-sample)) < 1e-5) {
					t.Fatalf("%s: sample %d of packet %d is %v, not %v", path, i, n, own, sample)
				}
			}
		}
	}
}

// Beep's decoder gets floor 0 wrong, so the samples are those of libvorbis.
func TestRareVorbisAgreesWithLibvorbis(t *testing.T) {
	_, got := whole(t, fixture(t, "rare.ogg"))
	_, want := whole(t, fixture(t, "rare.flac"))
	if len(got) != len(want) || !slices.ContainsFunc(want, func(frame [2]float64) bool { return min(frame[0], frame[1]) > 0.02 }) {
		t.Fatalf("there are %d frames and not %d, or they are silent", len(got), len(want))
	}
	for i := range got {
		if !(math.Hypot(got[i][0]-want[i][0], got[i][1]-want[i][1]) < 1e-4) {
			t.Fatalf("frame %d is %v, not %v", i, got[i], want[i])
		}
	}
}

// Beep's decoder cannot read the header of this one.
func TestSurroundVorbisIsMixedDown(t *testing.T) {
	_, frames := whole(t, fixture(t, "six.ogg"))
	var squares float64
	for i, got := range frames {
		tone := func(hertz float64) float64 { return math.Sin(2*math.Pi*hertz*float64(i)/48000) / 2 }
		apart := math.Hypot(got[0]-tone(440)-(tone(880)+tone(1100))/math.Sqrt2, got[1]-tone(660)-(tone(880)+tone(1320))/math.Sqrt2)
		squares += apart * apart
	}
	if rms := math.Sqrt(squares / float64(2*len(frames))); len(frames) != 4800 || rms > 0.05 {
		t.Errorf("its %d frames differ from their tones by %.4f", len(frames), rms)
	}
}

func TestStreamingOggAllocatesNothing(t *testing.T) {
	f, frames := whole(t, fixture(t, "stereo.ogg"))
	s := f.Streamer()
	if allocs := testing.AllocsPerRun(3, func() {
		if err := s.Seek(f.LoopStart); err != nil {
			t.Fatal(err)
		}
		if n, _ := s.Stream(frames); n != f.Frames-f.LoopStart {
			t.Fatalf("got %d frames: %v", n, s.Err())
		}
	}); allocs != 0 {
		t.Errorf("a pass of the loop allocates %v times", allocs)
	}
}

// FuzzVorbis goes round the recover in Parse, so that a panic shows.
func FuzzVorbis(f *testing.F) {
	for _, name := range []string{"rare.ogg", "three.ogg", "stereo.ogg"} {
		file, err := Parse(fixture(f, name))
		if err != nil {
			f.Fatal(err)
		}
		packets := file.format.(*ogg).packets
		f.Add(packets[0], packets[2], packets[3], packets[4])
	}
	f.Fuzz(func(t *testing.T, identity, header, first, second []byte) {
		setup, err := vorbis.NewSetup(identity, header)
		if err != nil {
			return
		}
		d := setup.NewDecoder()
		for _, packet := range [][]byte{first, second, first} {
			if channels, err := d.Decode(packet); err == nil && len(channels[0]) > setup.MaxFrames() {
				t.Fatalf("a packet gives %d frames", len(channels[0]))
			}
		}
	})
}
