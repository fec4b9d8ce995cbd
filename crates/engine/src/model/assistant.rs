//! One run's requests to a model: one prompt and one shape of reply for each job.

use serde_json::{Value as Json, json};
use testpilot_llm::{Budget, Request, Watch};

use testpilot_report::{CaseKind, Error, Event, Message, ModelUse, msg};
use testpilot_sandbox::CancelToken;

use super::options::ModelOptions;
use super::patch::ModelPatch;
use super::property::Property;
use super::proposal::Proposal;
use super::task::Task;

const MAX_CASES: usize = 12;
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
    pub tally: ModelUse,
    /// Why requests were not sent.
    pub skipped: Vec<Message>,
    pub is_spent: bool,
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
        let (tally, budget) = (ModelUse { provider, model, ..ModelUse::default() }, Budget::new(options.max_tokens));
        Self { options, cancel, progress, budget, tally, skipped: Vec::new(), is_spent: false }
    }

    pub fn usage(&self) -> ModelUse {
        let testpilot_llm::Usage { requests, cached_replies, input_tokens, output_tokens, cost, estimated } =
            self.budget.usage();
        ModelUse { requests, cached_replies, input_tokens, output_tokens, cost, estimated, ..self.tally.clone() }
    }

    /// With `inputs`, the cases are to be about those.
    pub fn cases(&mut self, task: &Task, inputs: &[String]) -> Result<(Vec<Proposal>, Vec<Property>), Error> {
        let all = [CaseKind::Normal, CaseKind::Boundary, CaseKind::Exception];
        let kinds = if self.options.strategies.is_empty() { &all[..] } else { &self.options.strategies };
        let mut request = task.described();
        request["kinds"] = json!(kinds);
        request["wishes"] = json!(self.options.instructions);
        if !inputs.is_empty() {
            request["inputs"] = json!(inputs);
        }
        let should = json!({"type": "string", "enum": ["return", "raise", "print", "hold"]});
        let case = object(&[("quote", text()), ("input", text()), ("should", should), ("expected", text())]);
        let job = Job {
            wanted: msg!("wanted-cases", target = task.title()),
            prompt: include_str!("prompts/cases.txt"),
            schema: object(&[("cases", json!({"type": "array", "items": case}))]),
            max_output_tokens: 2_000,
        };
        let reply = self.ask(&job, &request)?;
        let mut proposals: Vec<Proposal> = Vec::new();
        let (claims, cases): (Vec<_>, Vec<_>) =
            reply["cases"].as_array().into_iter().flatten().partition(|it| it["should"] == "hold");
        let claims = &claims[..claims.len().min(MAX_PROPERTIES)];
        let properties: Vec<_> = claims.iter().filter_map(|it| Property::read(it, task)).collect();
        self.tally.invalid_cases += (claims.len() - properties.len()) as u32;
        for item in cases.into_iter().take(MAX_CASES) {
            match Proposal::read(item, task) {
                Some(new) if proposals.iter().all(|known| known.subject != new.subject) => proposals.push(new),
                _ => self.tally.invalid_cases += 1,
            }
        }
        Ok((proposals, properties))
    }

    /// Written from the specification alone: its author sees no case, no other solution and none of the program.
    pub fn solution(&mut self, task: &Task, number: usize) -> Result<Option<String>, Error> {
        let mut request = task.described();
        request["approach"] = json!(APPROACHES[number]);
        let job = Job {
            wanted: msg!("wanted-solution", number = number + 1, target = task.title()),
            prompt: include_str!("prompts/solution.txt"),
            schema: object(&[("code", text())]),
            max_output_tokens: 1_500,
        };
        let reply = self.ask(&job, &request)?;
        let unfenced = |code: &str| code.lines().filter(|it| !it.starts_with("```")).collect::<Vec<_>>().join("\n");
        Ok(reply["code"].as_str().map(|code| unfenced(code) + "\n"))
    }

    pub fn purpose(&mut self, target: &Message, code: &str) -> Result<Option<String>, Error> {
        let job = Job {
            wanted: msg!("wanted-purpose", target),
            prompt: include_str!("prompts/purpose.txt"),
            schema: object(&[("purpose", text())]),
            max_output_tokens: 800,
        };
        Ok(sentence(&self.ask(&job, &json!({"code": code}))?["purpose"]))
    }

    pub fn patch(&mut self, target: &Message, request: &Json) -> Result<Option<ModelPatch>, Error> {
        let number = json!({"type": "integer"});
        let edit = object(&[("first_line", number.clone()), ("last_line", number), ("new_text", text())]);
        let job = Job {
            wanted: msg!("wanted-patch", target),
            prompt: include_str!("prompts/patch.txt"),
            schema: object(&[("mistake", text()), ("edits", json!({"type": "array", "items": edit}))]),
            max_output_tokens: 1_500,
        };
        let reply = self.ask(&job, request)?;
        Ok((!reply.is_null()).then(|| ModelPatch {
            mistake: sentence(&reply["mistake"]),
            edits: serde_json::from_value(reply["edits"].clone()).unwrap_or_default(),
        }))
    }

    /// Null if the request did not fit the budget or the model.
    fn ask(&mut self, job: &Job, request: &Json) -> Result<Json, Error> {
        if self.is_spent {
            return Ok(Json::Null);
        }
        let tell = |message, seconds_left| (self.progress)(Event::Model { message, seconds_left });
        let asking = || tell(msg!("asking-the-model", wanted = &job.wanted), None);
        let on_wait = |wait: testpilot_llm::Wait| match wait.seconds_left {
            0 => asking(),
            left => tell(wait.message(), Some(left)),
        };
        asking();
        let user = request.to_string();
        let (system, schema, max_output_tokens) = (job.prompt, Some(&job.schema), job.max_output_tokens);
        let request = Request { system, user: &user, schema, max_output_tokens, salt: "" };
        let watch = Watch { cancelled: &|| self.cancel.check().is_err(), on_wait: &on_wait };
        let answered = self.options.client.complete(&request, &self.budget, &watch);
        self.cancel.check()?;
        match answered {
            Ok(reply) => {
                self.tally.model = Some(reply.model);
                Ok(reply.value)
            }
            Err(error)
                if matches!(error.code, testpilot_llm::ErrorCode::Budget | testpilot_llm::ErrorCode::TooLarge) =>
            {
                self.is_spent = error.code == testpilot_llm::ErrorCode::Budget;
                self.skipped.push(msg!(
                    "note-model-not-asked",
                    wanted = &job.wanted,
                    why = error.message,
                    hint = error.hint
                ));
                Ok(Json::Null)
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn text() -> Json {
    json!({"type": "string"})
}

fn object(fields: &[(&str, Json)]) -> Json {
    let names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
    let properties: serde_json::Map<_, _> = fields.iter().map(|(name, it)| (name.to_string(), it.clone())).collect();
    json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

fn sentence(value: &Json) -> Option<String> {
    let words: Vec<_> = value.as_str()?.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" ").chars().take(MAX_SENTENCE_CHARS).collect())
}
