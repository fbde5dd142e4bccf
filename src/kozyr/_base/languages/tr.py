"""Turkish."""

from kozyr._base.languages.language import Language, inflected

RANKS = "ikili üçlü dörtlü beşli altılı yedili sekizli dokuzlu onlu vale kız papaz as"
SUITS = "sinek karo kupa maça"
_NUMERALS = "iki üç dört beş altı yedi sekiz dokuz on"
# Reading ignores dots and accents, so `i` here is `ı` too, and `u` is `ü`.
_AFTER_VOWEL = "- si su sini sunu yi yu yle yla siyle siyla suyle suyla"
_AFTER_CONSONANT = "- i ini la iyla"

LANGUAGE = Language(
    names="turkish türkçe",
    corners="2 3 4 5 6 7 8 9 10 J Q K A",
    suits=SUITS,
    suit_letters="cdhs",
    card_name=lambda rank, suit: f"{SUITS.split()[suit]} {RANKS.split()[rank]}",
    rank_words=(
        *(
            f"{numeral} " + inflected(f"{name} {number}li {number}lu", _AFTER_VOWEL)
            for number, numeral, name in zip(
                range(2, 11), _NUMERALS.split(), RANKS.split(), strict=False
            )
        ),
        f"{inflected('vale', _AFTER_VOWEL)} {inflected('oğlan bacak bacağ', _AFTER_CONSONANT)}",
        inflected("kız dam", _AFTER_CONSONANT),
        f"{inflected('papaz', _AFTER_CONSONANT)} {inflected('rua', _AFTER_VOWEL)}",
        f"{inflected('as', _AFTER_CONSONANT)} {inflected('birli', _AFTER_VOWEL)}",
    ),
    suit_words=(
        "sinek sineğin ispati ispatinin trefl",
        "karo karonun",
        "kupa kupanın kör",
        "maça maçanın pik",
    ),
    and_words="ve ile",
    game_names={"pisti": ("pişpirik",), "japanese": ("japon",), "dost-kazigi": ("dost kazık",)},
    refusals={
        "unknown_move": "bu oyunda {move} numaralı bir hamle yok",
        "wrong_game": "{move} başka bir oyunun hamlesi",
        "game_over": "oyun bitti, artık hamle yapılamaz",
        "too_late": "bu hamle geç kaldı: seçildiğinden beri masa değişti",
        "not_your_turn": "{seat} numaralı oyuncu şimdi oynayamaz: sıra {turn} numaralı oyuncuda",
        "not_in_hand": "{seat} numaralı oyuncuda {missing} yok: yalnızca eldeki kartlar oynanır",
        "mixed_ranks": "{cards}: birlikte oynanan kartlar aynı değerde olmalı",
        "repeated_card": "{cards} iki kez yazılmış: bir kart yalnızca bir kez oynanır",
        "must_lead": "masa boş: saldıran oyuncu bir kart atmalı",
        "must_answer": (
            "savunan oyuncu {target} kartına karşılık vermeli: "
            "kapatmalı, almalı ya da izin varsa devretmeli"
        ),
        "not_defender": (
            "yalnızca savunan, yani {defender} numaralı oyuncu kapatabilir, alabilir ya da "
            "devredebilir"
        ),
        "not_thrower": "bu kurallara göre {seat} numaralı oyuncu bu turda kart ekleyemez",
        "already_passed": (
            "{seat} numaralı oyuncu pas dedi: savunan kapatana, devredene ya da alana kadar bekler"
        ),
        "cards_open": "{target} hâlâ açık: savunan karşılık vermeden pas denemez",
        "one_card_only": "{cards} birlikte oynanamaz: burada kartlar teker teker atılır",
        "over_limit": "buna yer yok: bu turda en çok {limit} saldırı kartı olabilir",
        "rank_not_on_table": "{cards} eklenemez: masada bu değerde kart yok",
        "does_not_beat": (
            "{cards}, {target} kartını kapatmaz: bir kartı aynı türden daha büyüğü, "
            "koz değilse herhangi bir koz ({trump}) da kapatır"
        ),
        "target_needed": "serbest sırada kapatılan kart belirtilmeli, örneğin beat:7s/6s",
        "target_not_allowed": (
            "kapatılan kart yalnızca serbest sırada belirtilir: burada en eski açık kart kapatılır"
        ),
        "target_not_open": "{target} açık bir saldırı kartı değil, bu yüzden kapatılamaz",
        "transfer_off": "bu kurallarda devretmek yok: savunan ya kapatır ya da alır",
        "transfer_in_first_bout": "bu kurallara göre oyunun ilk turunda devredilemez",
        "transfer_after_beat": "bir kart kapatıldı: saldırı ancak bundan önce devredilebilir",
        "transfer_wrong_rank": "{cards} ile {target} devredilemez: aynı değerde kart gerekir",
        "transfer_over_limit": (
            "saldırı {receiver} numaralı oyuncuya devredilemez: ona en çok {limit} kart atılabilir"
        ),
        "show_off": "bu kurallarda koz göstererek devretmek yok",
        "show_used": "bu turda koz zaten gösterildi: buna turda bir kez izin verilir",
        "show_not_trump": "{cards} koz ({trump}) değil: yalnızca koz gösterilerek devredilir",
        "no_such_seat": "bu hamlede masada olmayan bir oyuncu geçiyor",
        "same_seat": "kazık, alındığı oyuncuya verilemez",
        "to_own_pile": "oyuncu kartları kendi kazığına değil, başkasının kazığına koyar",
        "no_table_match": "{cards} yerdeki hiçbir kartla eşleşmiyor, bu yüzden kazık atılamaz",
        "no_pile_match": (
            "{cards}, {source} numaralı oyuncunun kazığının üst kartıyla eşleşmiyor, "
            "bu yüzden kazık devredilemez"
        ),
        "back_to_giver": (
            "bu kazığa en son {destination} numaralı oyuncu kart koydu: kazık ona geri verilemez"
        ),
        "option_off": "bu kurallarda {move} diye bir hamle yok",
        "exchange_no_stock": "deste bitti, değiştirilecek açık koz kalmadı",
        "exchange_not_held": (
            "{seat} numaralı oyuncuda {exchange} yok: yalnızca bu kart değiştirilebilir"
        ),
        "exchange_picked_up": "{exchange} masadan alındı, bu yüzden artık değiştirilemez",
        "suit_protected": (
            "{cards}, {target} kartını kapatmaz: bu türe koz geçmez, yalnızca aynı türden büyüğü "
            "kapatır"
        ),
        "answer_bluff": "kapalı kartla pişti dendi: önce inanmak ya da blöf demek gerekir",
        "no_bluff": "kapalı oynanmış kart yok: inanılacak ya da blöf denecek bir şey yok",
        "bluff_needs_lone_card": "kart ancak yerde tek kart varken kapalı oynanabilir",
        "bluff_on_last_play": "elin son kartı kapalı oynanamaz",
        "card_must_match": "{cards} eşleşiyor, bu yüzden yere bırakılamaz",
        "hand_must_match": "elde eşleşen başka bir kart varken {cards} yere bırakılamaz",
        "next_seat_only": (
            "kartlar yalnızca sıradaki oyuncuya gider, {destination} numaralı oyuncuya değil"
        ),
        "pile_stays": (
            "{source} numaralı oyuncunun kazığı devredilemez: eşleşen kart onun üstüne konur"
        ),
        "no_stack_match": (
            "{cards} yerdeki yığının üst kartıyla eşleşmiyor, bu yüzden kazık atılamaz"
        ),
    },
)
