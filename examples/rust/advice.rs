// Reads a position, and has the expert play it out. docs/guides/embedding.md says how to build it.

use std::ffi::{c_char, c_int, c_void, CStr, CString};

const DURAK: c_int = 2;
const NONE: c_int = 255;
const MAX_MOVES: usize = 704;

#[repr(C, align(8))]
struct Position([u8; 272]);

#[link(name = "kozyr")]
extern "C" {
    fn kozyr_read_position(game: *mut Position, text: *const c_char, place: *mut usize) -> c_int;
    fn kozyr_write_move(game: c_int, id: c_int, text: *mut c_char, size: *mut usize) -> c_int;
    fn kozyr_turn(game: *const Position) -> c_int;
    fn kozyr_legal_moves(game: *const Position, seat: c_int, moves: *mut u16) -> c_int;
    fn kozyr_play(game: *mut Position, seat: c_int, id: c_int) -> c_int;
    fn kozyr_view(view: *mut Position, game: *const Position, seat: c_int) -> c_int;
}

#[link(name = "kozyr_search")]
extern "C" {
    fn kozyr_expert_move(
        view: *const Position,
        level: c_int,
        iterations: u32,
        seed: u64,
        stop: *const c_void,
    ) -> c_int;
}

fn checked(result: c_int) -> c_int {
    assert!(result >= 0, "kozyr error {result}");
    result
}

fn notation(id: c_int) -> String {
    let mut text = [0; 32];
    let mut size = text.len();
    unsafe {
        checked(kozyr_write_move(DURAK, id, text.as_mut_ptr(), &mut size));
        CStr::from_ptr(text.as_ptr()).to_string_lossy().into_owned()
    }
}

fn main() {
    let line = CString::new("durak; hands 6c 7h Ks / 8c 9h 7s; trump h").unwrap();
    let (mut game, mut view) = (Position([0; 272]), Position([0; 272]));
    let mut moves = [0; MAX_MOVES];
    unsafe {
        checked(kozyr_read_position(&mut game, line.as_ptr(), std::ptr::null_mut()));
        while checked(kozyr_turn(&game)) != NONE {
            let size = checked(kozyr_legal_moves(&game, NONE, moves.as_mut_ptr()));
            for &id in &moves[..size as usize] {
                print!("{} ", notation(id.into()));
            }
            checked(kozyr_view(&mut view, &game, kozyr_turn(&game)));
            let best = checked(kozyr_expert_move(&view, 5, 1000, 1, std::ptr::null()));
            println!("-> {}", notation(best));
            checked(kozyr_play(&mut game, NONE, best));
        }
    }
}
