# Starts and stops the servers around a sandbox's command. Each is known by its number.
records=/run/refuter/companions
patience=30
mkdir -p "$records"

# start NUMBER COMMAND
# The server gets a process group of its own, and is no child of the command, which may wait for all its children.
start() {
  : >"$records/$1.log"
  ( (
    set -m
    /bin/bash --noprofile --norc -c 'eval "$(cat)"' <<<"$2" &
    set +m
    echo "$!" >"$records/$1.group"
    wait "$!"
    echo "$?" >"$records/$1.status"
  ) </dev/null >>"$records/$1.log" 2>&1 &)
}

# await NUMBER required|optional TEXT PORT...
await() {
  local number=$1 need=$2 text=$3 status= deadline=$((SECONDS + patience))
  shift 3
  until [[ $(<"$records/$number.log") == *"$text"* ]] && listens "$@"; do
    if [[ -z $status && -s $records/$number.status ]]; then
      status=$(<"$records/$number.status")
      # A command that ends well may have left a server starting in the background.
      ((status != 0)) && deadline=0 || deadline=$((SECONDS + 5))
    fi
    if ((SECONDS < deadline)); then
      sleep 0.02
    elif [[ -z $status ]]; then
      give_up "$number" "was not ready on port $* within $patience seconds"
    elif [[ $need == required ]]; then
      give_up "$number" "exited with status $status before it was ready on port $*"
    else
      return
    fi
  done 2>/dev/null
} 9>&2

listens() {
  local port
  for port; do : <"/dev/tcp/127.0.0.1/$port" || : <"/dev/tcp/::1/$port" || return; done
}

give_up() {
  { echo "Refuter: server $1 $2" && tail -n 20 "$records/$1.log" | tail -c 2000; } >&9
  exit 125
}

# stop NUMBER SIGNAL
stop() {
  local group=$(<"$records/$1.group") deadline=$((SECONDS + patience))
  kill -s "$2" -- "-$group"
  while ((SECONDS < deadline)) && kill -0 -- "-$group"; do sleep 0.02; done
} 2>/dev/null
