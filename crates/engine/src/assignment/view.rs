//! An assignment as it was read, for a person to look over and correct.

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_spec::document::{Document, Role, Span};
use testpilot_spec::{Confidence, Correction, Example};

use super::Assignment;
use testpilot_report::Error;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AssignmentView {
    pub lines: Vec<LineView>,
    /// In the order of the lines. Those that stand nowhere come last.
    pub examples: Vec<ExampleView>,
    /// The first and last position in `lines` of each stretch that looks like an example and was not read.
    pub unread: Vec<[u32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LineView {
    pub text: String,
    pub role: LineRole,
    /// For a cell: its table, row and column.
    pub cell: Option<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineRole {
    Text,
    Heading,
    Code,
    Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ExampleView {
    /// What a correction calls it. Unless it was replaced, its case in a report has this id too.
    pub id: String,
    /// Its first and last position in `lines`. Null for an added one whose text is not there.
    pub lines: Option<[u32; 2]>,
    /// Empty if what is typed is a part of `output`.
    pub input: String,
    pub output: String,
    /// It may be no example at all, and counts only if it fits the program.
    pub is_tentative: bool,
    /// The position of the correction that rejected, replaced or added it.
    pub correction: Option<u32>,
}

pub fn view_assignment(assignment: &Assignment, corrections: &[Correction]) -> Result<AssignmentView, Error> {
    crate::stack::on_large_stack(|| {
        let (spec, document) = (&assignment.spec, &assignment.spec.document);
        let mut examples = Vec::new();
        for example in &spec.examples {
            let position = corrections.iter().position(|correction| correction.removes(example));
            let replacement = position.and_then(|at| spec.example_of(&corrections[at]));
            let shown = example_view(document, replacement.as_ref().unwrap_or(example), position);
            examples.push(ExampleView { id: example.id.clone(), ..shown });
        }
        for (position, correction) in corrections.iter().enumerate() {
            if matches!(correction, Correction::Add { .. }) {
                examples
                    .extend(spec.example_of(correction).map(|added| example_view(document, &added, Some(position))));
            }
        }
        examples.sort_by_key(|example| (example.lines.is_none(), example.lines));
        let is_read = |[first, last]: &[u32; 2]| {
            examples
                .iter()
                .filter(|it| it.correction.is_some())
                .filter_map(|it| it.lines)
                .any(|[start, end]| start <= *last && *first <= end)
        };
        let unread = spec.unread.iter().map(|span| lines_of(document, span)).filter(|lines| !is_read(lines)).collect();
        Ok(AssignmentView {
            lines: (0..document.lines.len()).map(|at| line_view(document, at)).collect(),
            examples,
            unread,
        })
    })
}

fn lines_of(document: &Document, span: &Span) -> [u32; 2] {
    [span.start, span.end].map(|offset| document.position_of(offset) as u32)
}

fn example_view(document: &Document, example: &Example, correction: Option<usize>) -> ExampleView {
    let (input, output) = example.form.sides();
    ExampleView {
        id: example.id.clone(),
        lines: (!example.span.is_empty()).then(|| lines_of(document, &example.span)),
        input,
        output,
        is_tentative: example.confidence == Confidence::Tentative,
        correction: correction.map(|at| at as u32),
    }
}

fn line_view(document: &Document, position: usize) -> LineView {
    let (role, cell) = match document.role(position) {
        Role::Text => (LineRole::Text, None),
        Role::Heading => (LineRole::Heading, None),
        Role::Code(_) => (LineRole::Code, None),
        Role::Cell { table, row, column } => (LineRole::Cell, Some([table, row, column])),
    };
    LineView { text: document.line(position).to_owned(), role, cell }
}
