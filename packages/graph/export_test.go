package graph

// OneAtATime returns a package that runs no update over columns.
func OneAtATime() Package { return Package{oneAtATime: true} }
