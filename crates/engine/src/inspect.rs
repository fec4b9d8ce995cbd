//! What TestPilot sees in a program, without running it.

use ruff_python_ast::AnyParameterRef;
use ruff_text_size::Ranged;
use schemars::JsonSchema;
use serde::Serialize;

use crate::source::Source;
use testpilot_python::{Function, Index, Module};
use testpilot_report::{Error, ErrorCode, msg};

/// What TestPilot sees in a file, without running it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Outline {
    pub file: String,
    /// Running the file does something, beyond defining things.
    pub is_script: bool,
    pub reads_input: bool,
    pub functions: Vec<FunctionOutline>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct FunctionOutline {
    /// `Class.method` for a method.
    pub name: String,
    pub line: u32,
    pub is_method: bool,
    pub is_async: bool,
    pub is_generator: bool,
    /// False for `main` and for private names.
    pub needs_evidence: bool,
    /// Without `self`.
    pub parameters: Vec<Parameter>,
    /// Its return annotation.
    pub returns: Option<String>,
    /// The exceptions that its docstring names.
    pub raises: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Parameter {
    /// With its stars, if it has any.
    pub name: String,
    pub annotation: Option<String>,
    /// As Python source.
    pub default: Option<String>,
}

pub fn inspect(path: &std::path::Path, source: &Source) -> Result<Outline, Error> {
    crate::stack::on_large_stack(|| {
        let (module, file) = (Module::new(source.text()), path.display().to_string());
        if let Some(error) = module.parsed.errors().first() {
            return Err(not_python(&file, module.line_of(error.location.start())));
        }
        let index = Index::new(&module);
        let functions = index.functions().iter().filter_map(|it| outline(&index, it)).collect();
        Ok(Outline { file, is_script: index.is_script(), reads_input: index.reads_input(), functions })
    })
}

pub fn not_python(file: &str, line: u32) -> Error {
    Error::of(ErrorCode::Configuration, msg!("input-not-python", file, line))
}

fn outline(index: &Index, function: &Function) -> Option<FunctionOutline> {
    let (module, def) = (index.module, index.scopes[function.scope].function?);
    let implicit = def.parameters.posonlyargs.len() + def.parameters.args.len() - function.parameters.len();
    let parameter = |it: AnyParameterRef| Parameter {
        name: module.slice(it.name().range().cover_offset(it.start())).to_owned(),
        annotation: it.annotation().map(|it| module.slice(it).to_owned()),
        default: it.default().map(|it| module.slice(it).to_owned()),
    };
    Some(FunctionOutline {
        name: function.name.to_owned(),
        line: function.line,
        is_method: function.is_method(),
        is_async: function.is_async,
        is_generator: function.is_generator,
        needs_evidence: function.needs_evidence(),
        parameters: def.parameters.iter().skip(implicit).map(parameter).collect(),
        returns: def.returns.as_deref().map(|it| module.slice(it).to_owned()),
        raises: function.documented_exceptions().into_iter().map(str::to_owned).collect(),
    })
}
