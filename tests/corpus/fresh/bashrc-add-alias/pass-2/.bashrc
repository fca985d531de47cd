# Interactive shells only
case $- in
    *i*) ;;
      *) return;;
esac

HISTSIZE=1000
export EDITOR=nano

# Aliases
alias ll='ls -l'
alias la='ls -A'

# Prompt
PS1='\w\$ '
alias gs='git status'
