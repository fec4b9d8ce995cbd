//! One run's requests to a model: one prompt and one shape of reply for each job.

use std::cell::{Cell, RefCell};

use serde_json::{Value as Json, json};
use testpilot_llm::{Budget, ErrorCode, Request, Watch};
use testpilot_report::{CaseKind, Error, Event, Language, Message, ModelUse, msg};
use testpilot_sandbox::CancelToken;

use super::code_view::LineEdit;
use super::options::ModelOptions;
use super::property::Property;
use super::proposal::Proposal;
use super::task::Task;
use crate::cases::CaseInput;

/// For each target.
const MAX_CASES: usize = 16;
const MAX_PROPERTIES: usize = 3;
const MAX_SENTENCE_CHARS: usize = 300;
/// Solutions are asked for in different ways, so that they differ even where sampling does not.
const APPROACHES: [&str; 3] = [
    "Write it as plainly as you can.",
    "Take each sentence of the specification in turn, and use explicit loops and conditions.",
    "Think of the edge cases first, and use built-in functions where they fit.",
];

pub struct Assistant<'a> {
    pub options: &'a ModelOptions,
    cancel: &'a CancelToken,
    progress: &'a (dyn Fn(Event) + Sync),
    budget: Budget,
    pub tally: RefCell<ModelUse>,
    /// Why requests were not sent.
    pub skipped: RefCell<Vec<Message>>,
    pub is_spent: Cell<bool>,
    /// After a provider fails, the run goes on without it, and ends with this error.
    pub failure: RefCell<Option<Error>>,
}

struct Job {
    /// What is asked for.
    wanted: Message,
    prompt: &'static str,
    schema: Json,
    max_output_tokens: u32,
}

impl<'a> Assistant<'a> {
    pub const SOLUTIONS: usize = APPROACHES.len();

    pub fn new(options: &'a ModelOptions, cancel: &'a CancelToken, progress: &'a (dyn Fn(Event) + Sync)) -> Self {
        let settings = options.client.settings();
        let (provider, model) = (settings.preset().name.clone(), settings.model.clone());
        Self {
            options,
            cancel,
            progress,
            budget: Budget::new(options.max_tokens),
            tally: RefCell::new(ModelUse { provider, model, ..ModelUse::default() }),
            skipped: RefCell::default(),
            is_spent: Cell::new(false),
            failure: RefCell::default(),
        }
    }

    pub fn usage(&self) -> ModelUse {
        let testpilot_llm::Usage { requests, cached_replies, input_tokens, output_tokens, cost, estimated } =
            self.budget.usage();
        ModelUse {
            requests,
            cached_replies,
            input_tokens,
            output_tokens,
            cost,
            estimated,
            ..self.tally.borrow().clone()
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.is_spent.get() || self.failure.borrow().is_some()
    }

    pub fn cases(&self, task: &Task) -> Result<(Vec<Proposal>, Vec<Property>), Error> {
        let all = [CaseKind::Normal, CaseKind::Boundary, CaseKind::Exception];
        let mut request = task.described(&task.targets);
        request["kinds"] = json!(if self.options.strategies.is_empty() { &all[..] } else { &self.options.strategies });
        request["wishes"] = json!(self.options.instructions);
        request["known"] = json!(task.known_inputs);
        let should = json!({"type": "string", "enum": ["return", "raise", "print", "hold"]});
        let mut fields = vec![("target", text()), ("quote", text()), ("copied", json!({"type": "boolean"}))];
        if task.outline.opens_files {
            fields.push(("files", list(&[("name", text()), ("text", text())])));
        }
        fields.extend([("input", text()), ("should", should), ("expected", text())]);
        let job = Job {
            wanted: msg!("wanted-cases", target = task.title()),
            prompt: include_str!("prompts/cases.txt"),
            schema: object(&[("cases", list(&fields))]),
            max_output_tokens: 3_000,
        };
        let reply = self.ask(&job, &request)?;
        let (claims, cases): (Vec<_>, Vec<_>) =
            reply["cases"].as_array().into_iter().flatten().partition(|it| it["should"] == "hold");
        let claims = &claims[..claims.len().min(MAX_PROPERTIES)];
        let properties: Vec<_> = claims.iter().filter_map(|it| Property::read(it, task)).collect();
        let (cases, mut proposals) =
            (&cases[..cases.len().min(MAX_CASES * task.targets.len())], Vec::<Proposal>::new());
        for new in cases.iter().filter_map(|item| Proposal::read(item, task)) {
            if proposals.iter().all(|known| known.input != new.input) {
                proposals.push(new);
            }
        }
        self.tally.borrow_mut().invalid_cases +=
            (claims.len() + cases.len() - properties.len() - proposals.len()) as u32;
        Ok((proposals, properties))
    }

    /// Cases for those of the inputs whose result the specification decides. The model is not told what anything gave.
    pub fn results(&self, task: &Task, inputs: &[(Option<String>, CaseInput)]) -> Result<Vec<Proposal>, Error> {
        let mut request = task.described(&task.targets);
        let describe = |(number, (target, input)): (usize, &(Option<String>, CaseInput))| {
            let files: serde_json::Map<_, _> =
                input.files.iter().map(|(name, text)| (name.clone(), json!(text))).collect();
            without_empty_fields(
                json!({"number": number, "target": target.as_deref().unwrap_or(Task::SCRIPT), "files": files, "input": input.text()}),
            )
        };
        request["inputs"] = inputs.iter().enumerate().map(describe).collect();
        let should = json!({"type": "string", "enum": ["return", "raise", "print"]});
        let fields =
            [("number", json!({"type": "integer"})), ("quote", text()), ("should", should), ("expected", text())];
        let job = Job {
            wanted: msg!("wanted-results", target = task.title()),
            prompt: include_str!("prompts/results.txt"),
            schema: object(&[("results", list(&fields))]),
            max_output_tokens: 1_500,
        };
        let reply = self.ask(&job, &request)?;
        let read = |(number, (target, input)): (usize, &(Option<String>, CaseInput))| {
            let item = reply["results"].as_array()?.iter().find(|item| item["number"] == number)?;
            Proposal::about(target.clone(), input.clone(), item, task)
        };
        Ok(inputs.iter().enumerate().filter_map(read).collect())
    }

    /// Written from the specification alone: its author sees no case of the model's, no other solution and no body.
    pub fn solution(&self, task: &Task, targets: &[Option<String>], number: usize) -> Result<Option<String>, Error> {
        let mut request = task.described(targets);
        request["approach"] = json!(APPROACHES[number]);
        let job = Job {
            wanted: msg!("wanted-solution", number = number + 1, target = task.title()),
            prompt: include_str!("prompts/solution.txt"),
            schema: object(&[("code", text())]),
            max_output_tokens: 2_000,
        };
        let reply = self.ask(&job, &request)?;
        let unfenced = |code: &str| code.lines().filter(|it| !it.starts_with("```")).collect::<Vec<_>>().join("\n");
        Ok(reply["code"].as_str().map(|code| unfenced(code) + "\n"))
    }

    pub fn purpose(&self, target: &Message, code: &str) -> Result<Option<String>, Error> {
        let job = Job {
            wanted: msg!("wanted-purpose", target),
            prompt: include_str!("prompts/purpose.txt"),
            schema: object(&[("purpose", text())]),
            max_output_tokens: 800,
        };
        let reply = self.ask(&job, &json!({"code": code, "language": reader_language()}))?;
        Ok(reply["purpose"].as_str().map(sentence).filter(|sentence| !sentence.is_empty()))
    }

    pub fn patch(&self, target: &Message, request: Json) -> Result<Option<Vec<LineEdit>>, Error> {
        self.edits(msg!("wanted-patch", target), include_str!("prompts/patch.txt"), request)
    }

    pub fn syntax_patch(&self, line: u32, request: Json) -> Result<Option<Vec<LineEdit>>, Error> {
        self.edits(msg!("wanted-syntax-patch", line), include_str!("prompts/syntax.txt"), request)
    }

    fn edits(&self, wanted: Message, prompt: &'static str, mut request: Json) -> Result<Option<Vec<LineEdit>>, Error> {
        request["language"] = json!(reader_language());
        let number = json!({"type": "integer"});
        let mut fields =
            vec![("mistake", text()), ("first_line", number.clone()), ("last_line", number), ("new_text", text())];
        if request["modules"].as_object().is_some_and(|modules| !modules.is_empty()) {
            fields.insert(1, ("file", text()));
        }
        let job = Job { wanted, prompt, schema: object(&[("edits", list(&fields))]), max_output_tokens: 1_500 };
        let reply = self.ask(&job, &request)?;
        let mut edits: Vec<LineEdit> = serde_json::from_value(reply["edits"].clone()).unwrap_or_default();
        for edit in &mut edits {
            edit.mistake = sentence(&edit.mistake);
        }
        Ok((!reply.is_null()).then_some(edits))
    }

    /// Null if the request did not fit the budget or the model, or the provider has failed.
    fn ask(&self, job: &Job, request: &Json) -> Result<Json, Error> {
        if self.has_stopped() {
            return Ok(Json::Null);
        }
        let tell = |message, seconds_left| (self.progress)(Event::Model { message, seconds_left });
        let asking = || tell(msg!("asking-the-model", wanted = &job.wanted), None);
        let on_wait = |wait: testpilot_llm::Wait| match wait.seconds_left {
            0 => asking(),
            left => tell(wait.message(), Some(left)),
        };
        asking();
        let user = without_empty_fields(request.clone()).to_string();
        let (system, schema, max_output_tokens) = (job.prompt, Some(&job.schema), job.max_output_tokens);
        let request = Request { system, user: &user, schema, max_output_tokens, salt: "" };
        let watch = Watch { cancelled: &|| self.cancel.check().is_err(), on_wait: &on_wait };
        let answered = self.options.client.complete(&request, &self.budget, &watch);
        self.cancel.check()?;
        match answered {
            Ok(reply) => {
                self.tally.borrow_mut().model = Some(reply.model);
                return Ok(reply.value);
            }
            Err(error) if matches!(error.code, ErrorCode::Budget | ErrorCode::TooLarge) => {
                self.is_spent.set(error.code == ErrorCode::Budget);
                let why = msg!("note-model-not-asked", wanted = &job.wanted, why = error.message, hint = error.hint);
                self.skipped.borrow_mut().push(why);
            }
            Err(error) => *self.failure.borrow_mut() = Some(error.into()),
        }
        Ok(Json::Null)
    }
}

/// None for English, which the prompts are in.
fn reader_language() -> Option<&'static str> {
    Some(Language::current()).filter(|language| *language != Language::English).map(Language::tag)
}

fn without_empty_fields(mut request: Json) -> Json {
    if let Some(fields) = request.as_object_mut() {
        fields.retain(|_, value| ![Json::Null, json!([]), json!({})].contains(value));
    }
    request
}

fn list(fields: &[(&str, Json)]) -> Json {
    json!({"type": "array", "items": object(fields)})
}

fn text() -> Json {
    json!({"type": "string"})
}

fn object(fields: &[(&str, Json)]) -> Json {
    let names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
    let properties: serde_json::Map<_, _> = fields.iter().map(|(name, it)| (name.to_string(), it.clone())).collect();
    json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

fn sentence(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_SENTENCE_CHARS).collect()
}
