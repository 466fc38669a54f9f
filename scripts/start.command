#!/bin/sh
# For a Mac: double-click this in the Finder. It runs `start`, and opens the browser.
"$(dirname "$0")/start" --open "$@" && exit
# Terminal may be set to close the window before anybody could read why.
printf 'Press Return to close this window. '
read -r _
exit 1
