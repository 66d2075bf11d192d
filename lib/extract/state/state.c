/*
 * Weighs each value by its text. An array weighs what its items do, since it
 * may hold an article's blocks. An object weighs what its heaviest member does,
 * since the others are often the same text in another form.
 */
#include "extract/state/state.h"

#include "extract/state/state_work.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "text/words/fold.h"

enum {
	LEAST_ARTICLE_SIZE = 300,
	LEAST_SENTENCE_SIZE = 50,
	LONGEST_WORD = 16,
	LONGEST_TITLE = 300,
	LEAST_SLUG_SIZE = 8,
	/* How much more the page's own story counts, and another story less. */
	NAMED_FACTOR = 4,
};

struct choice {
	uint32_t id, story;
	bool is_named, is_another;
	double score;
};

static role_set roles_of(span name)
{
	return roles_of_name(PART_STATE_ROLE, name);
}

/* The size of a <style> or <script> at the start, up to its end tag; or 0. */
static size_t code_size(span html)
{
	const char *closer = span_starts(html, "<style")    ? "</style"
			     : span_starts(html, "<script") ? "</script"
							    : NULL;
	const char *end = closer ? span_find(html, span_of(closer)) : html.data;
	return end ? (size_t)(end - html.data) : html.size;
}

/* Code weighs nothing, and so does a label unless its key says it is text. */
static void weigh_text(struct state_fact *fact, span text, bool is_content)
{
	uint32_t size = 0, spaces = 0, wide = 0, signs = 0, stops = 0,
		 digits = 0;
	bool in_tag = false;
	if (text.size < LEAST_SENTENCE_SIZE && !is_content)
		return;
	for (size_t i = 0; i < text.size; i++) {
		if (text.data[i] == '<')
			i += code_size(span_skip(text, i));
		if (i == text.size)
			break;
		char byte = text.data[i];
		in_tag |= byte == '<' && i + 1 < text.size &&
			  (ascii_is_letter(text.data[i + 1]) ||
			   text.data[i + 1] == '/');
		if (!in_tag) {
			size++;
			spaces += byte == ' ';
			wide += (unsigned char)byte >= 0xE0;
			stops += byte == '.' || byte == ',';
			signs += byte == '{' || byte == '}' || byte == '=' ||
				 byte == '_';
			digits += ascii_is_digit(byte);
		}
		in_tag &= byte != '>';
	}
	bool has_words = (spaces + wide) * LONGEST_WORD >= size &&
			 signs * 40 < size && digits * 3 < size;
	bool is_reference =
		span_starts(text, "$") && !spaces && size < 16 && !stops;
	if (has_words && size >= LEAST_SENTENCE_SIZE && stops + wide)
		fact->prose = size;
	if (fact->prose || (is_content && !is_reference &&
			    (has_words || size < LONGEST_TITLE)))
		fact->weight = size;
}

uint32_t state_element_tag(const struct state_work *work, uint32_t id)
{
	const struct script_value *value = state_value(work, id);
	return value->type == SCRIPT_ARRAY && value->first &&
			       span_is(state_value(work, value->first)->text,
				       "$")
		       ? state_value(work, value->first)->next
		       : 0;
}

static void note_type(struct state_fact *fact, span type)
{
	fact->roles |= (uint32_t)roles_of(type);
	if (tag_find(type) != TAG_OTHER || !fact->type.data)
		fact->type = type;
}

/* Notes what a short string says of the object that it is a member of. */
static void note_member(struct state_work *work, struct state_fact *fact,
			uint32_t member, role_set roles)
{
	/* WordPress has {"title": {"rendered": "…"}}. */
	if (roles & STATE_ROLE(TITLE) &&
	    state_value(work, member)->type == SCRIPT_OBJECT)
		member = state_value(work, member)->first;
	span text = state_value(work, member)->text;
	if (!text.size || text.size > LONGEST_TITLE ||
	    state_value(work, member)->type != SCRIPT_STRING)
		return;
	if (roles & STATE_ROLE(TYPE) && !span_find_byte(text, ' '))
		note_type(fact, text);
	else if (roles & STATE_ROLE(TITLE) && !fact->title)
		fact->title = member;
	else if (roles & STATE_ROLE(LINK) && !fact->link)
		fact->link = member;
}

static void weigh(struct state_work *work, uint32_t id, bool is_content,
		  int depth);

static void weigh_children(struct state_work *work, uint32_t id,
			   bool is_content, int depth)
{
	struct state_fact *fact = &work->facts[id];
	uint32_t tag = state_element_tag(work, id), most = 0, sum = 0,
		 prose = 0;
	uint32_t bare_words = 0;
	bool is_list = state_value(work, id)->type == SCRIPT_ARRAY && !tag;
	bool has_date = false;
	script_each_child(child, &work->values, id) {
		const struct script_value *value = state_value(work, child);
		role_set roles = roles_of(value->key);
		note_member(work, fact, child, roles);
		has_date = has_date ||
			   roles_of_key(value->key) & KEY_ROLE(PUBLISHED);
		if (tag && value->type != SCRIPT_OBJECT)
			continue;
		weigh(work, child,
		      is_list ? is_content : roles & STATE_ROLE(CONTENT),
		      depth + 1);
		struct state_fact *inner = &work->facts[child];
		if (roles & (STATE_ROLE(EXTRA) | STATE_ROLE(NEVER)) ||
		    (roles & STATE_ROLE(TITLE) && fact->title &&
		     !inner->prose) ||
		    child == fact->title)
			inner->weight = inner->prose = 0;
		uint32_t weight = inner->is_story ? 0 : inner->weight;
		sum += weight;
		prose += weight ? inner->prose : 0;
		bare_words += value->type == SCRIPT_STRING &&
			      !span_find_byte(value->text, ' ');
		if (weight > most) {
			most = weight;
			fact->heaviest = child;
		}
	}
	if (tag)
		note_type(fact, state_value(work, tag)->text);
	fact->is_story = fact->title && (fact->link || has_date);
	bool is_extra = fact->roles & STATE_ROLE(EXTRA) &&
			!(fact->roles & STATE_ROLE(CONTENT));
	/* A list of single words is data, and no run of text. */
	bool is_tuple = is_list && bare_words > 1 && !prose;
	if (is_extra || is_tuple || !most)
		return;
	fact->weight = is_list ? sum : most;
	fact->prose = is_list ? prose : work->facts[fact->heaviest].prose;
}

static void weigh(struct state_work *work, uint32_t id, bool is_content,
		  int depth)
{
	const struct script_value *value = state_value(work, id);
	if (value->type == SCRIPT_STRING) {
		weigh_text(&work->facts[id], value->text, is_content);
		work->prose += work->facts[id].prose;
	} else if (depth < SCRIPT_DEPTH_LIMIT) {
		weigh_children(work, id, is_content, depth);
	}
}

static bool is_named(struct state_work *work, const struct state_fact *story)
{
	span slug =
		story->link ? state_value(work, story->link)->text : NO_SPAN;
	if (slug.size >= LEAST_SLUG_SIZE &&
	    span_find(work->values.page->base_parts.path, slug))
		return true;
	work->scratch.size = 0;
	fold_add(&work->scratch, state_value(work, story->title)->text);
	return work->scratch.size && span_equal(buffer_span(&work->scratch),
						buffer_span(&work->title_key));
}

/* `around` has the story that the value lies in. */
static void choose(struct state_work *work, uint32_t id, struct choice around,
		   struct choice *best, int depth)
{
	const struct state_fact *fact = &work->facts[id];
	if (depth == SCRIPT_DEPTH_LIMIT ||
	    (!state_value(work, id)->first &&
	     fact->prose < LEAST_ARTICLE_SIZE) ||
	    roles_of(state_value(work, id)->key) & STATE_ROLE(NEVER))
		return;
	if (fact->title && is_named(work, fact))
		around = (struct choice){.story = id, .is_named = true};
	else if (fact->is_story)
		around = (struct choice){.story = id, .is_another = true};
	else if (fact->title && !around.story)
		around.story = id;
	around.id = id;
	around.score = fact->prose * (around.is_named     ? NAMED_FACTOR
				      : around.is_another ? 1.0 / NAMED_FACTOR
							  : 1);
	if (fact->prose >= LEAST_ARTICLE_SIZE &&
	    fact->prose > fact->weight / 2 && around.score >= best->score)
		*best = around;
	script_each_child(child, &work->values, id)
		choose(work, child, around, best, depth + 1);
}

/* Leaves the layout around the article: an object, or a tree of elements. */
static uint32_t narrow(const struct state_work *work, uint32_t id)
{
	uint32_t narrowest = id, whole = work->facts[id].weight;
	for (; (id = work->facts[id].heaviest);)
		if (work->facts[id].weight == whole ||
		    (state_element_tag(work, id) &&
		     work->facts[id].weight > whole / 4 * 3 &&
		     (span_is(work->facts[id].type, "main") ||
		      span_is(work->facts[id].type, "article"))))
			narrowest = id;
	return narrowest;
}

/* A shop's or a portal's state has sentences too, but scattered ones. */
static bool is_article(struct state_work *work, const struct choice *choice)
{
	struct page *page = work->values.page;
	return choice->is_named ||
	       work->facts[choice->id].prose > work->prose / 5 * 2 ||
	       span_is_nocase(page_meta(page, "og:type"), "article") ||
	       page_topic(page)->kind == TOPIC_ARTICLE;
}

struct state_article state_find_article(struct page *page, span page_title)
{
	struct state_work work = {0};
	struct state_article article = {0};
	struct choice best = {0};
	script_values_read(&work.values, page);
	work.facts = xcalloc(work.values.list.count, sizeof *work.facts);
	fold_add(&work.title_key, page_title);
	weigh(&work, 0, false, 0);
	script_each_child(child, &work.values, 0)
		choose(&work, child, (struct choice){0}, &best, 1);
	if (best.id && is_article(&work, &best)) {
		struct buffer html = {0};
		state_write(&html, &work, narrow(&work, best.id));
		article.html = arena_take(&page->document.arena, &html);
		article.is_named = best.is_named;
		article.size = work.facts[best.id].weight;
		buffer_free(&html);
	}
	if (best.story)
		article.title = page_clean_text(
			page,
			state_value(&work, work.facts[best.story].title)->text);
	script_values_free(&work.values);
	free(work.facts);
	buffer_free(&work.title_key);
	buffer_free(&work.scratch);
	return article;
}
