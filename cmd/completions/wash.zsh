#compdef wash-fetch wash-select wash-keywords wash-isnews wash-date wash-density wash-feed
# Completion for the wash commands, from their --help.

local line name action
local -a match mbegin mend specs
local option='^  (-., |    )(--[a-z-]+)(\[=[A-Za-z]+\]| [^ ]+)? *(.*)$'

for line in ${(f)"$($words[1] --help)"}; do
	[[ $line =~ $option ]] || continue
	case $match[2]$match[3] in
	(--format*) action='(json ndjson xml atom rss jsonfeed csv tsv sqlite markdown)' ;;
	(*FILE) action=_files ;;
	(*DIR) action='_files -/' ;;
	(*) action=' ' ;;
	esac
	[[ $match[3] == ' '* ]] && action=":${${match[3]# }//:/\\:}:$action" || action=
	for name in ${match[1]//[, ]} $match[2]; do
		specs+=("*${name}[${match[4]//[][]}]$action")
	done
done
_arguments -s $specs '*:file:_files'
