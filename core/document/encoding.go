package document

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode returns a text file's contents as UTF-8, with no byte order mark and with \n at the ends of lines. It takes UTF-8,
// UTF-16 and Western European Windows-1252; for anything else the error names the file. The result can share data's memory.
func Decode(file string, data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return nil, &Error{File: file, Err: errors.New("it is UTF-32; save it as UTF-8")}
	case bytes.HasPrefix(data, []byte("\xff\xfe")) || len(data) > 1 && data[0] != 0 && data[1] == 0:
		data = fromUTF16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")) || len(data) > 1 && data[0] == 0 && data[1] != 0:
		data = fromUTF16(data, binary.BigEndian)
	}
	for bytes.HasPrefix(data, []byte("\ufeff")) {
		data = data[len("\ufeff"):]
	}
	// DOS tools end a file with Ctrl-Z.
	data = bytes.TrimSuffix(data, []byte("\x1a"))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if at := bytes.IndexByte(data, 0); at >= 0 {
		return nil, errorAt(file, data, at, errors.New("it is not a text file, or is damaged: there is a zero byte here"))
	}
	if utf8.Valid(data) {
		return data, nil
	}
	return fromWestern(file, data)
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, data = pair, data[2:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

// fromWestern reads Windows-1252, which is what Excel calls "CSV" in the West. There, letters beyond ASCII stand alone or
// in pairs. A longer run is another alphabet, and a valid UTF-8 sequence means a mixture: both would be misread.
func fromWestern(file string, data []byte) ([]byte, error) {
	controls := []rune("€\x00‚ƒ„…†‡ˆ‰Š‹Œ\x00Ž\x00\x00‘’“”•–—˜™š›œ\x00žŸ")
	text, run := make([]byte, 0, len(data)+len(data)/8), 0
	for i, b := range data {
		if run++; b < utf8.RuneSelf {
			text, run = append(text, b), 0
			continue
		}
		r := rune(b)
		if b < 0xa0 {
			r = controls[b-0x80]
		}
		if _, size := utf8.DecodeRune(data[i:]); size > 1 || run > 3 || r == 0 {
			return nil, errorAt(file, data, firstInvalid(data), errors.New("the text here is not UTF-8; save the file as UTF-8"))
		}
		text = utf8.AppendRune(text, r)
	}
	return text, nil
}

func firstInvalid(data []byte) (at int) {
	for at < len(data) {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	return at
}

func errorAt(file string, text []byte, at int, err error) error {
	before := text[:min(at, len(text))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return &Error{file, bytes.Count(before, []byte("\n")) + 1, column + 1, err}
}
