// Package decode reads WAV, Ogg Vorbis, MP3 and FLAC files that are in memory, as beep streamers.
//
// It walks each container itself, so that damage is found without decoding, lengths and seeks are exact, and nothing reaches a
// third-party decoder that would make it hang or exhaust memory. No panic of theirs gets out.
package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"

	"github.com/gopxl/beep/v2"
)

// The limits of a sound.
const (
	MinRate     = 1000
	MaxRate     = 768_000
	MaxChannels = 64
	// MaxFrames is six hours at 48 kHz.
	MaxFrames = 1 << 30
)

// A File is a sound whose structure has been checked. It never changes, and any number of goroutines can stream it.
type File struct {
	Rate, Channels, Frames int
	// LoopStart and LoopEnd are the frames that the file names for a loop. The end is not played, and is 0 if there is none.
	LoopStart, LoopEnd int
	Warnings           []error

	format format
}

type format interface {
	decoder() (decoder, error)
	// facts can take as long as decoding does.
	facts() (map[string]any, error)
}

type decoder interface {
	// seek goes to a frame or to one before it, which can be negative, and returns that.
	seek(frame int) (int, error)
	// next returns some frames, which last until the next call, or io.EOF.
	next() ([][2]float64, error)
}

// Is reports whether data starts as a sound does.
func Is(data []byte) bool { return parserFor(data) != nil }

func parserFor(data []byte) func(*File, []byte) error {
	body, _ := skipID3(data)
	has := func(start string) bool { return bytes.HasPrefix(body, []byte(start)) }
	switch {
	case (has("RIFF") || has("RF64")) && (len(body) < 12 || string(body[8:12]) == "WAVE"):
		return parseWAV
	case has("OggS"):
		return parseOgg
	case has("fLaC"):
		return parseFLAC
	case bytes.HasPrefix(data, []byte("ID3")) || findMPEG(body[:min(len(body), 1<<14)], 0) >= 0:
		return parseMP3
	}
	return nil
}

// Parse checks a file, whose kind is told by its contents. It keeps data.
func Parse(data []byte) (_ *File, err error) {
	defer contain(&err)
	f, parse := new(File), parserFor(data)
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	} else if parse == nil {
		return nil, errors.New("it is not a WAV, Ogg Vorbis, MP3 or FLAC file")
	} else if err := parse(f, data); err != nil {
		return nil, err
	}
	if f.Frames <= 0 {
		return nil, errors.New("it holds no sound")
	}
	if f.LoopEnd == f.Frames+1 {
		f.LoopEnd-- // Editors disagree on whether a loop's last frame is part of it.
	}
	if f.LoopStart < 0 || f.LoopEnd < 0 || f.LoopStart >= f.Frames || f.LoopEnd > f.Frames || f.LoopEnd != 0 && f.LoopEnd <= f.LoopStart {
		f.warn("its loop, from frame %d to %d, does not fit its %d frames, and is ignored", f.LoopStart, f.LoopEnd, f.Frames)
		f.LoopStart, f.LoopEnd = 0, 0
	}
	return f, nil
}

func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged: the decoder failed with %v", cause)
	}
}

func (f *File) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Errorf(format, args...))
}

func (f *File) setShape(rate, channels int64) error {
	if rate < MinRate || rate > MaxRate {
		return fmt.Errorf("its sample rate is %d, and must be from %d to %d", rate, MinRate, MaxRate)
	} else if channels < 1 || channels > MaxChannels {
		return fmt.Errorf("it has %d channels, and must have from 1 to %d", channels, MaxChannels)
	}
	f.Rate, f.Channels = int(rate), int(channels)
	return nil
}

func (f *File) setFrames(frames int64) error {
	if frames > MaxFrames {
		return fmt.Errorf("it is too long: it has %d frames, and the most is %d", frames, MaxFrames)
	}
	f.Frames = int(max(frames, 0))
	return nil
}

// readComments takes loop points from a Vorbis comment block. A damaged block only loses them.
func (f *File) readComments(block []byte) {
	take := func() (text []byte, ok bool) {
		if len(block) < 4 || int64(le.Uint32(block)) > int64(len(block)-4) {
			return nil, false
		}
		end := 4 + int(le.Uint32(block))
		text, block = block[4:end], block[end:]
		return text, true
	}
	if _, ok := take(); !ok || len(block) < 4 {
		return
	}
	block = block[4:]
	length := 0
	for comment, ok := take(); ok; comment, ok = take() {
		key, value, _ := strings.Cut(string(comment[:min(len(comment), 64)]), "=")
		into := &length
		switch strings.ReplaceAll(strings.ToUpper(key), "_", "") {
		case "LOOPSTART":
			into = &f.LoopStart
		case "LOOPEND":
			into = &f.LoopEnd
		case "LOOPLENGTH":
		default:
			continue
		}
		if n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 32); err != nil {
			f.warn("its comment %s is %q, which is no number of frames, and is ignored", key, value)
		} else {
			*into = int(n)
		}
	}
	if length > 0 {
		f.LoopEnd = f.LoopStart + length
	}
}

// Facts describes the file for a tool. It decodes all of it, so it also finds damage that Parse cannot.
func (f *File) Facts() (_ map[string]any, err error) {
	defer contain(&err)
	s, block := f.Streamer(), make([][2]float64, 4096)
	for more := true; more; {
		_, more = s.Stream(block)
	}
	if s.Err() != nil {
		return nil, s.Err()
	}
	own, err := f.format.facts()
	facts := map[string]any{"rate": f.Rate, "channels": f.Channels, "frames": f.Frames, "seconds": float64(f.Frames) / float64(f.Rate)}
	if maps.Copy(facts, own); f.LoopStart != 0 || f.LoopEnd != 0 {
		facts["loop_start"], facts["loop_end"] = f.LoopStart, f.LoopEnd
	}
	return facts, err
}

// Streamer returns a new way to read the file, in stereo. It gives exactly Frames frames, or an error.
func (f *File) Streamer() beep.StreamSeeker { return &streamer{file: f} }

type streamer struct {
	file    *File
	decoder decoder
	// position is the next frame to be given out, and at is the one that block starts with, unless placed is false.
	position, at int
	placed       bool
	block        [][2]float64
	err          error
}

func (s *streamer) Err() error    { return s.err }
func (s *streamer) Len() int      { return s.file.Frames }
func (s *streamer) Position() int { return s.position }

func (s *streamer) Seek(frame int) error {
	if frame < 0 || frame > s.Len() {
		return fmt.Errorf("frame %d is not from 0 to %d", frame, s.Len())
	}
	s.position, s.placed = frame, s.placed && frame == s.position
	return nil
}

func (s *streamer) Stream(out [][2]float64) (n int, ok bool) {
	out = out[:min(len(out), s.Len()-s.position)]
	for n < len(out) && s.err == nil {
		if !s.placed || len(s.block) == 0 {
			s.err = s.refill()
			continue
		}
		copied := copy(out[n:], s.block)
		s.block, s.at, s.position, n = s.block[copied:], s.at+copied, s.position+copied, n+copied
	}
	return n, n > 0
}

func (s *streamer) refill() (err error) {
	defer contain(&err)
	if s.decoder == nil {
		if s.decoder, err = s.file.format.decoder(); err != nil {
			return err
		}
	}
	if !s.placed {
		if s.at, err = s.decoder.seek(s.position); err != nil {
			return err
		}
		s.placed = true
	}
	if s.block, err = s.decoder.next(); errors.Is(err, io.EOF) {
		return fmt.Errorf("it is cut short: it ends at frame %d of %d", max(s.at, 0), s.Len())
	} else if err != nil {
		return fmt.Errorf("it is damaged near frame %d: %w", max(s.at, 0), err)
	}
	early := min(len(s.block), s.position-s.at)
	s.block, s.at = s.block[early:], s.at+early
	return nil
}
