/* One walk of a card, which scores each element as its title. */
#include <math.h>

#include "core/hash.h"
#include "extract/rows/cards.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/prices.h"
#include "page/seen_text.h"
#include "web/html/text.h"

/* A title comes early, and these keep nested cards from costing the square. */
enum { VISIT_LIMIT = 600, CLUE_LIMIT = 48 };
enum { LABEL_SIZE = 70 };

/* What an element passes down. */
struct setting {
	node_id link;
	uint32_t href;
	bool in_heading, in_title, in_control, in_aside, is_hidden, in_lead;
};

/* What it passes up. */
struct content {
	uint32_t size, letters, hash, lines;
	node_id link; /* the one with most text */
	uint32_t href, link_size;
	bool has_price, has_image, has_heading, has_own_text;
};

struct walk {
	struct cards *cards;
	struct page *page;
	struct card *card;
	size_t visits;
	bool starts_line;
};

/* A link for screen readers may say all that its card does, with the price. */
static bool mentions_money(span text)
{
	struct amount_scanner scanner = {
		span_head(text, 3 * (size_t)LABEL_SIZE)};
	for (struct amount amount; amount_next(&scanner, &amount);)
		if (amount.currency.data && amount.has_cents)
			return true;
	return false;
}

static void read_text(struct walk *walk, node_id id, struct content *content)
{
	const struct document *document = &walk->page->document;
	if (html_node(document, id)->flags & NODE_BLANK)
		return;
	span text = span_trim(html_raw_text(document, id));
	span start = span_head(text, 32);
	uint32_t letters = 0;
	for (size_t i = 0; i < start.size; i++)
		letters += ascii_is_letter(start.data[i]) ||
			   (unsigned char)start.data[i] >= 0xC3;
	if (span_is(text, "&nbsp;"))
		return;
	content->size += (uint32_t)text.size;
	content->letters += letters + (uint32_t)(text.size - start.size);
	content->hash += (uint32_t)hash_span(text);
	content->lines += walk->starts_line;
	/* Frameworks cut a sentence into several nodes with comments. */
	node_id previous = html_node(document, id)->previous;
	bool goes_on = previous && html_tag(document, previous) == TAG_TEXT;
	content->has_price |=
		(goes_on ? content->size : text.size) > LABEL_SIZE &&
		mentions_money(text);
	content->has_own_text = true;
	walk->starts_line = false;
}

static void enter(struct walk *walk, node_id id, struct setting *setting)
{
	const role_set asides = ROLE(TOPICS) | ROLE(AUTHOR) | ROLE(DATE) |
				ROLE(COMMENT) | ROLE(SHARE) | ROLE(REVIEW) |
				ROLE(PROFILE) | ROLE(CAPTION);
	const role_set shop_asides = SHOP_ROLE(PRICE) | SHOP_ROLE(BRAND) |
				     SHOP_ROLE(BADGE) | SHOP_ROLE(RATING) |
				     SHOP_ROLE(VARIANT);
	const struct document *document = &walk->page->document;
	const struct element *element = page_element(walk->page, id);
	enum tag tag = html_tag(document, id);
	if (element->is_link && anchor_leads_somewhere(document, id)) {
		span href = html_raw_attribute(document, id, "href");
		setting->link = id;
		setting->href = (uint32_t)hash_span(href) | 1;
	}
	setting->in_heading |= tag_has(tag, TRAIT_HEADING);
	if (id == walk->card->first)
		return;
	setting->in_control |= tag == TAG_BUTTON || tag == TAG_LABEL;
	setting->is_hidden |= element->own_hiding & HIDING_UNSEEN;
	/* A wrapper's class, such as "title-and-price", says little of its
	 * parts. */
	bool is_small = html_end(document, id) - id < 12;
	role_set shop_roles = page_shop_roles(walk->page, id);
	if (shop_roles & SHOP_ROLE(TINT))
		shop_roles &= ~SHOP_ROLE(BRAND);
	bool is_aside = element->roles & asides || shop_roles & shop_asides;
	walk->card->names_price |= shop_roles & SHOP_ROLE(PRICE);
	if (is_aside && is_small) {
		setting->in_aside = true;
	} else if (element->roles & (ROLE(TITLE) | ROLE(NAME))) {
		setting->in_title = is_small;
		setting->in_aside = false;
	}
	setting->in_lead |= is_small && element->roles & ROLE(LEAD);
}

static float score_of_size(uint32_t size)
{
	if (size > 160)
		return size > 300 ? -3.5F : -1;
	return size < 3 ? -4 : logf((float)MINIMUM(size, 40) / 10);
}

static float score_of(const struct setting *setting,
		      const struct content *content, bool is_linked)
{
	float score = score_of_size(content->size);
	score += setting->in_heading ? 3.0F : 0;
	score += setting->in_title ? (setting->in_heading ? 1.0F : 2.5F) : 0;
	score += is_linked ? 2.0F : 0;
	score -= content->lines > 1 ? (setting->in_heading ? 1.0F : 3.0F) : 0;
	score -= content->has_heading && !setting->in_heading ? 2.0F : 0;
	score -= content->has_price && !setting->in_heading ? 4.5F : 0;
	score -= setting->in_control ? 3.0F : 0;
	score -= setting->in_aside ? 3.0F : 0;
	score -= setting->in_lead ? 1.5F : 0;
	score -= setting->is_hidden ? 1.5F : 0;
	score -= content->letters * 2 < content->size ? 2.5F : 0;
	return score;
}

static void add_clue(struct walk *walk, node_id id,
		     const struct setting *setting,
		     const struct content *content)
{
	const struct document *document = &walk->page->document;
	if (walk->card->clue_count == CLUE_LIMIT)
		return;
	bool holds_link =
		!setting->link && content->link_size * 2 > content->size;
	node_id parent = html_parent(document, id);
	uint32_t place = page_element(walk->page, id)->likeness * 31;
	if (parent > walk->card->first)
		place += page_element(walk->page, parent)->likeness;
	vector_push(&walk->cards->clues,
		    (struct clue){
			    .node = id,
			    .link = holds_link ? content->link : setting->link,
			    .text = content->size ? content->hash | 1 : 0,
			    .href = holds_link ? content->href : setting->href,
			    .place = place | 1,
			    .size = content->size,
			    .score = score_of(setting, content,
					      holds_link || setting->link),
			    .is_link = id == setting->link,
			    .has_image = content->has_image,
			    .is_aside = setting->in_aside});
	walk->card->clue_count++;
}

/* A picture's or an empty link's label is a title where there is no other. */
static void add_label(struct walk *walk, node_id id,
		      const struct setting *setting, struct content content)
{
	span label = anchor_own_label(&walk->page->document, id);
	size_t count = walk->cards->clues.count;
	content.size = content.letters = (uint32_t)label.size;
	content.hash = (uint32_t)hash_span(label);
	if (label.size || id == setting->link)
		add_clue(walk, id, setting, &content);
	if (walk->cards->clues.count > count)
		vector_last(&walk->cards->clues)->score -= 2.5F;
}

static void add_content(struct content *sum, const struct content *part)
{
	sum->size += part->size;
	sum->letters += part->letters;
	sum->hash += part->hash;
	sum->lines += part->lines;
	sum->has_price |= part->has_price;
	sum->has_image |= part->has_image;
	sum->has_heading |= part->has_heading;
	if (part->link_size > sum->link_size) {
		sum->link = part->link;
		sum->href = part->href;
		sum->link_size = part->link_size;
	}
}

static struct content read_element(struct walk *walk, node_id id,
				   struct setting setting)
{
	const struct document *document = &walk->page->document;
	enum tag tag = html_tag(document, id);
	struct content content = {.has_image = tag == TAG_IMG};
	if (node_has_no_prose(html_node(document, id)) ||
	    walk->visits++ > VISIT_LIMIT)
		return content;
	bool was_in_title = setting.in_title;
	enter(walk, id, &setting);
	walk->starts_line |= tag_has(tag, TRAIT_BLOCK) && tag != TAG_BR;
	bool starts_line = walk->starts_line;
	html_each_child(child, document, id) {
		if (!html_is_element(document, child)) {
			read_text(walk, child, &content);
			continue;
		}
		struct content part = read_element(walk, child, setting);
		add_content(&content, &part);
	}
	walk->starts_line |= tag_has(tag, TRAIT_BLOCK) && tag != TAG_BR;
	if (id == setting.link) {
		content.link = id;
		content.href = setting.href;
		content.link_size = content.size;
	}
	struct content own = content;
	own.lines += !starts_line;
	if (!content.size && (tag == TAG_IMG || id == setting.link))
		add_label(walk, id, &setting, own);
	else if (content.size && (content.has_own_text || id == setting.link ||
				  tag_has(tag, TRAIT_HEADING) ||
				  setting.in_title > was_in_title))
		add_clue(walk, id, &setting, &own);
	content.has_heading |= tag_has(tag, TRAIT_HEADING) && content.size;
	return content;
}

void clues_find(struct cards *cards, struct page *page, struct card *card)
{
	const struct document *document = &page->document;
	struct walk walk = {cards, page, card, .starts_line = true};
	struct setting setting = {0};
	card->first_clue = (uint32_t)cards->clues.count;
	card->size = card->clue_count = 0;
	node_id around = anchor_around(document, card->first);
	if (around) {
		enter(&walk, around, &setting);
		setting = (struct setting){setting.link, setting.href};
	}
	for (node_id id = card->first; id < card->end;
	     id = html_end(document, id))
		if (html_is_element(document, id))
			card->size += read_element(&walk, id, setting).size;
}
