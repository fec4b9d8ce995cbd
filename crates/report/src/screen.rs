//! What a person sees of one run: its terminal, and what its turtles drew.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ScreenPart {
    pub kind: ScreenPartKind,
    /// With its line ends. A typed line has one too.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScreenPartKind {
    Printed,
    Prompt,
    Typed,
}

/// Lengths are in tenths of a turtle's step, and y goes up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Drawing {
    /// The same for the same picture, in whatever order its lines were drawn.
    pub id: String,
    pub background: String,
    /// The lowest first.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shape {
    pub kind: ShapeKind,
    pub points: Vec<[i32; 2]>,
    /// A name or `#rrggbb`, as the program gave it.
    pub color: String,
    /// The width of a line or a dot, or the size of a text.
    pub size: i32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShapeKind {
    Line,
    Fill,
    Dot,
    Text,
}

/// What one input draws, as the program was submitted and with its repair. Null where it draws nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RepairedDrawing {
    pub before: Option<Drawing>,
    pub after: Option<Drawing>,
}

impl Drawing {
    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.shapes.iter().flat_map(|shape| &shape.points).map(|point| point.map(f64::from))
    }

    /// The corners of the box around it: the least x and y, and the greatest.
    pub fn bounds(&self) -> ([f64; 2], [f64; 2]) {
        let first = self.points().next().unwrap_or_default();
        self.points().fold((first, first), |(low, high), [x, y]| {
            ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)])
        })
    }

    /// Its width or its height, whichever is more.
    pub fn extent(&self) -> f64 {
        let (low, high) = self.bounds();
        (high[0] - low[0]).max(high[1] - low[1]).max(1.0)
    }
}
