package playscript

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// split cuts a line into words, and drops its comment. A word is a text in quotes, a <button>, a comparison, or else whatever
// lies between those, spaces and commas.
func split(line string) (words []string, err error) {
	apart := func(c rune) bool { return unicode.IsSpace(c) || c == ',' }
	for {
		line = strings.TrimLeftFunc(line, apart)
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "//") {
			return words, nil
		}
		var word string
		switch end := strings.IndexFunc(line, func(c rune) bool { return apart(c) || strings.ContainsRune(`"#<>=!`, c) }); {
		case line[0] == '"':
			if word, err = strconv.QuotedPrefix(line); err != nil {
				return nil, errors.New(`a text in quotes has no end, or has a \ that is not in \\, \", \n or \t`)
			}
		case end < 0:
			word = line
		case end > 0:
			word = line[:end]
		default:
			word = symbol(line)
		}
		words, line = append(words, word), line[len(word):]
	}
}

// symbol returns the <button> or the comparison that a line starts with.
func symbol(line string) string {
	rest := strings.TrimLeftFunc(line[1:], func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	switch {
	case line[0] == '<' && len(rest) < len(line)-1 && strings.HasPrefix(rest, ">"):
		return line[:len(line)-len(rest)+1]
	case strings.HasPrefix(line[1:], "="):
		return line[:2]
	}
	return line[:1]
}

func unquote(word string) string {
	if text, err := strconv.Unquote(word); err == nil && word[0] == '"' {
		return text
	}
	return word
}

func count(word string, most int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 to %d", word, most)
	}
	return n, nil
}

func numbers(into []float32, words []string, most float64) error {
	for i, word := range words {
		n, err := strconv.ParseFloat(word, 32)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("%.40q is not a number", word)
		}
		if math.Abs(n) > most {
			return fmt.Errorf("%s is not from %v to %v", word, -most, most)
		}
		into[i] = float32(n)
	}
	return nil
}
