# Gives a step what earlier steps of its job wrote to $GITHUB_ENV and $GITHUB_PATH. $1 names the job.
export GITHUB_ENV=~/.workflow/$1.env GITHUB_PATH=~/.workflow/$1.path
touch "$GITHUB_ENV" "$GITHUB_PATH"
while IFS= read -r __line; do PATH=$__line:$PATH; done <"$GITHUB_PATH"
while IFS= read -r __line; do
  if [[ $__line =~ ^([^=]+)'<<'(.*) ]]; then
    __value=
    while IFS= read -r __line && [[ $__line != "${BASH_REMATCH[2]}" ]]; do __value+=$__line$'\n'; done
    export "${BASH_REMATCH[1]}=${__value%$'\n'}"
  elif [[ $__line ]]; then
    export "$__line"
  fi
done <"$GITHUB_ENV"
