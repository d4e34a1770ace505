//! The fields of the game view.

use boardwise::board::{Board, Cell, Piece};
use boardwise::game::Game;

use crate::reply::{Result, names};
use crate::request::{Request, toggle};

const WIDEST: u64 = 30;

pub struct Form {
    pub empty_game: Game,
    pub piece: Piece,
    /// Sorted.
    pub holes: Vec<Cell>,
    /// With those off the board, which stay in the form as the size may be half typed.
    pub kept_holes: Vec<Cell>,
    /// What tells this game from any other.
    pub name: String,
    /// `None` if the moves in the form belong to another game. They stay there while its fields
    /// are edited, until this one is begun.
    pub played: Option<Vec<Cell>>,
    pub opening: Option<Cell>,
    pub pressed: Option<Cell>,
    pub undoes: bool,
    pub is_second: bool,
    pub is_torus: bool,
    pub is_editing: bool,
    pub shows_mirror: bool,
    pub shows_hints: bool,
}

impl Form {
    pub fn read(request: &Request) -> Result<Self> {
        let size = request.size(WIDEST)?;
        let piece = request.read("piece", str::parse::<Piece>)?;
        let is_editing = request.has("edit");
        let mut holes = request.cells("holes")?;
        let pressed = request.cells("press")?;
        if is_editing {
            pressed.iter().for_each(|&cell| toggle(&mut holes, cell));
        }
        holes.sort();
        let kept_holes = holes.clone();
        holes.retain(|&cell| size.contains(cell));

        let flags = names(["torus", "second"].into_iter().filter(|flag| request.has(flag)));
        let name = format!("{size} {piece} {flags} {}", names(&holes)).trim().to_owned();
        let is_same = !request.has("played_on") || request.text("played_on") == name;
        let played = (is_same && !is_editing).then(|| request.cells("played")).transpose()?;

        let board = Board::from_fn(size, |cell| holes.binary_search(&cell).is_err());
        let new_game = if request.has("torus") { Game::on_torus } else { Game::new };
        Ok(Self {
            empty_game: new_game(board, piece.clone()),
            piece,
            holes,
            kept_holes,
            name,
            played,
            opening: request.cells("opening")?.first().copied(),
            pressed: pressed.first().copied(),
            undoes: request.has("undo"),
            is_second: request.has("second"),
            is_torus: request.has("torus"),
            is_editing,
            shows_mirror: request.has("mirror"),
            shows_hints: request.has("hints"),
        })
    }
}
