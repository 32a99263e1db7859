//go:build !linux

package legacy

import "net"

// ackNow does nothing: only Linux has TCP_QUICKACK.
func ackNow(net.Conn) {}
