package assets

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxPathBytes is the length of the longest path, and shortPath that up to which working on one allocates nothing.
	maxPathBytes = 1024
	shortPath    = 256

	// A control character is what JSON made of a backslash and a letter.
	controls, letters = "\b\f\n\r\t", "bfnrt"
	separators        = `/\` + controls
)

// fold takes away letter case.
func fold(name string) string { return strings.Map(foldRune, name) }

// foldRune goes by way of the capital, which two small letters can share, as the Greek sigmas do.
func foldRune(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

func appendFolded(to, name []byte) []byte {
	for len(name) > 0 {
		r, size := utf8.DecodeRune(name)
		to, name = utf8.AppendRune(to, foldRune(r)), name[size:]
	}
	return to
}

// tidy makes the ways of writing one path the same: it is [path.Clean] for any separator, with no spaces around a name.
func tidy(name string) string {
	var short [shortPath]byte
	if tidied := appendTidy(short[:0], name); string(tidied) != name {
		return string(tidied)
	}
	return name
}

// appendTidy takes an empty slice.
func appendTidy(to []byte, name string) []byte {
	if name = strings.TrimLeft(name, " "); name != "" && strings.IndexByte(separators, name[0]) >= 0 {
		to = append(to, '/')
	}
	// No ".." takes away what is before fixed.
	for fixed, root := len(to), len(to); name != ""; {
		letter, before := "", len(to)
		if i := strings.IndexByte(controls, name[0]); i >= 0 {
			letter = letters[i : i+1]
		}
		if strings.IndexByte(separators, name[0]) >= 0 {
			name = name[1:]
		}
		end := strings.IndexAny(name, separators)
		if end < 0 {
			end = len(name)
		}
		part := strings.TrimRight(name[:end], " ")
		if name = name[end:]; letter == "" {
			part = strings.TrimLeft(part, " ")
		}
		switch up := letter == "" && part == ".."; {
		case letter == "" && (part == "" || part == "."):
		case up && before > fixed:
			to = to[:max(bytes.LastIndexByte(to, '/'), fixed)]
		default:
			if before > root {
				to = append(to, '/')
			}
			if to = append(append(to, letter...), part...); up {
				fixed = len(to)
			}
		}
	}
	if len(to) == 0 {
		return append(to, '.')
	}
	return to
}

func isAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 1 && name[1] == ':' }

// checkPath takes a tidy path.
func checkPath(name string) error {
	switch {
	case len(name) > maxPathBytes:
		return fmt.Errorf("a path has at most %d bytes", maxPathBytes)
	case name == ".." || strings.HasPrefix(name, "../"):
		return errors.New("the path leads out of the asset folder")
	case isAbsolute(name):
		return errors.New("the path is absolute; write it from the asset folder, as in art/hero.png")
	case name == ".":
		return errors.New("the path is empty")
	}
	return nil
}

// under reports whether a path is a certain file or folder, or lies in it.
func under(name, place string) bool {
	rest, starts := strings.CutPrefix(name, place)
	return place == "." || starts && (rest == "" || rest[0] == '/')
}
