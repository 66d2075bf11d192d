#include "text/words/language.h"

#include "core/memory.h"

static const char iso_639_1[] =
	"aaabaeafakamanarasavayazbabebgbibmbnbobrbscacechcocrcscucvcydadedvdz"
	"eeeleneoeseteufafffifjfofrfygagdglgngugvhahehihohrhthuhyhziaidieigii"
	"ikioisitiujajvkakgkikjkkklkmknkokrkskukvkwkylalblglilnloltlulvmgmhmi"
	"mkmlmnmrmsmtmynanbndnengnlnnnonrnvnyocojomorospapiplpsptqurmrnrorurw"
	"sascsdsesgshsiskslsmsnsosqsrssstsusvswtatetgthtitktltntotrtstttwtyug"
	"ukuruzvevivowawoxhyiyozazhzu";

/* Old codes, three-letter codes, names, and countries mistaken for codes. */
static const struct {
	char code[4], aliases[36];
} other_spellings[] = {
	{"", "und mul mis zxx all utf zzp"},
	{"ar", "ara arabic"},
	{"bg", "bul bulgarian"},
	{"bn", "ben bengali"},
	{"ca", "cat catalan"},
	{"cs", "ces cze cz czech"},
	{"da", "dan dk danish"},
	{"de", "deu ger german deutsch"},
	{"el", "ell gre gr greek"},
	{"en", "eng us english"},
	{"es", "spa esp spanish español"},
	{"et", "est estonian"},
	{"fa", "fas per persian"},
	{"fi", "fin finnish"},
	{"fr", "fra fre french français"},
	{"he", "heb iw hebrew"},
	{"hi", "hin hindi"},
	{"hr", "hrv croatian"},
	{"hu", "hun hungarian"},
	{"id", "ind in indonesian"},
	{"it", "ita italian italiano"},
	{"ja", "jpn jp japanese"},
	{"jv", "jw"},
	{"ko", "kor kr korean"},
	{"nl", "nld dut dutch"},
	{"no", "nor nob norwegian"},
	{"pl", "pol polish"},
	{"pt", "por portuguese português"},
	{"ro", "ron rum mo romanian"},
	{"ru", "rus russian"},
	{"sk", "slk slo slovak"},
	{"sl", "slv slovenian"},
	{"sr", "srp serbian"},
	{"sv", "swe swedish"},
	{"th", "tha thai"},
	{"tr", "tur turkish"},
	{"uk", "ukr ua ukrainian"},
	{"vi", "vie vn vietnamese"},
	{"zh", "zho chi cmn cn tw chinese"},
};

static bool is_two_letter_code(const char *code)
{
	for (const char *known = iso_639_1; *known; known += 2)
		if (known[0] == code[0] && known[1] == code[1])
			return true;
	return false;
}

struct language language_of_tag(span tag)
{
	tag = span_trim(tag);
	size_t size = 0;
	while (size < tag.size && (ascii_is_letter(tag.data[size]) ||
				   (unsigned char)tag.data[size] >= 0x80))
		size++;
	struct language language = {""};
	for (size_t i = 0; size < sizeof language.code && i < size; i++)
		language.code[i] = ascii_lower(tag.data[i]);
	/* "kr" and "tw" are codes too, but pages mean the countries. */
	if (!size || (size == 2 && is_two_letter_code(language.code) &&
		      !strstr("kr tw", language.code)))
		return language;

	for (size_t i = 0; i < COUNT_OF(other_spellings); i++) {
		if (span_is_among(span_head(tag, size),
				  other_spellings[i].aliases)) {
			memcpy(language.code, other_spellings[i].code,
			       sizeof language.code);
			return language;
		}
	}
	bool is_code = strspn(language.code, "abcdefghijklmnopqrstuvwxyz") == 3;
	return is_code ? language : (struct language){""};
}
