package source

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Encode returns a text as the bytes of a file that is saved as another was: with its line ends, its byte order mark, and
// in UTF-16 if that was. Any other becomes UTF-8.
func Encode(text string, like []byte) []byte {
	var order binary.AppendByteOrder
	switch {
	case bytes.HasPrefix(like, []byte("\xff\xfe")):
		order, text = binary.LittleEndian, "\ufeff"+text
	case bytes.HasPrefix(like, []byte("\xfe\xff")):
		order, text = binary.BigEndian, "\ufeff"+text
	case bytes.HasPrefix(like, []byte("\ufeff")):
		text = "\ufeff" + text
	}
	if returns := bytes.Count(like, []byte("\r")); 2*returns > bytes.Count(like, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if order == nil {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}
