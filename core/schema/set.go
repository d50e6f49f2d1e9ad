package schema

// A Set holds descriptions of types.
type Set = catalog
