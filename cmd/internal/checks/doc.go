// Package checks holds the tests of the repository as a whole: its layering,
// the contract programs, the platforms it builds for, the absence of fused
// arithmetic, and the manual's snippets and links. It has no code to import.
//
// The contract programs are read from the folder "contract" beside the one
// that WEFT_CORPUS names, and are skipped when that is unset. WEFT_FULL adds
// the slow cross builds. With CI set, a missing tool fails instead of skipping.
package checks
