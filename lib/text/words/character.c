#include "text/words/character.h"

/* Thai and Lao, Myanmar, Khmer, kana and Han. */
static bool is_unspaced(uint32_t c)
{
	return c >= 0x0E00 && (c <= 0x0EFF || character_in(c, 0x1000, 0x109F) ||
			       character_in(c, 0x1780, 0x17FF) ||
			       character_in(c, 0x3005, 0x30FF) ||
			       character_in(c, 0x31F0, 0x9FFF) ||
			       character_in(c, 0xF900, 0xFAFF) ||
			       character_in(c, 0xFF66, 0xFF9F) ||
			       character_in(c, 0x20000, 0x3FFFF));
}

enum character_class character_look_up(uint32_t c)
{
	const uint32_t zero_width_space = 0x200B, tatweel = 0x0640;
	const utf8proc_property_t *property = utf8proc_get_property((int32_t)c);
	switch (property->category) {
	case UTF8PROC_CATEGORY_LM:
		if (c == tatweel)
			return CHARACTER_INVISIBLE;
		if (character_is_apostrophe(c))
			return CHARACTER_OTHER;
		__attribute__((fallthrough));
	case UTF8PROC_CATEGORY_LU:
	case UTF8PROC_CATEGORY_LL:
	case UTF8PROC_CATEGORY_LT:
	case UTF8PROC_CATEGORY_LO:
	case UTF8PROC_CATEGORY_NL:
		return is_unspaced(c) ? CHARACTER_UNSPACED : CHARACTER_LETTER;
	case UTF8PROC_CATEGORY_ND:
		return CHARACTER_DIGIT;
	case UTF8PROC_CATEGORY_NO: /* a raised digit is mostly a footnote */
		return property->decomp_type == UTF8PROC_DECOMP_TYPE_SUPER
			       ? CHARACTER_OTHER
			       : CHARACTER_DIGIT;
	case UTF8PROC_CATEGORY_MN:
	case UTF8PROC_CATEGORY_MC:
		return property->ignorable ? CHARACTER_INVISIBLE
					   : CHARACTER_MARK;
	case UTF8PROC_CATEGORY_CF:
		return c == zero_width_space ? CHARACTER_OTHER
					     : CHARACTER_INVISIBLE;
	default:
		return CHARACTER_OTHER;
	}
}
