package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/weft-engine/weft/core/assets"
)

// A report prints and counts the problems of an asset folder or a pack.
type report struct {
	out                     io.Writer
	root                    string
	files, errors, warnings int
	seen                    map[string]bool
	// verifies makes a single file answer for how it fits the assets that it names, too.
	verifies bool
}

func (t *tool) report(root string) *report {
	return &report{out: t.stderr, root: root, seen: map[string]bool{}}
}

// add prints each problem once.
func (r *report) add(problems ...error) {
	for _, problem := range problems {
		if several, ok := problem.(interface{ Unwrap() []error }); ok {
			r.add(several.Unwrap()...)
			continue
		} else if problem == nil || r.seen[problem.Error()] {
			continue
		}
		if r.seen[problem.Error()] = true; assets.IsWarning(problem) {
			r.warnings++
		} else {
			r.errors++
		}
		fmt.Fprintln(r.out, r.placed(problem.Error()))
	}
}

var placedProblem = regexp.MustCompile(`(?s)^(warning: )?([^\n]+?)((?::\d+){0,2}): (.*)`)

// placed starts a problem with a path that an editor can open. It works on the text, since that is all that a game gives.
func (r *report) placed(text string) string {
	parts := placedProblem.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	warning, file, line, cause := parts[1], parts[2], parts[3], parts[4]
	if _, err := os.Lstat(filepath.Join(r.root, file)); err == nil {
		file = filepath.Join(r.root, file)
	} else if line == "" && !strings.Contains(file, ".") {
		return text
	}
	return file + line + ": " + warning + cause
}

func (r *report) summary() string {
	return fmt.Sprintf("files: %d, errors: %d, warnings: %d", r.files, r.errors, r.warnings)
}

// verdict fails if there were errors, or warnings where those count.
func (r *report) verdict(what string, strict bool) error {
	switch {
	case r.errors > 0:
		return fmt.Errorf("%s has errors (%s)", what, r.summary())
	case r.warnings > 0 && strict:
		return fmt.Errorf("%s has warnings, and --strict is given (%s)", what, r.summary())
	}
	return nil
}
