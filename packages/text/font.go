package text

import (
	"fmt"

	"github.com/go-text/typesetting/font"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

// A Font is a handle to a TTF, OTF or TTC file. The zero Font is the built-in one, Go Regular.
type Font = assets.Handle[Typeface]

// A Typeface is a font file that has been read. Systems reach them with *assets.Of[Typeface].
type Typeface struct{ file *typeface.File }

// Parse reads a TTF, OTF or TTC file, for [assets.Of.Add]. It keeps data, which must not be changed.
func Parse(data []byte) (*Typeface, error) {
	file, err := typeface.Parse(data)
	if err != nil {
		return nil, err
	}
	return &Typeface{file}, nil
}

func load(file *assets.Loading) (*Typeface, error) { return Parse(file.Data) }

type faceFacts struct {
	Family     string `json:"family"`
	Weight     int    `json:"weight"`
	Italic     bool   `json:"italic"`
	Outlines   string `json:"outlines"`
	Glyphs     int    `json:"glyphs"`
	UnitsPerEm int    `json:"units_per_em"`
	Ascent     int    `json:"ascent"`
	Descent    int    `json:"descent"`
	LineGap    int    `json:"line_gap"`
}

func inspect(_ *assets.Loading, t *Typeface) (any, error) {
	var facts struct {
		Faces []faceFacts `json:"faces"`
	}
	for i := range t.file.Len() {
		face, err := t.file.Face(i)
		if err != nil {
			return nil, fmt.Errorf("face %d: %w", i, err)
		}
		about := face.Font.Describe()
		facts.Faces = append(facts.Faces, faceFacts{
			about.Family, int(about.Aspect.Weight), about.Aspect.Style == font.StyleItalic, face.Format,
			face.Glyphs, int(face.Font.Upem()), face.Ascent, face.Descent, face.Gap,
		})
	}
	return facts, nil
}
