#include "extract/links/evidence.h"

#include "extract/links/vocabulary.h"
#include "text/words/stop.h"

#define OWN_BUSINESS (VOCABULARY_SERVICE | VOCABULARY_UTILITY)
#define ANY_DATE (HAS(DAY) | HAS(MONTH))
#define LONG_ID                                                                \
	(HAS(ID_4) | HAS(ID_5) | HAS(ID_6) | HAS(ID_CODE) | HAS(ID_IN_QUERY) | \
	 HAS(ID_AFTER_STORY_WORD))

static sign_set sign_if(bool holds, sign_set sign)
{
	return holds ? sign : 0;
}

static bool is_word(const struct path_token *token)
{
	return !token->is_number && !token->in_code;
}

static bool is_year(const struct path_token *token)
{
	return token->is_number && token->text.size == 4 &&
	       (span_starts(token->text, "19") ||
		span_starts(token->text, "20"));
}

/* Takes "page/2" off the end. */
static bool drop_page_number(struct path *path)
{
	if (path->token_count < 2)
		return false;
	const struct path_token *number = &path->tokens[path->token_count - 1];
	const struct path_token *name = number - 1;
	bool is_pager = name->lists & VOCABULARY_PAGER ||
			(name->part && span_is(name->text, "p"));
	if (!number->is_number || number->text.size > 3 || !is_pager ||
	    path->parts[name->part].first != path->token_count - 2)
		return false;
	path->part_count = name->part;
	path->token_count -= 2;
	return true;
}

/* The part with the most words; of equals, the last. */
static const struct path_part *find_slug(const struct path *path)
{
	const struct path_part *slug = path->parts;
	for (size_t i = 1; i < path->part_count; i++)
		if (path->parts[i].words >= slug->words)
			slug = &path->parts[i];
	return slug;
}

static unsigned folder_of(const struct path *path, const struct path_part *part)
{
	return part > path->parts ? part[-1].lists : 0;
}

static size_t digits_of(const struct path_token *token)
{
	return token->is_number ? token->text.size : 0;
}

/* The longest number that is no date, or else a code. NULL if there is none. */
static const struct path_token *find_id(const struct path *path)
{
	const struct path_token *id = NULL;
	size_t best = 3;
	for (size_t i = 0; i < path->token_count; i++) {
		const struct path_token *token = &path->tokens[i];
		if (is_word(token) || token->in_date || is_year(token))
			continue;
		size_t worth =
			MAXIMUM(digits_of(token), token->in_code ? 5 : 0);
		if (worth >= best) {
			best = worth;
			id = token;
		}
	}
	return id;
}

/* "/story/12" is one story, where "/news/12" and "/p/12" turn pages. */
static bool ends_in_story_number(const struct path *path)
{
	const struct path_token *last = &path->tokens[path->token_count - 1];
	return path->token_count > 1 && last->is_number && !last->in_date &&
	       last[-1].text.size > 1 &&
	       vocabulary_names_one_story(last[-1].lists);
}

static sign_set signs_of_id(const struct path *path,
			    const struct path_part *slug)
{
	const struct path_token *id = find_id(path);
	if (!id)
		return sign_if(ends_in_story_number(path),
			       HAS(ID_AFTER_STORY_WORD));
	size_t digits = digits_of(id);
	sign_set signs = digits >= 6   ? HAS(ID_6)
			 : id->in_code ? HAS(ID_CODE)
			 : digits == 5 ? HAS(ID_5)
			 : digits == 4 ? HAS(ID_4)
				       : HAS(ID_3);
	const struct path_part *part = &path->parts[id->part];
	const struct path_token *first = id;
	while (first->in_code && first->is_joined)
		first--;
	bool after_story_word = first > path->tokens &&
				first[-1].lists & VOCABULARY_STORY &&
				(first[-1].text.size > 1 || digits >= 6);
	bool in_story_folder = folder_of(path, part) & VOCABULARY_STORY;
	after_story_word |= in_story_folder && digits >= 5;
	bool after_name = part->words && slug->words <= 3 && !after_story_word;
	const struct path_part *last = &path->parts[path->part_count - 1];
	return signs | sign_if(!part->words, HAS(ID_IS_PART)) |
	       sign_if(!part->words && part == last, HAS(ID_IS_PAGE)) |
	       sign_if(after_story_word, HAS(ID_AFTER_STORY_WORD)) |
	       sign_if(after_name, path->ending ? HAS(ID_AFTER_NAME)
						: HAS(ID_OF_NAMED_FOLDER)) |
	       sign_if(part < last && last->words && slug->words <= 2,
		       HAS(ID_OF_FOLDER));
}

/* Whether a word is a label of the host, but for "www" and the last one. */
static bool names_site(span word, span host)
{
	if (word.size < 3)
		return false;
	for (span label = span_cut(&host, '.'); host.data;
	     label = span_cut(&host, '.'))
		if (span_equal(label, word) ||
		    (span_starts(label, "the") &&
		     span_equal(span_skip(label, 3), word)))
			return true;
	return false;
}

/* The words of a slug, by kind. */
struct makeup {
	unsigned utility, filler, section, site, stop;
	bool joins_names;
	unsigned other; /* neither utility, filler nor stop word */
};

static struct makeup makeup_of(const struct path *path,
			       const struct path_part *slug, span host,
			       bool closely)
{
	struct makeup makeup = {0};
	for (size_t i = slug->first; i < slug->end; i++) {
		const struct path_token *token = &path->tokens[i];
		if (!is_word(token))
			continue;
		makeup.utility += (token->lists & OWN_BUSINESS) != 0;
		makeup.filler += (token->lists & VOCABULARY_FILLER) != 0;
		makeup.section += (token->lists & VOCABULARY_SECTION) != 0;
		makeup.joins_names |= token->lists & VOCABULARY_CONJUNCTION &&
				      i > slug->first && i + 1 < slug->end;
		if (!closely ||
		    token->lists & (OWN_BUSINESS | VOCABULARY_FILLER))
			continue;
		if (!(token->lists & VOCABULARY_SECTION) &&
		    names_site(token->text, host))
			makeup.site++;
		else if (stop_lists_with(hash_span(token->text)))
			makeup.stop++;
		else
			makeup.other++;
	}
	return makeup;
}

static sign_set signs_of_slug(const struct path *path,
			      const struct path_part *slug,
			      struct makeup makeup)
{
	unsigned words = slug->words;
	sign_set length = words >= 6   ? HAS(SLUG_6)
			  : words == 5 ? HAS(SLUG_5)
			  : words == 4 ? HAS(SLUG_4)
				       : sign_if(words == 3, HAS(SLUG_3));
	const struct path_part *last = &path->parts[path->part_count - 1];
	bool is_folder = slug != last && last->words &&
			 last->words == (unsigned)(last->end - last->first) &&
			 !(last->lists & VOCABULARY_STORY);
	return length | sign_if(words == 2, HAS(SLUG_2)) |
	       sign_if(length && slug == last && slug > path->parts,
		       HAS(SLUG_IN_FOLDER)) |
	       sign_if(length && is_folder, HAS(SLUG_IS_FOLDER)) |
	       sign_if(length && makeup.section * 3 >= words * 2,
		       HAS(SLUG_OF_SECTIONS)) |
	       sign_if(makeup.joins_names && length && words <= 4,
		       HAS(SLUG_JOINS_NAMES)) |
	       sign_if(length && words <= 5 && makeup.stop >= 2,
		       HAS(SLUG_THIN)) |
	       sign_if(makeup.utility > 1 && makeup.utility > makeup.other,
		       HAS(SLUG_MOSTLY_UTILITY)) |
	       sign_if(makeup.site, HAS(SLUG_NAMES_SITE)) |
	       sign_if(makeup.utility && makeup.utility * 6 >= words,
		       HAS(SLUG_UTILITY));
}

static sign_set signs_of_folders(const struct path *path,
				 const struct path_part *slug, bool is_dated)
{
	unsigned folders = 0;
	bool year = false;
	for (size_t i = 0; i + 1 < path->part_count; i++) {
		const struct path_part *part = &path->parts[i];
		const struct path_token *token = &path->tokens[part->first];
		/* Some sites keep stories below their writer or topic. */
		bool holds_stories = part->lists & VOCABULARY_LISTING &&
				     slug > part + 1 && slug->words >= 5;
		folders |= holds_stories ? VOCABULARY_COLLECTION : part->lists;
		year |= !part->words && is_year(token) && !token->in_date;
	}
	unsigned last = path->parts[path->part_count - 1].lists;
	return sign_if(year, HAS(YEAR_FOLDER)) |
	       sign_if(folders & VOCABULARY_STORY, HAS(STORY_FOLDER)) |
	       sign_if(folders & VOCABULARY_LISTING, HAS(LISTING_FOLDER)) |
	       sign_if(folders & VOCABULARY_COLLECTION,
		       HAS(COLLECTION_FOLDER)) |
	       sign_if(folders & VOCABULARY_SERVICE, HAS(SERVICE_FOLDER)) |
	       sign_if(folders & VOCABULARY_COMMERCE, HAS(COMMERCE_FOLDER)) |
	       sign_if(last & (VOCABULARY_SECTION | VOCABULARY_COLLECTION) &&
			       !is_dated,
		       HAS(LAST_IS_SECTION)) |
	       sign_if(last & (OWN_BUSINESS | VOCABULARY_LISTING |
			       VOCABULARY_COMMERCE),
		       HAS(LAST_IS_UTILITY)) |
	       sign_if(path->part_count == 1, HAS(ONE_PART)) |
	       sign_if(path->part_count >= 4, HAS(DEEP)) |
	       sign_if(path->ending, HAS(PAGE_ENDING));
}

static sign_set with_article_folder(sign_set signs, unsigned folder,
				    const struct path_part *slug)
{
	/* Help desks call their pages articles too. */
	if (signs & (HAS(SERVICE_HOST) | HAS(SERVICE_FOLDER)))
		return signs & ~(HAS(STORY_FOLDER) | HAS(ID_AFTER_STORY_WORD));
	bool names_one = slug->words >= 2 || signs & LONG_ID;
	return signs | sign_if(folder & VOCABULARY_ARTICLES && names_one,
			       HAS(ARTICLE_FOLDER));
}

/* Whether nothing in the date's parts, or after them, names one page. */
static bool ends_with_date(const struct path *path)
{
	size_t i = 0;
	while (!path->tokens[i].in_date)
		i++;
	for (i = path->parts[path->tokens[i].part].first; i < path->token_count;
	     i++)
		if (!path->tokens[i].in_date &&
		    !(path->tokens[i].lists & VOCABULARY_INDEX))
			return false;
	return true;
}

enum news_rule evidence_of_path(struct path *path, span host, sign_set *signs)
{
	*signs |= sign_if(drop_page_number(path), HAS(PAGE_NUMBER));
	if (!path->part_count)
		return *signs & HAS(ID_IN_QUERY) ? NEWS_SCORED : NEWS_HOME_PAGE;
	if (path->parts[path->part_count - 1].lists & VOCABULARY_FEED &&
	    !(*signs & HAS(KEPT_QUERY)))
		return NEWS_FEED;
	if (path->parts[path->part_count - 1].lists & VOCABULARY_ACTION &&
	    *signs & HAS(ID_IN_QUERY) && !(*signs & HAS(KEPT_QUERY)))
		return NEWS_ACTION;

	enum date_precision date = path_mark_date(path);
	const struct path_part *slug = find_slug(path);
	*signs |= sign_if(date == DATE_DAY, HAS(DAY)) |
		  sign_if(date == DATE_MONTH, HAS(MONTH)) |
		  signs_of_id(path, slug) | signs_of_folders(path, slug, date);
	const sign_set headline = HAS(IN_HEADING) | HAS(AMONG_HEADLINES);
	if (path->part_count == 1 && slug->words <= 2 &&
	    (*signs & headline) != headline && !(*signs & (ANY_DATE | LONG_ID)))
		return NEWS_SHORT_PATH;
	if (*signs & HAS(PAGE_NUMBER) && !(*signs & (ANY_DATE | LONG_ID)))
		return NEWS_LATER_PAGE;
	if (date && slug->words < 4 && !(*signs & LONG_ID) &&
	    ends_with_date(path))
		return NEWS_ARCHIVE;

	struct makeup makeup = makeup_of(path, slug, host, false);
	unsigned folder = folder_of(path, slug);
	bool in_own_folder = folder & OWN_BUSINESS;
	if (makeup.utility || in_own_folder || slug->words <= 5)
		makeup = makeup_of(path, slug, host, true);
	/* In a section, a lone "help" or "jobs" is a word of the headline. */
	if (folder & (VOCABULARY_SECTION | VOCABULARY_ARTICLES) &&
	    !in_own_folder && slug->words >= 4 && makeup.utility == 1 &&
	    !makeup.filler && !makeup.site)
		makeup.utility = 0;
	if (!date && makeup.site &&
	    (in_own_folder || (makeup.utility && makeup.other <= 1)))
		return NEWS_ABOUT_SITE;
	if (!date && makeup.utility && !makeup.other && slug->words >= 3)
		return NEWS_UTILITY_PAGE;
	*signs |= signs_of_slug(path, slug, makeup);
	*signs = with_article_folder(*signs, folder, slug);
	return NEWS_SCORED;
}

/* Counts up to `limit` runs between spaces that have a letter. */
static unsigned count_text_words(span text, unsigned limit)
{
	unsigned count = 0;
	for (span word; count < limit && (word = span_next_word(&text)).size;) {
		char last = word.data[word.size - 1];
		if ((word.data[0] | last) & 0x80)
			count += path_count_words(word);
		else
			count += word.size > 1 || ascii_is_alnum(last);
	}
	return count;
}

/* The lists of the first word, and of the first two together. */
static unsigned lists_of_opening(span text, struct buffer *scratch)
{
	unsigned lists = 0;
	scratch->size = 0;
	for (int i = 0; i < 2; i++) {
		span word = span_next_word(&text);
		while (word.size && strchr(".:!>", word.data[word.size - 1]))
			word.size--;
		buffer_add_lower(scratch, word);
		lists |= vocabulary_find(buffer_span(scratch));
		buffer_add_byte(scratch, '-');
	}
	return lists;
}

sign_set evidence_of_text(span text, struct buffer *scratch)
{
	text = span_trim(span_head(text, 512));
	unsigned words = count_text_words(text, 7);
	if (!words)
		return 0;
	unsigned lists = lists_of_opening(text, scratch);
	if (lists & VOCABULARY_PITCH_TEXT)
		return HAS(TEXT_PITCH);
	if (words >= 5)
		return words >= 7 ? HAS(TEXT_7) : HAS(TEXT_5);
	/* A number is mostly a count of comments, or the story's time. */
	if (lists & VOCABULARY_MORE_TEXT || ascii_is_digit(text.data[0]))
		return HAS(TEXT_LEADS_ON);
	return (words == 4   ? HAS(TEXT_4)
		: words == 3 ? HAS(TEXT_3)
			     : HAS(TEXT_1)) |
	       sign_if(lists & OWN_BUSINESS, HAS(TEXT_UTILITY));
}
