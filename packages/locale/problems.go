package locale

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/weft-engine/weft/archetypes"
)

// maxProblems bounds what is remembered, in case a game passes ever new text as keys.
const maxProblems = 100

// problems collects what goes wrong in formatting, which any goroutine can do, for the error sink.
type problems struct {
	mutex   sync.Mutex
	seen    map[[2]string]bool
	waiting []error
}

// first reports whether a problem with a key, or with one of its arguments, is new.
func (p *problems) first(key, arg string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.seen[[2]string{key, arg}] || len(p.seen) == maxProblems {
		return false
	}
	if p.seen == nil {
		p.seen = map[[2]string]bool{}
	}
	p.seen[[2]string{strings.Clone(key), arg}] = true
	return true
}

func (p *problems) add(err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.waiting = append(p.waiting, err)
}

func report(s *state, errs *archetypes.Errors) {
	p := &s.problems
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, err := range p.waiting {
		errs.Report(err)
	}
	p.waiting = nil
}

// mistakes collects the errors in one file.
type mistakes []error

const maxMistakes = 20

func (m *mistakes) add(err error) {
	if !m.full() {
		*m = append(*m, err)
	}
}

func (m *mistakes) full() bool { return len(*m) == maxMistakes }

func (m *mistakes) err(file string) error {
	if m.full() {
		return errors.Join(append(*m, fmt.Errorf("%s: reading stopped after %d errors", file, maxMistakes))...)
	}
	return errors.Join(*m...)
}

// list joins the first few of some things, for a message.
func list[T any](things []T) string {
	const shown = 8
	var names []string
	for _, thing := range things[:min(len(things), shown)] {
		names = append(names, fmt.Sprint(thing))
	}
	if len(things) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(things)-shown)
	} else if len(things) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
