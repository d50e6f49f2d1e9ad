package decode

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func whole(t *testing.T, data []byte) (*File, [][2]float64) {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	frames, s := make([][2]float64, f.Frames+10), f.Streamer()
	if n, _ := s.Stream(frames); n != f.Frames || s.Err() != nil {
		t.Fatalf("got %d of %d frames: %v", n, f.Frames, s.Err())
	}
	return f, frames[:f.Frames]
}

var fixtures = []struct {
	name                   string
	rate, channels, frames int
	loop                   [2]int
	tolerance              float64
}{
	{"stereo.mp3", 44100, 2, 13230, [2]int{}, 0.01},
	{"padded.mp3", 22050, 1, 11025, [2]int{}, 0.02},
	{"stereo.ogg", 44100, 2, 13230, [2]int{2205, 6615}, 0.01},
	{"three.ogg", 8000, 3, 800, [2]int{}, 0.03},
	{"long.ogg", 8000, 1, 96000, [2]int{}, 0.03},
	{"stereo.flac", 24000, 2, 2400, [2]int{600, 1800}, 1e-6},
	{"three.flac", 8000, 3, 800, [2]int{}, 1e-4},
}

// A shift of one frame would make an error of at least 0.022, so this also shows that MP3 is trimmed to the frame.
func TestFilesHoldTheirTones(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, c := range fixtures {
		f, frames := whole(t, fixture(t, c.name))
		if f.Rate != c.rate || f.Channels != c.channels || f.Frames != c.frames || [2]int{f.LoopStart, f.LoopEnd} != c.loop || f.Warnings != nil {
			t.Errorf("%s: got %+v", c.name, *f)
		}
		var squares float64
		for i, got := range frames {
			tone := func(hertz float64) float64 { return math.Sin(2*math.Pi*hertz*float64(i)/float64(c.rate)) / 2 }
			centre := tone(880) * math.Sqrt2 / 2
			want := [][2]float64{1: {tone(440), tone(440)}, 2: {tone(440), tone(660)}, 3: {tone(440) + centre, tone(660) + centre}}[c.channels]
			apart := math.Hypot(got[0]-want[0], got[1]-want[1])
			squares += apart * apart
		}
		if rms := math.Sqrt(squares / float64(2*len(frames))); rms > c.tolerance {
			t.Errorf("%s differs from its tones by %.5f", c.name, rms)
		}
		s, piece := f.Streamer(), make([][2]float64, 100)
		for at := f.Frames - len(piece); at >= 0; at -= f.Frames / 11 {
			if err := s.Seek(at); err != nil {
				t.Fatal(err)
			}
			if s.Stream(piece); !slices.Equal(piece, frames[at:at+len(piece)]) {
				t.Errorf("%s: a seek to %d gives other frames: %v", c.name, at, s.Err())
			}
		}
	}
	if logged.Len() > 0 {
		t.Errorf("a decoder logged %s", &logged)
	}
}

func pack(values ...any) (data []byte) {
	for _, v := range values {
		if text, ok := v.(string); ok {
			v = []byte(text)
		}
		data, _ = binary.Append(data, le, v)
	}
	return data
}

func chunk(name string, values ...any) []byte {
	body := pack(values...)
	return pack(name, uint32(len(body)), body, make([]byte, len(body)%2))
}

func riff(chunks ...any) []byte { return chunk("RIFF", "WAVE", pack(chunks...)) }

func formatChunk(tag, channels uint16, rate uint32, bits uint16, more ...any) []byte {
	return chunk("fmt ", tag, channels, rate, rate*uint32(channels*bits/8), channels*bits/8, bits, pack(more...))
}

func extensible(tag, channels, bits uint16, mask uint32) []byte {
	return formatChunk(0xfffe, channels, 8000, bits, uint16(22), bits, mask, tag, make([]byte, 14))
}

func TestEveryKindOfWAV(t *testing.T) {
	const half = math.Sqrt2 / 2
	for name, c := range map[string]struct {
		file []byte
		want [2]float64
	}{
		"8":           {riff(formatChunk(1, 1, 8000, 8), chunk("data", []byte{64})), [2]float64{-0.5, -0.5}},
		"16":          {riff(chunk("odd ", "x"), formatChunk(1, 2, 8000, 16), chunk("data", []int16{-32768, 8192})), [2]float64{-1, 0.25}},
		"24":          {riff(formatChunk(1, 2, 8000, 24), chunk("data", []byte{0, 0, 0xc0, 1, 0, 0})), [2]float64{-0.5, 0x1p-23}},
		"32":          {riff(formatChunk(1, 2, 8000, 32), chunk("data", []int32{-1, 1 << 30})), [2]float64{-0x1p-31, 0.5}},
		"float":       {riff(formatChunk(3, 2, 8000, 32), chunk("data", []float32{1.5, -0.25})), [2]float64{1.5, -0.25}},
		"double":      {riff(extensible(3, 2, 64, 3), chunk("data", []float64{0.1, 1e300})), [2]float64{0.1, loudest}},
		"5.1":         {riff(extensible(3, 6, 32, 0x3f), chunk("data", []float32{1, 2, 4, 8, 16, 32})), [2]float64{1 + 20*half, 2 + 36*half}},
		"by its mask": {riff(extensible(3, 3, 32, 0xb), chunk("data", []float32{1, 2, 4})), [2]float64{1, 2}},
		"32 channels": {riff(formatChunk(3, 32, 8000, 32), chunk("data", slices.Repeat([]float32{1, 0}, 16))), [2]float64{4, 0}},
		"from a pipe": {riff(formatChunk(1, 1, 8000, 16), "data", uint32(0xffffffff), int16(16384)), [2]float64{0.5, 0.5}},
	} {
		if _, got := whole(t, c.file); len(got) != 1 || math.Abs(got[0][0]-c.want[0])+math.Abs(got[0][1]-c.want[1]) > 1e-12 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	looped := func(start, last uint32) *File {
		f, _ := whole(t, riff(formatChunk(1, 1, 8000, 8), chunk("data", make([]byte, 100)), chunk("smpl", []uint32{7: 1, 11: start, 12: last, 14: 0})))
		return f
	}
	if f := looped(10, 49); f.LoopStart != 10 || f.LoopEnd != 50 {
		t.Errorf("the loop is from %d to %d", f.LoopStart, f.LoopEnd)
	}
	if f := looped(10, 500); f.LoopEnd != 0 || len(f.Warnings) != 1 {
		t.Errorf("a loop past the end gives %+v", *f)
	}
}

// resum gives Ogg pages their checksums, so that damage gets past those to the decoder.
func resum(data []byte) []byte {
	table := newCRC(0x04c11db7)
	for page := data; len(page) > 27 && string(page[:4]) == "OggS" && len(page) >= 27+int(page[26]); {
		size := 27 + int(page[26])
		for _, n := range page[27:size] {
			size += int(n)
		}
		size = min(size, len(page))
		clear(page[22:26])
		le.PutUint32(page[22:], table.update(0, page[:size]))
		page = page[size:]
	}
	return data
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	changed := func(name string, at int, to ...byte) []byte {
		data := fixture(t, name)
		copy(data[(at+len(data))%len(data):], to)
		return data
	}
	ogg := fixture(t, "stereo.ogg")
	codebook, comments := bytes.Index(ogg, []byte("BCV")), bytes.Index(ogg, []byte("\x03vorbis"))
	pcm := formatChunk(1, 1, 8000, 16)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "the file is empty"},
		{[]byte("<html>Not found</html>"), "not a WAV"},
		{riff(pcm, chunk("data")), "holds no sound"},
		{riff(pcm), `no "data" chunk`},
		{riff(pcm, "data", uint32(1000), int16(0)), "has 2 of its 1000 bytes"},
		{riff(formatChunk(0x11, 1, 8000, 4)), "IMA ADPCM"},
		{riff(formatChunk(1, 0, 8000, 16)), "0 channels"},
		{riff(formatChunk(1, 1, 4e9, 16)), "sample rate is 4000000000"},
		{riff(formatChunk(3, 1, 8000, 32), chunk("data", []float32{0, float32(math.NaN())})), "frame 1 is NaN"},
		{changed("stereo.ogg", -50, 1, 2, 3), "wrong checksum"},
		{resum(changed("stereo.ogg", 28, []byte("OpusHead")...)), "Opus"},
		{resum(changed("stereo.ogg", codebook+3, 255, 255, 255, 255, 255)), "codebooks are too large"},
		{changed("stereo.flac", 21, 0x7f, 255, 255, 255, 255), "too long"},
		{changed("stereo.flac", -2000, 1, 2, 3), "cut short or damaged"},
		{changed("stereo.flac", 30, 1, 2, 3), "MD5"},
		{slices.Delete(fixture(t, "padded.mp3"), 1000, 1100), "frames break off"},
	} {
		f, err := Parse(c.data)
		if err == nil {
			_, err = f.Facts()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	// The decoder would allocate 64 GiB for so many comments.
	whole(t, resum(changed("stereo.ogg", comments+11+int(le.Uint32(ogg[comments+7:])), 255, 255, 255, 255)))

	for _, c := range fixtures {
		data := fixture(t, c.name)
		for size := len(data) - 200; size > 0; size -= 97 {
			if _, err := Parse(data[:size]); err == nil || size > 4 && !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s cut to %d bytes: %v", c.name, size, err)
			}
		}
	}
}

// survive wants an error, or all the frames, and those finite.
func survive(t *testing.T, data []byte) {
	f, err := Parse(resum(slices.Clone(data)))
	if err != nil {
		return
	}
	s, frames := f.Streamer(), make([][2]float64, min(f.Frames, 1<<14))
	for _, at := range []int{0, f.Frames - len(frames)} {
		if err := s.Seek(at); err != nil {
			t.Fatal(err)
		}
		n, _ := s.Stream(frames)
		if n < len(frames) && s.Err() == nil {
			t.Fatalf("got %d of %d frames, and no error", n, len(frames))
		}
		for _, frame := range frames[:n] {
			if sum := frame[0] + frame[1]; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("a frame is %v", frame)
			}
		}
	}
}

func TestDamageDoesNoHarm(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(9, 9)), 15
	if os.Getenv("WEFT_FULL") != "" {
		rounds = 1500
	}
	for _, c := range fixtures {
		for range rounds {
			data := fixture(t, c.name)
			for range 1 + random.IntN(4) {
				data[random.IntN(len(data))] = byte(random.Uint32())
			}
			survive(t, data)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range fixtures {
		f.Add(fixture(f, c.name))
	}
	f.Add(riff(extensible(3, 3, 32, 7), chunk("data", make([]byte, 24)), chunk("smpl", make([]byte, 60))))
	f.Fuzz(survive)
}
