//go:build !weftdebug

package archetypes

// Without the weftdebug tag, nothing checks read columns, and these calls compile to nothing.

const sealing = false

type seals struct{}

func (*query) seal(*cursor) seals       { return seals{} }
func (*query) checkSeal(*cursor, seals) {}
