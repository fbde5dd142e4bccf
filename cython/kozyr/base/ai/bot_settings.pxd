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
