package core

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/internal/report"
	"github.com/weft-engine/weft/core/schema"
)

// These types are the JSON of --describe, which docs/formats.md explains.
type (
	description struct {
		Version    int                `json:"version"`
		Packages   []describedPackage `json:"packages"`
		Components []describedType    `json:"components"`
		Resources  []describedType    `json:"resources"`
		Events     []describedType    `json:"events"`
		Inputs     []describedType    `json:"inputs"`
		Commands   []describedCommand `json:"commands"`
	}
	describedPackage struct {
		Name    string   `json:"name"`
		Version string   `json:"version,omitempty"`
		Needs   []string `json:"needs"`
	}
	describedType struct {
		Name         string          `json:"name"`
		Doc          string          `json:"doc"`
		Presentation bool            `json:"presentation"`
		Saved        bool            `json:"saved"`
		Hidden       bool            `json:"hidden,omitempty"`
		Privileged   bool            `json:"privileged,omitempty"`
		Relation     string          `json:"relation,omitempty"`
		SceneKey     string          `json:"sceneKey,omitempty"`
		Version      int             `json:"version"`
		Requires     []string        `json:"requires,omitempty"`
		Default      json.RawMessage `json:"default"`
		describedValue
	}
	describedValue struct {
		Type   schema.Kind      `json:"type"`
		Format string           `json:"format,omitempty"`
		Asset  bool             `json:"asset,omitempty"`
		Values []string         `json:"values,omitempty"`
		Length *int             `json:"length,omitempty"`
		Elem   *describedValue  `json:"elem,omitempty"`
		Fields []describedField `json:"fields,omitempty"`
		// GoType lets a reader name a shape, and know it again.
		GoType string `json:"goType,omitempty"`
		// Recursive names the enclosing Go type that this one repeats.
		Recursive string `json:"recursive,omitempty"`
	}
	describedField struct {
		Name       string          `json:"name"`
		Doc        string          `json:"doc"`
		Default    json.RawMessage `json:"default,omitempty"`
		Min        *float64        `json:"min,omitempty"`
		Max        *float64        `json:"max,omitempty"`
		Saved      bool            `json:"saved"`
		Replicated bool            `json:"replicated,omitempty"`
		Hidden     bool            `json:"hidden,omitempty"`
		ReadOnly   bool            `json:"readOnly,omitempty"`
		describedValue
	}
	describedCommand struct {
		Name       string           `json:"name"`
		Doc        string           `json:"doc"`
		Deferred   bool             `json:"deferred"`
		Privileged bool             `json:"privileged,omitempty"`
		ForClients bool             `json:"forClients,omitempty"`
		Args       []describedField `json:"args"`
		Result     *describedValue  `json:"result,omitempty"`
	}
)

// Describe writes the registry as JSON, as --describe does.
func (reg *Registry) Describe(out io.Writer) error {
	none := []describedType{}
	d := description{Version: 1, Components: none, Resources: none, Events: none, Inputs: none, Commands: []describedCommand{}}
	for _, p := range reg.Packages {
		needs := []string{}
		for _, needed := range p.Needs {
			needs = append(needs, needed.Info().Name)
		}
		d.Packages = append(d.Packages, describedPackage{p.Name, p.Version, needs})
	}
	lists := map[TypeKind]*[]describedType{ComponentType: &d.Components, ResourceType: &d.Resources, EventType: &d.Events, InputType: &d.Inputs}
	for _, t := range reg.Types {
		described, err := reg.describeType(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		*lists[t.Kind] = append(*lists[t.Kind], described)
	}
	for _, c := range reg.Commands {
		described := describedCommand{Name: c.Name, Doc: c.Doc, Deferred: c.Deferred, Privileged: c.Privileged, ForClients: c.ForClients}
		described.Args = append([]describedField{}, describeValue(c.Args, nil).Fields...)
		if c.Result != nil {
			described.Result = new(describeValue(c.Result, nil))
		}
		d.Commands = append(d.Commands, described)
	}
	return report.Write(out, d)
}

func (reg *Registry) describeType(t *TypeInfo) (describedType, error) {
	var w schema.Writer
	if err := w.Value(t.Type, reflect.ValueOf(t.Default)); err != nil {
		return describedType{}, err
	}
	d := describedType{
		Name: t.Name, Doc: t.Doc, Presentation: t.Presentation, Saved: t.Saved, Hidden: t.Hidden, Privileged: t.Privileged, Relation: t.Relation,
		SceneKey: t.SceneKey, Version: t.History.Version(), Default: w.Bytes, describedValue: describeValue(t.Type, nil),
	}
	// Reading it with encoding/json would link that package's decoder into every game.
	defaults, _ := document.Parse(t.Name, w.Bytes)
	for i := range d.Fields {
		if value := defaults.Member(d.Fields[i].Name); value.Kind() != document.Absent {
			d.Fields[i].Default = value.AppendJSON(nil)
		}
	}
	for _, needed := range t.Requires {
		name := needed.String()
		if info := reg.byGo[typeKey{needed, ComponentType}]; info != nil {
			name = info.Name
		}
		d.Requires = append(d.Requires, name)
	}
	return d, nil
}

func describeValue(t *schema.Type, enclosing []*schema.Type) describedValue {
	d := describedValue{Type: t.Kind, Format: t.Format, Asset: t.Asset != nil, Values: t.Values}
	if slices.Contains(enclosing, t) {
		d.Recursive = t.Go.String()
		return d
	}
	enclosing = append(enclosing, t)
	if t.Kind == schema.Struct || t.Kind == schema.Enum || t.Elem != nil {
		d.GoType = t.Go.String()
	}
	if t.Go.Kind() == reflect.Array && !t.Serialized() {
		d.Length = new(t.Go.Len())
	}
	if t.Elem != nil {
		d.Elem = new(describeValue(t.Elem, enclosing))
	}
	finite := func(bound float64) *float64 {
		if math.IsInf(bound, 0) {
			return nil
		}
		return &bound
	}
	for _, f := range t.Fields {
		d.Fields = append(d.Fields, describedField{
			Name: f.Name, Doc: f.Doc, Min: finite(f.Min), Max: finite(f.Max),
			Saved: f.Saved, Replicated: f.Replicated, Hidden: f.Hidden, ReadOnly: f.ReadOnly,
			describedValue: describeValue(f.Type, enclosing),
		})
	}
	return d
}
