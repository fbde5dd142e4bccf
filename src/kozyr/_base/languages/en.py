"""English."""

from kozyr._base.languages.language import Language

RANKS = "two three four five six seven eight nine ten jack queen king ace"
SUITS = "clubs diamonds hearts spades"

LANGUAGE = Language(
    names="english",
    corners="2 3 4 5 6 7 8 9 10 J Q K A",
    suits=SUITS,
    suit_letters="cdhs",
    card_name=lambda rank, suit: f"{RANKS.split()[rank]} of {SUITS.split()[suit]}",
    rank_words=("two deuce", *RANKS.split()[1:9], "jack knave", "queen", "king", "ace"),
    suit_words=(f"{suit} {suit[:-1]}" for suit in SUITS.split()),
    and_words="and",
    of_words="of",
    game_names={
        "pisti": ("pishti",),
        "podkidnoy": ("podkidnoi", "podkidnoj", "throw-in"),
        "perevodnoy": ("perevodnoi", "perevodnoj"),
    },
    refusals={
        "unknown_move": "{move} is not the id of a move in this game",
        "wrong_game": "{move} is a move of another game",
        "game_over": "the game is over, so no move can be made",
        "too_late": "that move came too late: the table has changed since it was chosen",
        "not_your_turn": "seat {seat} may not move now: it is seat {turn}'s turn",
        "not_in_hand": "seat {seat} does not hold {missing}: only cards in hand can be played",
        "mixed_ranks": "{cards} differ in rank: cards played together must have one rank",
        "repeated_card": "{cards} is named twice: a card can be played only once",
        "must_lead": "the table is empty: the attacker must lead a card",
        "must_answer": "the defender must answer {target}: beat it, take, or transfer if allowed",
        "not_defender": "only the defender, seat {defender}, may beat, take or transfer",
        "not_thrower": "seat {seat} may not throw in: these rules give it no part in this bout",
        "already_passed": (
            "seat {seat} has passed: it may not move again until a beat, a transfer or a take"
        ),
        "cards_open": "{target} is still open: a thrower may pass only after the defender answers",
        "one_card_only": "{cards} cannot be played together: here cards go one at a time",
        "over_limit": "this bout has no room for that: its limit on attack cards is {limit}",
        "rank_not_on_table": "{cards} cannot be thrown in: its rank is not on the table",
        "does_not_beat": (
            "{cards} does not beat {target}: a card is beaten by a higher one of its suit or, "
            "if it is no trump, by any trump ({trump})"
        ),
        "target_needed": "in free order a beat names the card that it beats, as in beat:7s/6s",
        "target_not_allowed": (
            "only in free order does a beat name its target: here it answers the oldest open card"
        ),
        "target_not_open": "{target} is not an open attack card, so it cannot be beaten",
        "transfer_off": "these rules have no transfers: the defender must beat or take",
        "transfer_in_first_bout": "these rules allow no transfer in the game's first bout",
        "transfer_after_beat": "a card has been beaten: an attack can be transferred only before",
        "transfer_wrong_rank": "{cards} cannot transfer {target}: it takes cards of the same rank",
        "transfer_over_limit": (
            "the attack would not fit seat {receiver}: its limit on attack cards is {limit}"
        ),
        "show_off": "these rules allow no transfer by showing a trump",
        "show_used": "a trump has been shown in this bout: that is allowed once a bout",
        "show_not_trump": "{cards} is no trump ({trump}): only a trump can be shown to transfer",
        "no_such_seat": "that move names a seat that is not at this table",
        "same_seat": "a pile cannot be handed on to the seat that it came from",
        "to_own_pile": "cards are staked or handed on to another seat, never to the mover",
        "no_table_match": "{cards} matches no card on the table, so it cannot stake anyone",
        "no_pile_match": (
            "{cards} does not match the top card of seat {source}'s pile, so it cannot hand it on"
        ),
        "back_to_giver": (
            "seat {destination} last put cards on that pile, so the pile may not go back to it"
        ),
        "option_off": "these rules have no such move as {move}",
        "exchange_no_stock": "the stock is empty, so there is no shown card to exchange for",
        "exchange_not_held": (
            "seat {seat} does not hold {exchange}: only that card can be exchanged"
        ),
        "exchange_picked_up": (
            "{exchange} was picked up from the table, so it can no longer be exchanged"
        ),
        "suit_protected": (
            "{cards} does not beat {target}: its suit is protected, so only a higher card of it "
            "does"
        ),
        "answer_bluff": "a pişti has been claimed face down: believe it or challenge it first",
        "no_bluff": (
            "no card has been played face down, so there is nothing to believe or challenge"
        ),
        "bluff_needs_lone_card": "a card can be played face down only on a pile of one card",
        "bluff_on_last_play": "the last card of the deal cannot be played face down",
        "card_must_match": "{cards} matches, so it may not be laid",
        "hand_must_match": "{cards} may not be laid while another card in the hand matches",
        "next_seat_only": "cards go to the next seat only, so not to seat {destination}",
        "pile_stays": (
            "seat {source}'s pile may not be moved: a card that matches it is added to it"
        ),
        "no_stack_match": (
            "{cards} does not match the top card of the stack, so it cannot stake with it"
        ),
    },
)
