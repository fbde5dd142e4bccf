// Reads a position, and has the expert play it out. docs/guides/embedding.md says how to build it.

#include <kozyr_search.h>

#include <cstdlib>
#include <iostream>
#include <string>

static int checked(int result) {
    if (result >= 0) return result;
    std::cerr << "kozyr error " << result << "\n";
    std::exit(1);
}

static std::string notation(int game, int move) {
    char text[KOZYR_MAX_TEXT];
    size_t size = sizeof text;
    checked(kozyr_write_move(game, move, text, &size));
    return text;
}

int main(int count, char **arguments) {
    const char *line = count > 1 ? arguments[1] : "durak; hands 6c 7h Ks / 8c 9h 7s; trump h";
    kozyr_position game, view;
    kozyr_facts facts;
    uint16_t moves[KOZYR_MAX_MOVES];
    size_t place = 0;

    if (int error = kozyr_read_position(&game, line, &place)) {
        std::cerr << "kozyr error " << error << " at: " << line + place << "\n";
        return 1;
    }
    checked(kozyr_read(&game, &facts));
    while (int size = checked(kozyr_legal_moves(&game, KOZYR_NONE, moves))) {
        for (int index = 0; index < size; index++) std::cout << notation(facts.game, moves[index]) << " ";
        checked(kozyr_view(&view, &game, kozyr_turn(&game)));
        int best = checked(kozyr_expert_move(&view, 5, 1000, 1, nullptr));
        std::cout << "-> " << notation(facts.game, best) << "\n";
        checked(kozyr_play(&game, KOZYR_NONE, best));
    }
}
