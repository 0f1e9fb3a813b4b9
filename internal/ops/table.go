package ops

import (
	"slices"
)

// The headings under which the help lists commands.
const (
	interactiveGroup = "Interactive"
	lookGroup        = "Look"
	actGroup         = "Act"
	paneGroup        = "Panes"
	editorGroup      = "Editors"
	scriptsGroup     = "Scripts"
	browserGroup     = "Browser"
	recipeGroup      = "Recipes"
	packGroup        = "Packs"
	setUpGroup       = "Set up"
)

// Operations returns every operation, in the order of the help.
func Operations() []Op { return withBatch(batchableOps()) }

func batchableOps() []Op {
	return slices.Concat(
		readingOps(),
		[]Op{explainOp()},
		captureOps(),
		verbOps(),
		paneOps(),
		editorOps(),
		[]Op{waitOp()},
		sessionOps(),
		editorInstallOps(),
		browserOps(),
		recipeOps(),
		packOps(),
		[]Op{taskOp(), doctorOp(), versionOp()},
	)
}

// Commands returns every command of the command line, each with new Args.
func Commands(bodies Bodies) []Command {
	first := slices.Concat(frontEndCommands(bodies), childCommands(bodies))
	last := slices.Concat(setupCommands(bodies), helpCommands(bodies))
	operations := Operations()
	commands := slices.Grow(first, len(operations)+len(last))
	for i := range operations {
		op := &operations[i]
		command := Command{Spec: op.Spec, Args: op.NewArgs(), Op: op}
		command.Group = op.heading()
		commands = append(commands, command)
	}
	return append(commands, last...)
}

func (op Op) heading() string {
	switch {
	case op.Group != "":
		return op.Group
	case op.Effect == Acts:
		return actGroup
	case op.RunsUnconfigured:
		return setUpGroup
	default:
		return lookGroup
	}
}
