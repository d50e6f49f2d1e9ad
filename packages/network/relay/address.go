package relay

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// An address pays for each hello from a bucket of tries. Joining costs something too, since a peer that finds no room
// makes one, and so learns that there was none.
const (
	triesAtOnce  = 2500
	triesASecond = 50
	joinCost     = 1
	missCost     = 100
)

// An address is what the relay remembers of an IPv4 address or an IPv6 /64. The relay's lock guards it.
type address struct {
	links, rooms int
	tries        bucket
}

// origin returns who a request is from. A header can be forged, so only the part that a listed proxy added is believed.
func (r *Relay) origin(request *http.Request) netip.Addr {
	from := remote(request.RemoteAddr)
	hops := strings.Split(strings.Join(request.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !r.isProxy(from) {
			break
		}
		from = before.Unmap().WithZone("")
	}
	return from
}

func remote(hostAndPort string) netip.Addr {
	both, _ := netip.ParseAddrPort(hostAndPort)
	return both.Addr().Unmap().WithZone("")
}

func (r *Relay) isProxy(from netip.Addr) bool {
	return slices.ContainsFunc(r.options.Proxies, func(p netip.Prefix) bool { return p.Contains(from) })
}

// holderOf returns what limits are kept by. Whoever has one IPv6 address has at least a /64.
func holderOf(from netip.Addr) netip.Addr {
	if from.Is6() {
		return netip.PrefixFrom(from, 64).Masked().Addr()
	}
	return from
}

// addressOf is called with the relay's lock held.
func (r *Relay) addressOf(from netip.Addr) *address {
	from = holderOf(from)
	if a := r.addresses[from]; a != nil {
		return a
	}
	now := r.now()
	if len(r.addresses) >= r.sweepAt {
		for key, a := range r.addresses {
			if a.tries.wait(now); a.links == 0 && a.rooms == 0 && a.tries.level == a.tries.size {
				delete(r.addresses, key)
			}
		}
		r.sweepAt = 2*len(r.addresses) + 64
	}
	a := &address{tries: newBucket(triesASecond, triesAtOnce, now)}
	r.addresses[from] = a
	return a
}
