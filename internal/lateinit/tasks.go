//go:build gc && !go1.27

package lateinit

import _ "unsafe" // For go:linkname.

// tasks has each package after those that it imports. A test names any that an upgrade adds or moves.
var tasks = [...]*task{
	&mathutil, &memory, &humanize, &libc, &libquickjs, &quickjs,
	&cssAST, &compat, &cssParser, &jsLexer, &jsParser, &jsPrinter, &resolver, &esbuild,
	&jsonschema, &mcp,
}

var (
	//go:linkname mathutil modernc.org/mathutil..inittask
	mathutil task
	//go:linkname memory modernc.org/memory..inittask
	memory task
	//go:linkname humanize github.com/dustin/go-humanize..inittask
	humanize task
	//go:linkname libc modernc.org/libc..inittask
	libc task
	//go:linkname libquickjs modernc.org/libquickjs..inittask
	libquickjs task
	//go:linkname quickjs modernc.org/quickjs..inittask
	quickjs task
	//go:linkname cssAST github.com/evanw/esbuild/internal/css_ast..inittask
	cssAST task
	//go:linkname compat github.com/evanw/esbuild/internal/compat..inittask
	compat task
	//go:linkname cssParser github.com/evanw/esbuild/internal/css_parser..inittask
	cssParser task
	//go:linkname jsLexer github.com/evanw/esbuild/internal/js_lexer..inittask
	jsLexer task
	//go:linkname jsParser github.com/evanw/esbuild/internal/js_parser..inittask
	jsParser task
	//go:linkname jsPrinter github.com/evanw/esbuild/internal/js_printer..inittask
	jsPrinter task
	//go:linkname resolver github.com/evanw/esbuild/internal/resolver..inittask
	resolver task
	//go:linkname esbuild github.com/evanw/esbuild/pkg/api..inittask
	esbuild task
	//go:linkname jsonschema github.com/google/jsonschema-go/jsonschema..inittask
	jsonschema task
	//go:linkname mcp github.com/modelcontextprotocol/go-sdk/mcp..inittask
	mcp task
)
