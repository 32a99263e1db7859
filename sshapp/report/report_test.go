package report

import (
	"strings"
	"testing"
)

func TestEachFormatKeepsTextAsText(t *testing.T) {
	rows := Of([]Row{{"=cmd()\x1b[2J\u202e", -3, 66.7}, {"日本", 12, nil}}, func(row Row) Row { return row })
	for format, want := range map[Format]string{
		{}:           "NAME       WON  WIN%\n=cmd()[2J  -3   66.7\n日本       12   -\n",
		{CSV: true}:  "name,won,win_percent\n'=cmd()[2J,-3,66.7\n日本,12,\n",
		{JSON: true}: "[\n" + `{"name":"=cmd()[2J","won":-3,"win_percent":66.7},` + "\n" + `{"name":"日本","won":12,"win_percent":null}` + "\n]\n",
	} {
		var out strings.Builder
		if err := format.List(&out, []string{"name", "won", "win_percent"}, rows); err != nil || out.String() != want {
			t.Errorf("%+v printed %q (%v), want %q", format, &out, err, want)
		}
	}
}

func TestAnEmptyListIsAnEmptyArray(t *testing.T) {
	var out strings.Builder
	if err := (Format{JSON: true}).List(&out, []string{"id"}, Of(nil, func(row Row) Row { return row })); err != nil || out.String() != "[]\n" {
		t.Errorf("printed %q (%v)", &out, err)
	}
}

func TestALongTableStreams(t *testing.T) {
	var out strings.Builder
	err := Format{}.List(&out, []string{"name"}, func(yield func(Row, error) bool) {
		for range 10 * sampleRows {
			yield(Row{"someone"}, nil)
		}
		if out.Len() == 0 {
			t.Error("nothing was written before the last row")
		}
	})
	if lines := strings.Count(out.String(), "\n"); err != nil || lines != 10*sampleRows+1 {
		t.Errorf("%d lines (%v)", lines, err)
	}
}
