package tween

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

// check finds what would cancel a tween when it starts.
func (r *runner) check(t Tween) error {
	if t.Field == "" {
		if t.From.shape|t.To.shape|t.By.shape != none {
			return errNoField
		}
		return nil
	}
	f, err := r.resolve(t.Field)
	if owner, unlinked := r.finder.Unlinked(t.Field, err); unlinked {
		err = assets.Warning{Err: fmt.Errorf("the package %.60q is not linked, so %.100s cannot be tweened", owner, t.Field)}
	}
	if err != nil {
		return schema.At(err, "field")
	}
	if t.Stage == Waiting {
		if err := t.begin(f, f.Scratch()); err != nil {
			return fmt.Errorf("the tween of %.100q: %w", t.Field, err)
		}
	}
	return nil
}

func (r *runner) checkList(key string, list []Tween) error {
	var mistakes []error
	for i, t := range list {
		mistakes = append(mistakes, schema.At(r.check(t), key, i))
	}
	return errors.Join(mistakes...)
}

func (r *runner) checkTweens(_ scene.Subject, t Tweens) error { return r.checkList("list", t.List) }

func (r *runner) checkStart(_ scene.Subject, a startArgs) error { return r.check(a.Tween) }

func (r *runner) checkChain(_ scene.Subject, a chainArgs) error {
	return r.checkList("tweens", a.Tweens)
}
