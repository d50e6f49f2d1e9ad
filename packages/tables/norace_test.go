//go:build !race

package tables_test

const racing = false
