package look

import "slices"

// Sparkline draws values as one row of bars, scaled from the least to the greatest.
func Sparkline(values []float64) string {
	if len(values) == 0 {
		return ""
	}
	low, high := slices.Min(values), slices.Max(values)
	bars := make([]rune, len(values))
	for i, value := range values {
		bars[i] = '▁'
		if high > low {
			bars[i] += rune((value - low) / (high - low) * 7)
		}
	}
	return string(bars)
}
