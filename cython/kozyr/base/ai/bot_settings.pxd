# How the bots search a game. Each game's settings were found by experiment.

cdef enum Style:
    RANDOM_STYLE
    GREEDY_STYLE
    TUNED_STYLE


cdef struct BotSettings:
    Style rollout_style  # The one that guides a search best.
    float resolution  # A difference in return that the expert's network can only just tell.
    int look_ahead  # Over how many of its own choices the expert follows a sample, at first.
    int win_bonus  # What coming first is worth to the expert, beyond its points.
    int solve_cards  # How many unplayed cards can be solved in about 100 microseconds.
    bint solves_endings  # The expert tries the solver once no card is in doubt.


# What is usual in a deal, for judging a match. The figures were measured in the expert's own play.
cdef struct DealModel:
    float spread  # The standard deviation of the gap between two sides' scores.
    float dealer_edge  # How much better the dealer's side scores than another.
    float share_to_come  # Of that variance, from this position on.
    float lasting  # How much of a present gap between two scores is there at the end.
    float points_to_come  # For all sides together, where that decides when a match ends.
