//go:build !race

package replication_test

const racing = false
