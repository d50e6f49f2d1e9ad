package relay

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// counts are what /metrics reports. None is labelled by room or address: codes are secrets, and both are unbounded.
type counts struct {
	members, joins, resumes, handshakes        atomic.Int64
	messagesIn, messagesOut, bytesIn, bytesOut atomic.Int64
	// slowed is in nanoseconds.
	slowed               atomic.Int64
	refusals, departures [wire.Reasons]atomic.Int64
}

// serveMetrics writes Prometheus's text format.
func (r *Relay) serveMetrics(w http.ResponseWriter) {
	var page bytes.Buffer
	head := func(name, kind, help string) {
		fmt.Fprintf(&page, "# HELP weft_relay_%s %s\n# TYPE weft_relay_%[1]s %[3]s\n", name, help, kind)
	}
	one := func(name, kind, help string, value any) {
		head(name, kind, help)
		fmt.Fprintf(&page, "weft_relay_%s %v\n", name, value)
	}
	byReason := func(name, help string, values *[wire.Reasons]atomic.Int64, reasons ...wire.Reason) {
		head(name, "counter", help)
		for _, reason := range reasons {
			fmt.Fprintf(&page, "weft_relay_%s{reason=%q} %d\n", name, reason.String(), values[reason].Load())
		}
	}
	r.mu.Lock()
	rooms, links := len(r.rooms), len(r.links)
	r.mu.Unlock()
	process := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(process)

	c := &r.counts
	one("rooms", "gauge", "Rooms that are open.", rooms)
	one("members", "gauge", "Members of rooms, with those that are away.", c.members.Load())
	one("connections", "gauge", "WebSockets that are open.", links)
	one("buffered_bytes", "gauge", "Memory held by messages that are not yet acknowledged.", r.packets.held.Load())
	one("memory_bytes", "gauge", "Memory that the whole process has from the system.", process[0].Value.Uint64()-process[1].Value.Uint64())
	one("joins_total", "counter", "Members that have joined.", c.joins.Load())
	one("resumes_total", "counter", "Cut connections that were resumed.", c.resumes.Load())
	one("received_messages_total", "counter", "Messages taken from members.", c.messagesIn.Load())
	one("received_bytes_total", "counter", "Bytes of messages taken from members.", c.bytesIn.Load())
	one("sent_messages_total", "counter", "Messages and news sent to members.", c.messagesOut.Load())
	one("sent_bytes_total", "counter", "Bytes of messages and news sent to members.", c.bytesOut.Load())
	one("slowed_seconds_total", "counter", "Time for which senders that were too fast were not read.", time.Duration(c.slowed.Load()).Seconds())
	one("failed_handshakes_total", "counter", "Requests for a room that were no WebSocket's, or were from a page that is not allowed.", c.handshakes.Load())
	byReason("refusals_total", "Connections that were not let in.", &c.refusals,
		wire.Mismatch, wire.Malformed, wire.Denied, wire.Throttled, wire.Full, wire.Expired, wire.Shutdown, wire.Silent)
	byReason("departures_total", "Members that have gone.", &c.departures,
		wire.Done, wire.Malformed, wire.Expired, wire.Slow, wire.Kicked, wire.Ended, wire.Shutdown)

	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = page.WriteTo(w)
}
