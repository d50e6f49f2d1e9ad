package audio

import (
	"github.com/weft-engine/weft/core/assets"
)

// A Sound is an asset: a WAV, Ogg Vorbis, MP3 or FLAC file.
type Sound struct{ seconds float64 }

func (s *Sound) endsBy(seconds float64) bool { return seconds >= s.seconds }

func load(*assets.Loading) (*Sound, error)         { return &Sound{}, nil }
func inspect(*assets.Loading, *Sound) (any, error) { return nil, nil }
