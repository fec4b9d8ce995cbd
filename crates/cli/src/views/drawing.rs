//! A turtle's drawing in Braille characters, each of which is two dots wide and four high.

use testpilot_report::{Drawing, ShapeKind};

const COLUMNS: usize = 28;
const ROWS: usize = 14;
/// The bit of each dot in a character, by its row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub fn lines(drawing: &Drawing) -> Vec<String> {
    let ((low, high), scale) = (drawing.bounds(), (COLUMNS * 2 - 1) as f64 / drawing.extent());
    let place = |[x, y]: [i32; 2]| [(f64::from(x) - low[0]) * scale, (high[1] - f64::from(y)) * scale];
    let mut cells = [[0; COLUMNS]; ROWS];
    for shape in drawing.shapes.iter().filter(|shape| shape.kind != ShapeKind::Text) {
        let ends = shape.points.iter().skip(1).chain(shape.points.last());
        for (start, end) in shape.points.iter().zip(ends).map(|(start, end)| (place(*start), place(*end))) {
            let count = (end[0] - start[0]).hypot(end[1] - start[1]).ceil().max(1.0);
            for share in (0..=count as u32).map(|at| f64::from(at) / count) {
                let [x, y] = [0, 1].map(|axis| (start[axis] + (end[axis] - start[axis]) * share).round() as usize);
                cells[y / 4][x / 2] |= DOTS[y % 4][x % 2];
            }
        }
    }
    let character = |dots: &u32| char::from_u32(0x2800 + dots).filter(|_| *dots > 0).unwrap_or(' ');
    let used = cells.iter().rposition(|row| row.iter().any(|dots| *dots > 0)).map_or(0, |last| last + 1);
    let mut lines: Vec<String> =
        cells[..used].iter().map(|row| row.iter().map(character).collect::<String>().trim_end().to_owned()).collect();
    lines.extend(drawing.shapes.iter().filter(|shape| shape.kind == ShapeKind::Text).map(|shape| shape.text.clone()));
    lines
}
