package screen

import (
	"fmt"
	"math"
	"strconv"

	"parlor/store"
)

// RatingText writes a rating as "1512", as "1512?" while it is provisional, and as nothing before the first match.
func RatingText(rating store.Rating) string {
	if rating.Matches == 0 {
		return ""
	}
	text := strconv.Itoa(int(math.Round(rating.Value)))
	if rating.Provisional() {
		text += "?"
	}
	return text
}

// RatingChange writes what a match did to a rating: "1662? (+162)".
func RatingChange(before, after store.Rating) string {
	return fmt.Sprintf("%s (%+d)", RatingText(after), int(math.Round(after.Value)-math.Round(before.Value)))
}

// RecordText writes a record as "3 won, 1 lost (75%)".
func RecordText(record store.Record) string {
	if record.Played() == 0 {
		return "no matches yet"
	}
	drawn := ""
	if record.Drawn > 0 {
		drawn = fmt.Sprintf(", %d drawn", record.Drawn)
	}
	return fmt.Sprintf("%d won, %d lost%s (%.0f%%)", record.Won, record.Lost, drawn, record.WinPercent())
}
