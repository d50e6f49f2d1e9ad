package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/document"
)

const (
	// maxListed is the most errors that are listed for one scene, and maxFailures the most that are met before giving up.
	maxListed   = 10
	maxFailures = 100
)

// problems collects what is wrong with a scene's values.
type problems struct {
	listed []error
	// texts holds those of the listed errors, without their entities' names.
	texts    []string
	failures int
}

func (p *problems) enough() bool { return len(p.listed) == maxListed || p.failures >= maxFailures }

// fail lists each problem once, since one in a prefab shows in every copy.
// It adds the name of the entity, if that has one, which helps where a file is all one line.
func (p *problems) fail(err error, entity string) {
	if p.failures++; len(p.listed) == maxListed || slices.Contains(p.texts, err.Error()) {
		return
	}
	p.texts = append(p.texts, err.Error())
	if entity != "" {
		err = reword(err, func(cause error) error { return fmt.Errorf("entity %.60q: %w", entity, cause) })
	}
	p.listed = append(p.listed, err)
}

// reword changes what an error says after its file and line.
func reword(err error, change func(cause error) error) error {
	if at, placed := errors.AsType[*document.Error](err); placed {
		return &document.Error{File: at.File, Line: at.Line, Err: change(at.Err)}
	}
	return change(err)
}

func (n *node) name() (name string) {
	for l := range n.layers {
		if given := l.entity.Member("name"); given.Kind() == document.String {
			name = given.Text()
		}
	}
	return name
}
