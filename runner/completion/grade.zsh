# Completion for grade. In ~/.zshrc, after compinit: eval "$(grade completion zsh)"
_grade() {
  local -a lines described
  local line
  lines=("${(@f)$(grade completion zsh -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  for line in "${(@)lines[2,-1]}"; do
    described+=("${${line%%$'\t'*}//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
  done
  _describe grade described
  if [[ $lines[1] == files ]]; then
    compset -P '--*='
    _files
  fi
}
compdef _grade grade
