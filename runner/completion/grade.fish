# Completion for grade: grade completion fish | source
function __grade_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l current (commandline --current-token --cut-at-cursor)
    set -l reply (grade completion fish -- $words[2..] "$current" 2>/dev/null)
    string join \n -- $reply[2..]
    if test "$reply[1]" = files
        __fish_complete_path "$current"
    end
end
complete --command grade --no-files --arguments '(__grade_complete)'
