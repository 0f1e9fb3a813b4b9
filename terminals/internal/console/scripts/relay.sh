# Runs on the terminal's machine for the length of one command, and copies what
# is written to the pipe "out". It cleans up when its input closes, so also when
# Action is killed or the link drops.
dir=$1 lock=$2 locked=
umask 077
mkdir "$dir" || exit
clean_up() {
  # With Action gone, a complaint from kill would raise SIGPIPE.
  trap '' HUP PIPE TERM
  [ ! -s "$dir/pid" ] || { read -r tap <"$dir/pid" && kill "$tap"; }
  # A job that has only just been forked can lose a signal that the shell traps.
  kill -KILL $!
  rm -rf "$dir" ${locked:+"$lock"}
}
trap clean_up EXIT
trap 'exit' HUP PIPE TERM
# Two commands for one terminal would be typed into each other. The lock names its owner.
set -C
if ! echo $$ >"$lock"; then
  if ! read -r owner <"$lock" || kill -0 "$owner" || ! { rm -f "$lock" && echo $$ >"$lock"; }; then
    printf '!'
    exit
  fi
fi
set +C
locked=1
mkfifo "$dir/out" || exit
echo
IFS= read -r script || exit
printf '%b' "$script" >"$dir/r"
echo
cat <>"$dir/out" &
read -r _
