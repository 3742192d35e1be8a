# Completion for grade. In ~/.bashrc: eval "$(grade completion bash)"
_grade() {
  local before=() words=() files=() word kind
  # bash makes three words of --rules=noip.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do [[ $word == = ]] || before+=("$word"); done
  {
    read -r kind
    while IFS=$'\t' read -r word _; do words+=("$word"); done
  } < <(grade completion bash -- "${before[@]}" "$2" 2>/dev/null)
  if [[ $kind == files ]]; then
    while IFS= read -r word; do files+=("$word"); done < <(compgen -f -- "$2")
  fi
  COMPREPLY=()
  if ((${#files[@]})); then
    compopt -o filenames 2>/dev/null
    COMPREPLY=("${words[@]}" "${files[@]}")
  else
    for word in "${words[@]}"; do COMPREPLY+=("$(printf %q "$word")"); done
  fi
}
complete -F _grade grade
