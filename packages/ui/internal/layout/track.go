package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxTracks is the most columns or rows that can be listed, named or spanned.
const MaxTracks = 1000

// A Track is a column or a row of a grid. The zero Track fits its content.
type Track struct {
	// Fixed gives it Units. Otherwise a Fraction above zero gives it a share of what is left.
	Fixed           bool
	Units, Fraction float32
}

// ParseTracks reads tracks such as "120 auto 2*1fr".
func ParseTracks(text string) (tracks []Track, err error) {
	for word := range strings.FieldsSeq(text) {
		count, one := 1, strings.ToLower(word)
		if times, rest, repeated := strings.Cut(one, "*"); repeated {
			count, _ = strconv.Atoi(times)
			one = rest
		}
		digits, shares := strings.CutSuffix(one, "fr")
		n, err := strconv.ParseFloat(digits, 32)
		var t Track
		switch {
		case count < 1 || one != "auto" && (err != nil || !(n >= 0 && n <= MaxLength) || shares && n < 1e-3):
			return nil, fmt.Errorf(`%.40q is not a track; write units, "auto", a share such as "1fr", or several as "3*1fr", with spaces between`, word)
		case count > MaxTracks-len(tracks):
			return nil, fmt.Errorf("there are more than %d tracks", MaxTracks)
		case shares:
			t.Fraction = float32(n)
		case one != "auto":
			t = Track{Fixed: true, Units: float32(n)}
		}
		for range count {
			tracks = append(tracks, t)
		}
	}
	return tracks, nil
}
