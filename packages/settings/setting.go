package settings

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A setting is one resource that is kept in the file.
type setting struct {
	value  reflect.Value
	detach func(*archetypes.World)
	info   *core.TypeInfo
	// stored is the value's JSON when it was last read or written.
	stored string
}

func (s *setting) encode() (string, error) {
	var w schema.Writer
	if err := w.Value(s.info.Type, s.value); err != nil {
		return "", fmt.Errorf("%s: %w", s.info.Name, err)
	}
	return string(w.Bytes), nil
}

// decode returns the value that a file gives the setting, and what is wrong with it.
func (s *setting) decode(from *sheet) (value reflect.Value, problems []error) {
	value = reflect.New(s.value.Type()).Elem()
	value.Set(reflect.ValueOf(s.info.Default))
	entries := from.settings.named(s.info.Name)
	if len(entries) == 0 {
		return value, nil
	}
	entry := entries[0]
	for _, again := range entries[1:] {
		problems = append(problems, again.Errorf("%s is given twice", s.info.Name))
	}
	version, err := from.versionOf(s.info.Name)
	if err != nil {
		return value, append(problems, err)
	}
	migrations, err := s.info.History.Since(version)
	if err != nil {
		return value, append(problems, entry.Errorf("%s: %w", s.info.Name, err))
	}
	t, into := s.info.Type, value
	if len(migrations) > 0 {
		t, into = s.info.Past[len(s.info.Past)-len(migrations)], migrations.Blank(value)
	}
	for _, problem := range readMost(t, into, entry) {
		problems = append(problems, schema.Within(s.info.Name, problem))
	}
	if into, err = migrations.Apply(into); err != nil {
		return value, append(problems, entry.Errorf("%s: %w", s.info.Name, err))
	}
	return into, problems
}

// readMost is [schema.Type.Read], except that a field or an entry of a map that is wrong costs only itself.
// It never writes to what the value points to, which can be the default's.
func readMost(t *schema.Type, into reflect.Value, from document.Value) (problems []error) {
	if from.Kind() != document.Object || t.Serialized() || t.Kind != schema.Struct && t.Kind != schema.Map {
		return attempt(into, func(trial reflect.Value) error { return t.Read(trial, from, nil) })
	}
	if t.Kind == schema.Map {
		return readEntries(t, into, from)
	}
	given := map[*schema.Field]bool{}
	for name, value := range from.Members() {
		switch f := t.Field(name); {
		case f != nil && given[f]:
			problems = append(problems, schema.Within(f.Name, value.Errorf("it is given twice")))
		case f != nil && value.Kind() == document.Object:
			given[f] = true
			problems = append(problems, within(f.Name, readMost(f.Type, into.FieldByIndex(f.Index), value))...)
		default:
			given[f] = true
			problems = append(problems, attempt(into, func(trial reflect.Value) error { return readField(t, trial, name, value) })...)
		}
	}
	return problems
}

// readField reads an object with just one member, so that the struct's own rules, such as ranges, apply to it.
func readField(t *schema.Type, into reflect.Value, name string, value document.Value) error {
	object := append(value.AppendJSON(append(document.AppendString([]byte("{"), name), ':')), '}')
	alone, err := document.Parse(value.File(), object)
	if err == nil {
		err = t.Read(into, alone, nil)
	}
	if placed, ok := errors.AsType[*document.Error](err); ok {
		return value.Errorf("%w", placed.Err)
	}
	return err
}

// readEntries gives the map the file's keys. An entry that is wrong keeps the default for its key, if there is one.
func readEntries(t *schema.Type, into reflect.Value, from document.Value) (problems []error) {
	entries := reflect.MakeMap(t.Go)
	for name, value := range from.Members() {
		key, elem := reflect.ValueOf(strings.Clone(name)).Convert(t.Go.Key()), reflect.New(t.Elem.Go).Elem()
		if entries.MapIndex(key).IsValid() {
			problems = append(problems, schema.Within(name, value.Errorf("it is given twice")))
			continue
		}
		fallback := into.MapIndex(key)
		if fallback.IsValid() {
			elem.Set(fallback)
		}
		wrong := readMost(t.Elem, elem, value)
		if problems = append(problems, within(name, wrong)...); len(wrong) == 0 || fallback.IsValid() || !elem.IsZero() {
			entries.SetMapIndex(key, elem)
		}
	}
	into.Set(entries)
	return problems
}

// attempt changes a value only if read succeeds on a copy.
func attempt(into reflect.Value, read func(trial reflect.Value) error) []error {
	trial := reflect.New(into.Type()).Elem()
	trial.Set(into)
	if err := read(trial); err != nil {
		return []error{err}
	}
	into.Set(trial)
	return nil
}

func within(name string, problems []error) []error {
	for i, problem := range problems {
		problems[i] = schema.Within(name, problem)
	}
	return problems
}
