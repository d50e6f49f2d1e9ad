package userwgsl

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// Explain turns the shader compiler's error, for WGSL that starts with the file's text, into a *[document.Error] with the
// line that is at fault. The compiler itself names the first line of the function for a mistake of types.
func (f *File) Explain(err error) error {
	quoted, marked := regexp.MustCompile(`^ *(\d+) │`), regexp.MustCompile(`^ +│[ │]*\^`)
	lines, last := strings.Count(f.Text, "\n")+1, 0
	fault := &document.Error{File: f.Name}
	var told []string
	for text := range strings.SplitSeq(err.Error(), "\n") {
		if number := quoted.FindStringSubmatch(text); number != nil {
			if last, _ = strconv.Atoi(number[1]); last <= lines && fault.Line == 0 {
				fault.Line = last
			}
		} else if marked.MatchString(text) && last <= lines {
			fault.Line = last
		}
		// What follows a blank line repeats what came before.
		if text == "" {
			break
		}
		// The last note is the most exact, and says more than a first line such as "Function [0] is invalid".
		if note, is := strings.CutPrefix(strings.TrimSpace(text), "= "); is && len(told) > 0 && strings.Contains(err.Error(), "validation error") {
			told[0] = note
		} else if !strings.Contains(text, "┌─") {
			told = append(told, text)
		}
	}
	cause := strings.Join(told, "\n")
	if start := regexp.MustCompile(`(parsing|validation) error: `).FindStringIndex(cause); start != nil {
		cause = cause[start[1]:]
	}
	if last > lines {
		cause += "\nLines past the end of the file are the engine's: look for a name that it uses too, or a wrong signature."
	}
	fault.Err = errors.New(cause)
	return fault
}
