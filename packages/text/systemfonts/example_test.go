package systemfonts_test

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/systemfonts"
)

func Example() {
	core.Main(text.Package{Fallback: []string{"fonts/arabic.ttf"}}, systemfonts.Package{})
}
