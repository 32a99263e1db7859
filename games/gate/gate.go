// Package gate limits what one address, or everyone together, may ask of a listener.
package gate

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
)

// Networks is a list of address ranges.
type Networks []netip.Prefix

// Contains reports whether addr lies in one of the networks.
func (n Networks) Contains(addr netip.Addr) bool {
	return slices.ContainsFunc(n, func(network netip.Prefix) bool { return network.Contains(addr) })
}

// ParseNetwork reads a network in CIDR notation, or a single address.
func ParseNetwork(s string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(s); err == nil {
		addr = addr.Unmap()
		return addr.Prefix(addr.BitLen())
	}
	network, err := netip.ParsePrefix(s)
	return network.Masked(), err
}

// Addr returns a peer's IP address in the form that limits and bans compare.
func Addr(peer net.Addr) netip.Addr {
	addrPort, _ := netip.ParseAddrPort(peer.String())
	return addrPort.Addr().Unmap().WithZone("")
}

// Origin is what a per-address limit counts by: an IPv4 address, or the /64 that one IPv6 host is given.
func Origin(addr netip.Addr) netip.Prefix {
	origin, _ := addr.Prefix(min(addr.BitLen(), 64))
	return origin
}

// The refusals of a [Quota].
var (
	ErrFull        = errors.New("the server is full; try again in a few minutes")
	ErrAddressFull = errors.New("too many connections from your address; close some and try again")
)

// Quota bounds how many of something are held at once, in all and by each untrusted origin.
type Quota struct {
	Total, PerAddress int
	Trusted           Networks

	mu       sync.Mutex
	held     int
	byOrigin map[netip.Prefix]int
}

// Take holds one until release is called. Calling release again does nothing.
func (q *Quota) Take(addr netip.Addr) (release func(), err error) {
	origin := Origin(addr)
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.held >= q.Total:
		return nil, ErrFull
	case q.byOrigin[origin] >= q.PerAddress && !q.Trusted.Contains(addr):
		return nil, ErrAddressFull
	case q.byOrigin == nil:
		q.byOrigin = map[netip.Prefix]int{}
	}
	q.held++
	q.byOrigin[origin]++
	return sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.held--
		if q.byOrigin[origin]--; q.byOrigin[origin] == 0 {
			delete(q.byOrigin, origin)
		}
	}), nil
}

// Held returns how many are held now.
func (q *Quota) Held() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.held
}
