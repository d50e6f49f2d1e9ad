package timeline

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/packages/tween/field"
)

func (r *reading) track(v document.Value) error {
	if given(v.Member("calls")) {
		parts, err := schema.Keys(v, "a track of calls", "calls", "name")
		if err != nil {
			return err
		}
		return r.each(parts[0], "calls", r.call)
	}
	parts, err := schema.Keys(v, "a track", "entity", "field", "ease", "shortest", "keys", "name", "calls")
	if err != nil {
		return err
	}
	entity, path, easing, shortest, keys := parts[0], parts[1], parts[2], parts[3], parts[4]
	t := &track{at: v, entity: self, shortest: shortest.Text() == "true"}
	if t.path, err = name(v, path, "field"); err != nil {
		return err
	}
	if t.field, err = r.finder.Find(t.path); err != nil {
		// The timeline is as long as it would be with the package.
		for _, k := range keys.Items() {
			_, _ = r.time(k, k.Member("at"), "at")
		}
		return r.unknown(path, t.path, err)
	}
	if err := r.checkAllowed(path, t.field.Owner.Name, t.field.Owner.Privileged); err != nil {
		return err
	}
	if t.field.Owner.Kind == core.ResourceType {
		if t.entity = ""; given(entity) {
			return entity.Errorf("%s is a resource, so its track has no entity", t.field.Owner.Name)
		}
	} else if given(entity) {
		if t.entity, err = name(v, entity, "entity"); err != nil {
			return err
		}
	}
	if given(shortest) && shortest.Kind() != document.Bool {
		return shortest.Expect(document.Bool, "shortest")
	}
	usual, err := t.easing(easing, ease.Curve{})
	if err != nil {
		return err
	}
	if err := r.each(keys, "keys", func(k document.Value) error { return r.key(t, k, usual) }); err != nil {
		return err
	}
	if len(t.keys) == 0 {
		return v.Errorf("the track of %s has no keys", t.path)
	}
	slices.SortStableFunc(t.keys, func(a, b key) int { return cmp.Compare(a.time, b.time) })
	r.useField(t)
	r.tracks = append(r.tracks, t)
	return nil
}

func (t *track) easing(v document.Value, usual ease.Curve) (ease.Curve, error) {
	if !given(v) {
		return usual, nil
	}
	if err := v.Expect(document.String, "ease"); err != nil {
		return usual, err
	}
	curve, err := ease.Parse(v.Text())
	if err != nil {
		return usual, v.Errorf("%w", err)
	} else if len(t.field.Lanes) == 0 && curve.Kind != ease.Step {
		return usual, v.Errorf("%s is not a number, a vector or a colour, so it only steps, and takes no easing", t.path)
	}
	return curve, nil
}

func (r *reading) key(t *track, v document.Value, usual ease.Curve) error {
	parts, err := schema.Keys(v, "a key", "at", "value", "ease")
	if err != nil {
		return err
	}
	k := key{value: parts[1], text: strings.Clone(parts[1].Text())}
	if k.time, err = r.time(v, parts[0], "at"); err != nil {
		return err
	}
	if k.ease, err = t.easing(parts[2], usual); err != nil {
		return err
	}
	if !given(k.value) {
		return v.Errorf(`"value" is missing`)
	}
	var mask field.Mask
	if len(t.field.Lanes) == 0 {
		err = t.field.Read(t.field.Scratch().Value(), k.value, &r.links)
	} else {
		k.numbers, mask, err = numbersOf(t.field, k.value)
	}
	if err != nil {
		return schema.Within(t.path, err)
	}
	if len(t.keys) > 0 && mask != t.mask {
		return k.value.Errorf("%s: every key of a track must give the same parts of the field", t.path)
	}
	t.mask, t.keys = mask, append(t.keys, k)
	return nil
}

// numbersOf reads a value as a scene would, or as a list of its numbers. The mask has those that it gives.
func numbersOf(f *field.Field, v document.Value) (numbers field.Numbers, mask field.Mask, err error) {
	plain := v.Kind() == document.Number && f.Type.Kind == schema.Struct && len(f.Lanes) == 1
	if plain || v.Kind() == document.List && f.Type.Kind != schema.List && v.Len() == len(f.Lanes) {
		items := []document.Value{v}
		for i, item := range v.Items() {
			items = append(items[:i], item)
		}
		for i, item := range items {
			if numbers[i], err = strconv.ParseFloat(item.Text(), 64); err != nil || item.Kind() != document.Number {
				return numbers, 0, item.Errorf("expected a number, not %s", item)
			}
		}
		return numbers, f.All(), nil
	}
	// What the value leaves out is found by reading it over two different ones.
	low, high := f.Scratch(), f.Scratch()
	high.Mix(f.All(), &numbers, &field.Numbers{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}, 1, false)
	if err := cmp.Or(f.Read(low.Value(), v, nil), f.Read(high.Value(), v, nil)); err != nil {
		return numbers, 0, err
	}
	numbers = low.Numbers()
	for i, other := range high.Numbers() {
		if math.IsNaN(other) || math.IsInf(other, 0) {
			return numbers, 0, v.Errorf("a key cannot be %v", other)
		} else if i < len(f.Lanes) && other == numbers[i] {
			mask |= 1 << i
		}
	}
	if mask == 0 {
		return numbers, 0, v.Errorf("the value gives none of %s", strings.Join(f.Lanes, ", "))
	}
	return numbers, mask, nil
}
