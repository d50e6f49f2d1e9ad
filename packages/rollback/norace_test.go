//go:build !race

package rollback_test

const racing = false
