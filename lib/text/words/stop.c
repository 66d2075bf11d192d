#include "text/words/stop.h"

#include "core/memory.h"

#include "stop_words.inc"

#define AS_NAME(name) #name,
static const char names[][12] = {LEXICON_LISTS(AS_NAME)};

#define LANGUAGE_COUNT LIST_lookalike

static const struct {
	char code[4];
	unsigned char list;
} borrowers[] = {
	{"bs", LIST_hr}, {"cnr", LIST_sr}, {"fil", LIST_tl}, {"nb", LIST_no},
	{"nn", LIST_no}, {"prs", LIST_fa}, {"sh", LIST_hr},  {"yue", LIST_zh},
};

list_set stop_lists_with(uint64_t hash)
{
	return lexicon_find(&lexicon, hash);
}

void stop_lists_prefetch(uint64_t hash)
{
	__builtin_prefetch(&lexicon.slots[hash & (lexicon.slot_count - 1)]);
}

list_set stop_lists_suggested(uint64_t hash)
{
	const list_set lookalike = (list_set)1 << LIST_lookalike;
	list_set lists = stop_lists_with(hash);
	return lists & lookalike ? (lists ^ lookalike) | (list_set)1 << LIST_en
				 : lists;
}

list_set stop_lists_with_letter(span letter)
{
	char key[5] = "*";
	memcpy(key + 1, letter.data, letter.size);
	return stop_lists_with(hash_span((span){key, letter.size + 1}));
}

list_set stop_list_of(struct language language)
{
	for (size_t i = 0; i < LANGUAGE_COUNT; i++)
		if (!memcmp(language.code, names[i], sizeof language.code))
			return (list_set)1 << i;
	for (size_t i = 0; i < COUNT_OF(borrowers); i++)
		if (!strcmp(language.code, borrowers[i].code))
			return (list_set)1 << borrowers[i].list;
	return 0;
}

struct language stop_list_language(size_t number)
{
	struct language language = {""};
	if (number < LANGUAGE_COUNT)
		memcpy(language.code, names[number], sizeof language.code - 1);
	return language;
}
