//go:build weftserver

package replication

const builtAsServer = true
