package skeleton

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
)

// A Rig is a checked [Definition]: the asset that skeletons share. It never changes.
type Rig struct {
	tree  bones.Tree
	rest  []bones.Frame
	names []string
	index map[string]int
	// motions holds the clips and the blends.
	motions map[string]*bones.Motion
	masks   map[string][]float32
	chains  []chain
	springs []spring
	parts   []part
}

type (
	// A Handle names a rig.
	Handle = assets.Handle[Rig]
	// Rigs is the system parameter that loads rigs, and adds those made by [New].
	Rigs = assets.Of[Rig]
)

// New makes a rig, which shares no memory with the definition. Its error is a *schema.FieldError that leads to the first mistake.
func New(d Definition) (*Rig, error) {
	b := builder{Rig: &Rig{index: map[string]int{}, motions: map[string]*bones.Motion{}, masks: map[string][]float32{}}, radians: 1}
	if d.Degrees {
		b.radians = fmath.Pi / 180
	}
	if at, found := wildNumber(reflect.ValueOf(d)); found {
		return nil, at.errorf("the number is not finite, or is beyond ±%g", maxNumber)
	}
	for _, add := range []func(*Definition) error{b.count, b.addBones, b.addClips, b.addBlends, b.addMasks, b.addChains, b.addSprings, b.addParts} {
		if err := add(&d); err != nil {
			return nil, err
		}
	}
	return b.Rig, nil
}

// Bones returns the bones' names, each parent before its children.
func (r *Rig) Bones() []string { return slices.Clone(r.names) }

// Clips returns the names of the clips and the blends, sorted.
func (r *Rig) Clips() []string { return sorted(r.motions) }

func (r *Rig) maskNames() []string { return append(sorted(r.masks), r.names...) }

func (r *Rig) partNames() (names []string) {
	for i := range r.parts {
		names = append(names, r.parts[i].Name)
	}
	return names
}

func sorted[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func unknown(what, name string, known []string) error {
	return fmt.Errorf("there is no %s %q%s", what, name, schema.Suggest(name, known))
}

type builder struct {
	*Rig
	// radians is the size of the definition's unit of angle.
	radians float32
}

func (b builder) angle(a float32) float32 { return float32(a * b.radians) }

// A path leads to a value of a definition, by names and positions.
type path []any

func (p path) to(more ...any) path { return slices.Concat(p, more) }

func (p path) errorf(format string, args ...any) error {
	err := &schema.FieldError{Err: fmt.Errorf(format, args...)}
	for _, step := range p {
		err.Path = append(err.Path, fmt.Sprint(step))
	}
	return err
}

func wildNumber(v reflect.Value) (at path, found bool) {
	switch v.Kind() {
	case reflect.Float32:
		return nil, !(fmath.Abs(float32(v.Float())) <= maxNumber)
	case reflect.Struct:
		for i := range v.NumField() {
			if at, found = wildNumber(v.Field(i)); found {
				return path{strings.ToLower(v.Type().Field(i).Name)}.to(at...), true
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if at, found = wildNumber(v.Index(i)); found {
				return path{i}.to(at...), true
			}
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			if at, found = wildNumber(v.MapIndex(key)); found {
				return path{key.String()}.to(at...), true
			}
		}
	}
	return nil, false
}

func (b builder) bone(name string, at path) (int, error) {
	i, known := b.index[name]
	if !known {
		return 0, at.errorf("%w", unknown("bone", name, b.names))
	}
	return i, nil
}

func (builder) count(d *Definition) error {
	fields := []string{"bones", "attachments", "masks", "ik", "jiggles"}
	for i, n := range []int{len(d.Bones), len(d.Attachments), len(d.Masks), len(d.IK), len(d.Jiggles)} {
		if n > maxBones {
			return path{fields[i]}.errorf("there are %d, and the most is %d", n, maxBones)
		}
	}
	if len(d.Bones) == 0 {
		return path{"bones"}.errorf("a skeleton needs at least one")
	}
	return nil
}

func (b builder) addBones(d *Definition) error {
	given, children := map[string]int{}, map[string][]int{}
	for i, bone := range d.Bones {
		_, taken := given[bone.Name]
		switch at := (path{"bones", i}); {
		case bone.Name == "":
			return at.errorf("the bone has no name")
		case taken:
			return at.to("name").errorf("there are two bones called %q", bone.Name)
		case bone.Length < 0:
			return at.to("length").errorf("it is negative")
		case bone.Min > bone.Max:
			return at.to("min").errorf("%g is above the max, %g", bone.Min, bone.Max)
		}
		given[bone.Name], children[bone.Parent] = i, append(children[bone.Parent], i)
	}
	for i, bone := range d.Bones {
		if _, known := given[bone.Parent]; !known && bone.Parent != "" {
			return path{"bones", i, "parent"}.errorf("%w", unknown("bone", bone.Parent, sorted(given)))
		}
	}
	b.descend(d.Bones, children, "", -1)
	for _, bone := range d.Bones {
		if _, reached := b.index[bone.Name]; !reached {
			var trail []string
			for ; !slices.Contains(trail, bone.Name); bone = d.Bones[given[bone.Parent]] {
				trail = append(trail, bone.Name)
			}
			trail = append(trail[slices.Index(trail, bone.Name):], bone.Name)
			return path{"bones", given[bone.Name], "parent"}.errorf("the parents make a cycle: %s", strings.Join(trail, " → "))
		}
	}
	b.rest = make([]bones.Frame, len(b.tree))
	b.tree.Place(b.rest, make([]bones.Offset, len(b.tree)), 0, len(b.tree))
	for i, f := range b.rest {
		if area := fmath.Abs(f.Scale.X * f.Scale.Y); !(area > 1e-12 && area < 1e12) {
			return path{"bones", given[b.names[i]], "scale"}.errorf("with those of its ancestors, it comes to %g by %g", f.Scale.X, f.Scale.Y)
		}
	}
	return nil
}

func (b builder) descend(all []Bone, children map[string][]int, name string, parent int) {
	for _, child := range children[name] {
		bone, i := &all[child], len(b.tree)
		b.index[bone.Name], b.names = i, append(b.names, bone.Name)
		b.tree = append(b.tree, bones.Bone{
			Parent: parent, Length: bone.Length, Min: b.angle(bone.Min), Max: b.angle(bone.Max), Limited: bone.Min != 0 || bone.Max != 0,
			Rest: bones.Pose{
				Position: geom.Vec2{X: bone.X, Y: bone.Y}, Angle: b.angle(bone.Angle),
				Scale: geom.Vec2{X: cmp.Or(bone.Scale.X, 1), Y: cmp.Or(bone.Scale.Y, 1)},
			},
		})
		b.descend(all, children, bone.Name, i)
		b.tree[i].End = len(b.tree)
	}
}

func (b builder) addMasks(d *Definition) error {
	for _, name := range sorted(d.Masks) {
		given, weights := d.Masks[name], make([]float32, len(b.tree))
		for _, bone := range sorted(given) {
			at := path{"masks", name, bone}
			if _, err := b.bone(bone, at); err != nil {
				return err
			} else if given[bone] < 0 || given[bone] > 1 {
				return at.errorf("the weight is %g, and must be from 0 to 1", given[bone])
			}
		}
		for i, bone := range b.tree {
			if weight, own := given[b.names[i]]; own {
				weights[i] = weight
			} else if bone.Parent >= 0 {
				weights[i] = weights[bone.Parent]
			}
		}
		b.masks[name] = weights
	}
	return nil
}
