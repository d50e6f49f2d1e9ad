//go:build !amd64

package archetypes

func number(handles []Entity, records []record, e Entity, first record) {
	numberGo(handles, records, e, first)
}
