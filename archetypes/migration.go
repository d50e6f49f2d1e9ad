package archetypes

import (
	"fmt"
	"reflect"
	"strings"
)

// A Migration turns a stored value of one version of a type into one of the next.
type Migration struct {
	// From is the version that Old describes.
	From     int
	Old, New reflect.Type
	// Apply takes an Old and returns a New. It can be called on any goroutine.
	Apply func(old any) any
}

// A History is the migrations of one type, oldest first. The last one gives the type as it is now.
type History []Migration

// Version returns the type's present version, which is 1 until it has a migration.
func (h History) Version() int {
	if len(h) == 0 {
		return 1
	}
	return h[len(h)-1].From + 1
}

// Check says why the migrations do not lead, one version at a time, to t.
func (h History) Check(t reflect.Type) error {
	for i, m := range h {
		next := t
		if i+1 < len(h) {
			next = h[i+1].Old
		}
		switch {
		case m.From < 1:
			return fmt.Errorf("versions start at 1, and a migration is from version %d", m.From)
		case i+1 < len(h) && h[i+1].From != m.From+1:
			return fmt.Errorf("the migration from version %d is followed by one from %d; list them in order, with none missing", m.From, h[i+1].From)
		case m.New != next:
			return fmt.Errorf("the migration from version %d gives a %s, and version %d is a %s", m.From, m.New, m.From+1, next)
		}
	}
	return nil
}

// Since returns the migrations that a value stored at some version needs: none if that is the present one.
func (h History) Since(version int) (History, error) {
	now := h.Version()
	switch {
	case version > now:
		return nil, fmt.Errorf("it has version %d, and this program knows versions up to %d; a newer program wrote it", version, now)
	case version < now-len(h):
		return nil, fmt.Errorf("it has version %d, and this program has migrations only from version %d on", version, now-len(h))
	}
	return h[len(h)-(now-version):], nil
}

// Blank returns an addressable value of the oldest version, into which to read a stored one. Where it has an exported
// field with the name and type of one in present, it takes that value, which should be the type's default.
func (h History) Blank(present reflect.Value) reflect.Value {
	old := reflect.New(h[0].Old).Elem()
	if old.Kind() != reflect.Struct || present.Kind() != reflect.Struct {
		return old
	}
	for f, value := range old.Fields() {
		for g, given := range present.Fields() {
			if f.IsExported() && g.IsExported() && f.Type == g.Type && strings.EqualFold(f.Name, g.Name) {
				value.Set(given)
			}
		}
	}
	return old
}

// Apply runs the migrations on a value of the oldest version. A panic in one comes back as an error.
func (h History) Apply(value reflect.Value) (_ reflect.Value, err error) {
	from := 0
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the migration from version %d panicked: %v", from, cause)
		}
	}()
	for _, m := range h {
		from = m.From
		value = reflect.ValueOf(m.Apply(value.Interface()))
	}
	return value, nil
}
