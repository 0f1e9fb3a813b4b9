package mirror

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func shown(cols, rows int, writes ...string) *Mirror {
	m := New(cols, rows, nil)
	for _, data := range writes {
		m.Write([]byte(data), time.Hour)
	}
	return m
}

func (m *Mirror) all() string { return m.Rows(-HistoryRows, m.rows) }

func TestWhatTheScreenShows(t *testing.T) {
	for name, c := range map[string]struct{ stream, want string }{
		"a wrapped line is one":          {"0123456789abcdef\r\nx", "0123456789abcdef\nx"},
		"a full row does not wrap":       {"0123456789\r\nx", "0123456789\nx"},
		"blanks at a wrap are kept":      {"01234567  ab", "01234567  ab"},
		"a wrap survives scrolling":      {"0123456789ab\r\n1\r\n2\r\n3\r\n4", "0123456789ab\n1\n2\n3\n4"},
		"a wide character wraps early":   {"012345678世界", "012345678世界"},
		"a wide character ends a row":    {"01234567世界", "01234567世界"},
		"an accent joins its letter":     {"e\u0301x\r\x1b[Cy", "e\u0301y"},
		"grep's erase keeps a full row":  {"0123456789\x1b[m\x1b[Kab", "0123456789ab"},
		"zsh's mark for a partial line":  {"abc%         \r \r\x1b[J$", "abc%\n$"},
		"erasing above stops at cursor":  {"aa\r\nbbbb\x1b[3G\x1b[1J", "\n   b"},
		"erasing history keeps the rest": {"1\r\n2\r\n3\r\n4\r\n5\x1b[3J", "2\n3\n4\n5"},
		"insert mode":                    {"ac\b\x1b[4hb", "abc"},
		"a saved cursor":                 {"a\x1b[sbc\x1b[ux", "axc"},
		"repeats":                        {"─\x1b[3b", "────"},
		"the alternate screen goes":      {"a\x1b[?1049hb\r\n\n\n\n\n\x1b[?1049lc", "ac"},
		"an image is not text":           {"a\x1b_G" + strings.Repeat("x", 9000) + "\x1b\\b", "ab"},
		"a title with the byte of ST":    {"\x1b]0;✳ a;b\ax", "x"},
		"bad bytes":                      {"a\xff\xe4b", "a\uFFFD\uFFFDb"},
		"margins past the screen":        {"\x1b[2;999r\x1b[999;1Ha\nb", "\n\n\na\n b"},
		"line drawing":                   {"\x1b(0q\x1b(Bq\x1b)0\x0eq\x0fq", "─q─q"},
		"queries leave nothing":          {"\x1b[6n\x1b[c\x1b]11;?\a\x1b[?2026$px", "x"},
	} {
		if got := shown(10, 4, c.stream).all(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestResizingWrapsAnew(t *testing.T) {
	m := shown(10, 4, "old\r\n\x1b]133;C\a0123456789世界abc\r\n$ ")
	for _, size := range [][2]int{{20, 4}, {7, 5}, {11, 2}, {4, 1}, {30, 9}} {
		m.Resize(size[0], size[1])
		if got, p := m.all(), m.Picture(); got != "old\n0123456789世界abc\n$" || p.Col != 2 || m.LastOutput().Text != got[len("old\n"):] {
			t.Errorf("at %v: %q, output %q, cursor in column %d", size, got, m.LastOutput().Text, p.Col)
		}
	}
}

func TestMarks(t *testing.T) {
	m := shown(10, 4, "\x1b]133;D;0\a\x1b]133;A\a$ ")
	if m.LastOutput() != nil {
		t.Error("there is output before any command")
	}
	m.Write([]byte("x\r\n\x1b]133;C\a10%\r100%\r\n"+strings.Repeat("0123456789ab\r\n", 20)+"end\x1b]133;D;7\x1b\\\x1b]133;A\a$ \x1b[2J\x1b[3J"), time.Hour)
	want := &Output{Text: "100%\n" + strings.Repeat("0123456789ab\n", 20) + "end", ExitCode: new(7)}
	if diff := cmp.Diff(want, m.LastOutput()); diff != "" {
		t.Error(diff)
	}
	m.Write([]byte("\r\n\x1b]133;C\a"+strings.Repeat("y\r\n", 2*HistoryRows)), time.Hour)
	if got := m.LastOutput(); !got.Truncated || got.ExitCode != nil || m.Picture().History != HistoryRows {
		t.Errorf("a long command that still runs: truncated %v, code %v, history %d", got.Truncated, got.ExitCode, m.Picture().History)
	}
}

func TestSkippedOutputIsNotedAndKeepsModes(t *testing.T) {
	m := New(40, 5, nil)
	noise := strings.Repeat("a\r\x1b[2K"+strings.Repeat("b", 30)+"\r\n", 2000)
	m.Write([]byte("\x1b]133;C\a"+noise+"\x1b[?2004h\x1b]2;busy\a"+noise+"last"), 0)
	if all := m.all(); !strings.Contains(all, SkippedNote) || !strings.HasSuffix(all, "b\nlast") ||
		!m.BracketsPastes() || m.Picture().Title != "busy" || !m.LastOutput().Truncated {
		t.Errorf("%+v", m.Picture())
	}
}

// Written a byte at a time, nothing can take the shortcut for floods.
func TestHowAStreamIsCutMakesNoDifference(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "0123456", " ", "\t", "世", "é", "\x1b[31m", "\x1b[m", "\x1b[K", "\r\n", "\r\n", "x\r\n", strings.Repeat("ab世\tc\x1b[1md\r\n", 9),
		"\r", "\b", "\x1b[A", "\x1b[2J", "\x1b[2;3r", "\x1b[r", "\x1b[?1049h", "\x1b[?1049l", "\x1b]8;;http://a/;b\a", "\x1b]8;;\x1b\\", "\x1b]133;C\a",
	})
	rapid.Check(t, func(t *rapid.T) {
		stream := strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "stream"), "")
		cols, rows := rapid.IntRange(2, 20).Draw(t, "cols"), rapid.IntRange(1, 5).Draw(t, "rows")
		whole, cut := shown(cols, rows, stream), shown(cols, rows)
		for i := range len(stream) {
			cut.Write([]byte{stream[i]}, time.Hour)
		}
		if diff := cmp.Diff([]any{cut.Picture(), cut.all(), cut.LastOutput()}, []any{whole.Picture(), whole.all(), whole.LastOutput()}); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestNoStreamNeedsARestart(t *testing.T) {
	sequence := rapid.Custom(func(t *rapid.T) string {
		number := rapid.SampledFrom([]int{0, 1, 2, 3, 4, 6, 7, 47, 1 << 40})
		return fmt.Sprintf("\x1b[%s%d;%d%c", rapid.SampledFrom([]string{"", "", "?", ">", "<"}).Draw(t, "prefix"),
			number.Draw(t, "first"), number.Draw(t, "second"), rapid.ByteRange('@', 'u').Draw(t, "final"))
	})
	piece := rapid.OneOf(sequence, rapid.String(), rapid.SampledFrom([]string{"\x1b7", "\x1b8", "\x1bM", "\n", "\xe4", "世界世界"}))
	rapid.Check(t, func(t *rapid.T) {
		m := shown(8, 4)
		for _, stream := range rapid.SliceOfN(rapid.SliceOfN(piece, 0, 20), 1, 4).Draw(t, "streams") {
			m.Write([]byte(strings.Join(stream, "")), time.Hour)
			m.Resize(rapid.IntRange(0, 12).Draw(t, "cols"), rapid.IntRange(0, 6).Draw(t, "rows"))
			if p := m.Picture(); m.commands.incomplete || p.Col > p.Cols || p.Row >= p.Rows {
				t.Fatalf("restarted: %v; %+v", m.commands.incomplete, p)
			}
		}
	})
}
