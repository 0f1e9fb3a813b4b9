// A release of macOS that has dropped its private functions.
#define WITHOUT_PRIVATE_FUNCTIONS
#include "desktop.c"
