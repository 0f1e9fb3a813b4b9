package console

import "github.com/action-tui/action/surface"

// judgeAgent is false unless a coding agent has said what it is doing.
func (f *Frame) judgeAgent() (verdict, bool) { return verdict{}, false }

func (f *Frame) describeAgent(*surface.Surface) {}
