// Command libaction is the C ABI. `make lib` builds it as a shared library, and action.h documents it.
package main

func main() {}
