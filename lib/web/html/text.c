#include "web/html/text.h"

#include "core/simd.h"
#include "core/utf8.h"
#include "web/html/entity.h"

static bool is_space(uint32_t c)
{
	return (c < 0x80 && ascii_is_space((char)c)) || c == '\v' ||
	       c == 0x85 || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
	       c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
	       c == 0x3000;
}

static bool is_invisible(uint32_t c)
{
	return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0xAD || c == 0x200B ||
	       c == 0x2060 || c == 0xFEFF;
}

static inline char *add_due_space(struct text_writer *writer, char *to)
{
	*to = ' ';
	to += writer->space_due && to != writer->out->data + writer->start;
	writer->space_due = false;
	return to;
}

static inline char *add_character(struct text_writer *writer, char *to,
				  uint32_t character)
{
	if (is_space(character)) {
		writer->space_due = true;
	} else if (!is_invisible(character)) {
		to = add_due_space(writer, to);
		to += utf8_encode(to, character);
	}
	return to;
}

/* How many of the bytes can be copied as they are: words and single spaces. */
static inline unsigned plain_bytes(bytes16 bytes, bytes16 next, bytes16 third,
				   size_t left)
{
	/* These start the spaces and the invisible characters beyond ASCII,
	 * but not the common dashes and quotation marks. */
	flags16 suspect = (bytes == 0xC2) |
			  ((bytes == 0xE2) & (third - 0x90 >= 0x0F)) |
			  ((bytes == 0xE3) & (third == 0x80)) |
			  ((bytes == 0xEF) & (next == 0xBB));
	unsigned stops = simd_mask(suspect | (bytes < ' ') | (bytes == 0x7F) |
				   (bytes == '&'));
	bool letter_follows = (left > 16) & ascii_is_letter((char)next[15]);
	stops |= 1U << (MINIMUM(left, 16) + letter_follows);
	/* A space is plain only if a plain letter follows it. */
	unsigned spaces = simd_mask(bytes == ' ');
	return (unsigned)__builtin_ctz(
		stops | (spaces & ((stops | spaces) >> 1 | 1)) | 1U << 16);
}

/* With `padded`, the bytes after the text may be read. */
static inline void add_text(struct text_writer *writer, span text, bool decode,
			    bool padded)
{
	if (!text.data)
		return;
	/* No reference stands for more than one and a quarter of its size. */
	struct buffer *out = writer->out;
	char *to = buffer_reserve(out, text.size + text.size / 4 + 1);
	const char *at = text.data, *end = span_end(text);
	while (at < end) {
		size_t left = (size_t)(end - at), readable = padded ? 18 : left;
		bytes16 bytes = simd_load_partial(at, readable, ' ');
		if (ascii_is_space(*at)) {
			writer->space_due = true;
			at += __builtin_ctz(~simd_mask(simd_spaces(bytes)) |
					    1U << MINIMUM(left, 16));
			continue;
		}
		bytes16 next = simd_load_partial(at + 1, readable - 1, ' ');
		bytes16 third =
			readable > 1
				? simd_load_partial(at + 2, readable - 2, ' ')
				: next;
		unsigned plain = plain_bytes(bytes, next, third, left);
		struct entity entity;
		if (plain == sizeof bytes) {
			to = add_due_space(writer, to);
			/* A constant step, so that the next load need not wait.
			 */
			do {
				to = mempcpy(to, &bytes, sizeof bytes);
				at += sizeof bytes;
			} while (end - at >= 18 &&
				 plain_bytes(bytes = simd_load(at),
					     simd_load(at + 1),
					     simd_load(at + 2),
					     18) == sizeof bytes);
		} else if (plain) {
			to = add_due_space(writer, to);
			memcpy(to, &bytes, sizeof bytes);
			to += plain;
			at += plain;
		} else if (*at == '&' && decode &&
			   entity_read(span_between(at, end), false, &entity)) {
			to = add_character(writer, to, entity.characters[0]);
			to = add_character(writer, to, entity.characters[1]);
			at += entity.size;
		} else {
			const char *start = at;
			uint32_t character = utf8_next(&at, end);
			/* Bad bytes would grow past the room that was reserved.
			 */
			if (character != REPLACEMENT_CHARACTER ||
			    at - start == 3)
				to = add_character(writer, to, character);
		}
	}
	out->size = (size_t)(to - out->data);
}

void text_add_plain(struct text_writer *writer, span text)
{
	add_text(writer, text, false, false);
}

void text_add_encoded(struct text_writer *writer, span text)
{
	add_text(writer, text, true, false);
}

void text_add_leaf(struct text_writer *writer, const struct document *document,
		   node_id id)
{
	unsigned flags = html_node(document, id)->flags;
	if (flags & NODE_BLANK)
		writer->space_due = true;
	else
		add_text(writer, html_raw_text(document, id),
			 !(flags & NODE_RAW), true);
}

void text_add_node(struct text_writer *writer, const struct document *document,
		   node_id root)
{
	const struct node *node = html_node(document, root);
	if (node->tag == TAG_TEXT) {
		text_add_leaf(writer, document, root);
		return;
	}
	bool is_block = tag_has(node->tag, TRAIT_BLOCK);
	writer->space_due |= is_block;
	html_each_child(child, document, root)
		if (!html_is_unseen(html_node(document, child)))
			text_add_node(writer, document, child);
	writer->space_due |= is_block;
}

void html_add_text(struct buffer *out, const struct document *document,
		   node_id id)
{
	struct text_writer writer = text_begin(out);
	text_add_node(&writer, document, id);
}

span html_text(struct document *document, node_id id)
{
	html_add_text(&document->scratch, document, id);
	return arena_take(&document->arena, &document->scratch);
}

void html_add_verbatim(struct buffer *out, const struct document *document,
		       node_id id)
{
	bool raw = html_node(document, id)->flags & NODE_RAW;
	entity_add_decoded(out, html_raw_text(document, id),
			   raw ? DECODE_RAW_TEXT : DECODE_TEXT);
}
