//go:build race

package post_test

const racing = true
