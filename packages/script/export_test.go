package script

type ValueDialect = valueDialect
