PLAY_IN_LANES: object
