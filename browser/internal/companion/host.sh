#!/bin/sh
# Chrome starts this for Action's companion extension. `action-tui browser detach` removes it.
here=${0%/*}
exec "$here/action-tui" browser-companion -- "$here"
