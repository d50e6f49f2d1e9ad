//go:build race

package onscreen_test

const raced = true
