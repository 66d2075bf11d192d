# Completion for the wash commands, from their --help.
# shellcheck shell=bash

_wash()
{
	local word=${COMP_WORDS[COMP_CWORD]} choices=
	case $1:$3 in
	wash-feed:-f | wash-feed:--format)
		choices='json ndjson xml atom rss jsonfeed csv tsv sqlite markdown' ;;
	*:-p | *:--print | *:--sort | *:--columns)
		choices='url href title text markdown content author published
			modified language site description confidence
			page_type paywalled keywords' ;;
	*)
		[[ $word == -* ]] && choices=$("$1" --help |
			sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p') ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _wash wash-fetch wash-select wash-keywords wash-isnews \
	wash-date wash-density wash-feed
