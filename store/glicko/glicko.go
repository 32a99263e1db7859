// Package glicko is Mark Glickman's Glicko-2 rating system.
// Short names are the symbols of his "Example of the Glicko-2 system".
package glicko

import "math"

const (
	centre    = 1500
	scale     = 173.7178 // rating points per unit of the internal scale
	tau       = 0.5      // how fast volatility may change
	tolerance = 1e-6
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value      float64
	Deviation  float64 // how unsure Value is
	Volatility float64 // how erratic the player is
}

// Newcomer returns the rating of someone who has not played.
func Newcomer() Rating { return Rating{Value: centre, Deviation: 350, Volatility: 0.06} }

// Result is one match: a Score of 1 is a win, 0.5 a draw and 0 a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// After returns the rating after one rating period, which must have at least one result.
func (r Rating) After(results ...Result) Rating {
	mu, phi := (r.Value-centre)/scale, r.Deviation/scale
	var information, surprise float64
	for _, result := range results {
		theirMu, theirPhi := (result.Opponent.Value-centre)/scale, result.Opponent.Deviation/scale
		g := 1 / math.Sqrt(1+3*theirPhi*theirPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-theirMu)))
		information += g * g * expected * (1 - expected)
		surprise += g * (result.Score - expected)
	}
	sigma := volatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{Value: centre + scale*(mu+phi*phi*surprise), Deviation: scale * phi, Volatility: sigma}
}

// volatility finds the new sigma by the Illinois algorithm.
func volatility(sigma, phi, v, delta float64) float64 {
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		spread := phi*phi + v + math.Exp(x)
		return math.Exp(x)*(delta*delta-spread)/(2*spread*spread) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess := delta*delta - phi*phi - v; excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
