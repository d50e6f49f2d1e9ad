package schema

import "github.com/weft-engine/weft/core/internal/backstage"

type Serializer = backstage.Serializer

type Set = catalog
