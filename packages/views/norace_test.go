//go:build !race

package views_test

const racing = false
